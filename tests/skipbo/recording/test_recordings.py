"""Games that are recorded, and the last minute's report."""

import errno
import json
import re
import shutil
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from random import Random
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from benchmarks import recordings as benchmark
from benchmarks.recordings import scored
from referee.problem import Problem
from referee.rules import NO_CARD, Move, Source
from skipbo.page import history
from skipbo.page.jobs import Jobs
from skipbo.page.replay_buffer import REPORT_FPS, Kept, frames_of
from skipbo.recording.file import Recording, is_recording
from skipbo.recording.recorder import save_report
from skipbo.storage import chunks, recordings
from skipbo.storage.home import home
from tests.support.commands import QUIET, lines_of
from tests.support.drawn import laid_out, printed_cards
from tests.support.evening import PICTURE, Evening
from tests.support.hosted import Reel, film_of, hosted
from tests.support.paths import SAMPLES
from tests.support.scripted import Result, Script, builds, discard, mark
from vision.capture import jpeg
from vision.capture.sources import Frame
from vision.capture.tile_video import Decoder, Encoder

SAMPLE = SAMPLES / "v2.skipbo-game"


def replayed(skipbo, path, flawed=False):
    events = path.with_suffix(".jsonl")
    assert skipbo("watch", path, "--events", events, *QUIET)[0] == 2 * flawed
    return lines_of(events)


def as_written(lines):
    return json.loads(json.dumps(lines))


def test_nothing_is_recorded_unless_asked():
    with Evening() as evening:
        assert (
            not evening.deal(Script().turn(Move(1, 1, 1)).observations()).until().state["recording"]
        )
    assert recordings.newest_first() == []


@pytest.mark.parametrize("turned_on_s", [0, 12])
def test_a_game_replays_exactly_with_its_join_corrections_and_choices(skipbo, turned_on_s):
    game = Script(((5, 3), (8, 8))).turn(Move(1, 1, 1), discard(1, 5))
    joined = mark(game)
    called = mark(game.wait(3).turn(Move(2, 2, 1), Move(2, 9, 1)))
    paused = mark(game.lay(Move(2, 10, 1)))
    with Evening(points=True) as evening:
        evening.deal(game.lay(discard(2, 4)).wait(5).observations()).skip_to(joined)
        evening.act("join", left=[6, 11], turn=1).until(joined + turned_on_s).act("record")
        evening.until(called).act("accept", call=evening.state["call"]["id"])
        evening.act("rename", names=["Tom", "Léa"]).act("choose", talk="moves")
        evening.until(paused).act("pause").until(paused + 8).act("play").until()
        evening.act("stock", seat=2, left=0).act("undo").act("redo")
        lines = as_written(evening.session.game.lines)
    (kept,) = recordings.newest_first()
    assert lines[-1]["type"] == "win" and replayed(skipbo, kept.path) == lines
    with closing(Recording(kept.path)) as recording:
        assert recording.duration_s == pytest.approx(evening.t - joined - turned_on_s, abs=1)
    assert kept.path.is_relative_to(home())


def won():
    return Script(((1,), (5,))).turn(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD)).observations()


def test_a_recording_ends_with_its_game_and_holds_the_match_so_far(skipbo):
    with Evening(stock=1, points=True) as evening:
        evening.deal(won()).until().act("record").act("new_game").deal(won()).act("start").until()
        assert not evening.act("new_game").state["recording"]
    (kept,) = recordings.newest_first()
    assert replayed(skipbo, kept.path)[-1]["match"] == [60, 0]


@pytest.mark.parametrize("has_crashed", [False, True])
def test_a_recording_goes_on_in_its_file_when_its_game_is_taken_up(skipbo, has_crashed):
    stopped = mark(game := Script(((3,), (5,))).turn(*builds(1, 1, 2)))
    game.wait(4).lay(Move(1, 3, 1, Source.STOCK, reveals=NO_CARD))
    with Evening(stock=1) as evening:
        evening.deal(game.observations()).act("record").until(stopped).restart()
        (first,) = recordings.newest_first()
        if has_crashed:
            first.path.write_bytes(first.path.read_bytes()[:-45] + bytes(30))
        assert not evening.state["recording"] and evening.take_up().state["recording"]
        lines = as_written(evening.until().session.game.lines)
    assert [kept.path for kept in recordings.newest_first()] == [first.path]
    assert lines[-1]["type"] == "win" and replayed(skipbo, first.path, flawed=has_crashed) == lines
    assert scored(first.path)["moves"] == 3


def test_a_recording_that_was_stopped_stays_stopped_after_a_restart():
    with Evening() as evening:
        evening.deal(Script().turn(Move(1, 1, 1)).observations()).act("record").until()
        assert not evening.act("stop_recording").restart().take_up().state["recording"]


def test_taking_a_game_up_cuts_nothing_off_a_recording_that_is_damaged_midway():
    with Evening() as evening:
        evening.deal(Script().turn(Move(1, 1, 1)).observations()).act("record").until()
        path = recordings.newest_first()[0].path
        damaged = bytearray(path.read_bytes())
        damaged[damaged.index(b"PICT") + 30] ^= 1
        path.write_bytes(damaged)
        assert evening.restart().take_up().state["recording"]
    assert path.read_bytes().startswith(damaged)


def test_a_recording_is_whole_from_the_win_on(skipbo):
    with Evening(stock=1, record=True) as evening:
        lines = as_written(evening.deal(won()).until().session.game.lines)
        assert replayed(skipbo, evening.session.recorder.path) == lines


@pytest.mark.parametrize("kind", [chunks.PICTURE, chunks.LOG])
@pytest.mark.parametrize("offset", [1, 5, 9, 19, 22])  # in its kind, length, checksum, time, data
def test_a_flipped_bit_costs_a_recording_only_its_chunk(skipbo, tmp_path, kind, offset):
    game = Script(((1,), (5,))).wait(6).turn(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD))
    with Evening(stock=1, record=True) as evening:
        data = bytearray(
            evening.deal(game.observations()).until().session.recorder.path.read_bytes()
        )
    at = data.index(kind, data.index(kind, data.index(kind) + 1) + 1)
    data[at + offset] ^= 0x40
    (tmp_path / "a").write_bytes(data)
    assert "Léa wins" in skipbo("watch", tmp_path / "a", *QUIET)[1]


def test_no_bit_of_a_pictures_time_or_of_the_signature_loses_a_picture(tmp_path):
    with Evening() as evening:
        frames = [Frame(n / 2, PICTURE) for n in range(2, 7)]
        data = save_report([(evening.session.game.log, frames)], None, "a").read_bytes()
    ends = [found.start() + chunks.HEAD.size for found in re.finditer(chunks.PICTURE, data)]
    for at, bit in product([0, 16, 18, *(end - n for end in ends for n in (1, 2))], range(8)):
        (path := tmp_path / "a").write_bytes(
            data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]
        )
        assert is_recording(path)
        with closing(Recording(path)) as recording:
            times = [t for t, image in recording.frames() if image is not None]
        assert len(times) == len(frames) and times == sorted(times) and times[-1] < 8, (at, bit)


def test_the_picture_is_whole_again_a_minute_after_its_first_was_lost():
    encoder, decoder = Encoder(), Decoder()
    table = laid_out(printed_cards(), [2], width=50)
    _, *rest = (encoder.encoded(t, table) for t in range(0, 70, 10))
    assert [cv2.PSNR(decoder.decoded(each), table) > 32 for each in rest][-2:] == [False, True]


def test_a_table_left_in_mid_game_adds_nothing_to_its_recording_or_its_log():
    with Evening(record=True) as evening:
        session = evening.deal(Script().turn(Move(1, 1, 1)).observations()).until().session
        evening.seen, sizes = evening.seen._replace(sightings=()), []
        for seconds in (range(150), range(150, 900)):
            for s in seconds:
                evening.controller.see(Frame(evening.t + 5 + s, PICTURE))
            sizes.append((session.recorder.path.stat().st_size, len(session.game.log)))
        assert sizes[0] == sizes[1] and evening.state["recording"]


def test_a_recording_stops_whole_before_the_disk_is_full(skipbo, monkeypatch):
    filled = mark(game := Script().turn(Move(1, 1, 1)))
    with Evening(record=True) as evening:
        path = evening.deal(game.observations()).until(filled).session.recorder.path
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
        assert "nearly full" in evening.until().state["warnings"]["recording_stopped"]
    assert replayed(skipbo, path)[-1]["card"] == 1


def test_a_recording_of_version_two_replays_through_its_restart(skipbo, tmp_path):
    path = Path(shutil.copy(SAMPLES / "v2-taken-up.skipbo-game", tmp_path))
    result = Result(replayed(skipbo, path))
    assert [move.card for move in result.moves] == [1, 13, 3, 4]
    assert (result.lines[-1]["said"][:8], result.lines[-1]["match"]) == ("Zoé wins", [70, 0])


def test_a_recording_of_version_three_replays_with_its_corrections(skipbo, tmp_path):
    result = Result(replayed(skipbo, Path(shutil.copy(SAMPLES / "v3.skipbo-game", tmp_path))))
    assert [move.card for move in result.moves] == [1, 2]
    assert (result.remarks, result.lines[-1]["match"]) == (["noted", "noted", "undone"], [60, 0])


def test_a_report_keeps_a_join(skipbo):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5)).turn(discard(2, 8))
    joined = mark(game)
    with Evening() as evening:
        evening.deal(game.wait(3).turn(*builds(1, 3, 9)).observations()).skip_to(joined)
        lines = evening.act("join", left=[6, 11], turn=0).until().session.game.lines
        path = Path(Jobs(evening.controller).report()["path"])
    assert is_recording(path) and path.is_relative_to(home())
    assert replayed(skipbo, path) == as_written(lines) and lines[0]["players"] == 2


def test_a_report_keeps_the_win_once_the_next_deal_is_seen(skipbo):
    with Evening(stock=1) as evening:
        evening.deal(won()).until().act("new_game").deal(Script().observations())
        assert not evening.act("start").until().state["result"]
        path = Path(Jobs(evening.controller).report()["path"])
    assert replayed(skipbo, path)[-1]["type"] == "win"


def test_a_report_decodes_no_more_pictures_than_vision_needs_and_a_still_one_once():
    shades = [min(n, 25) for n in range(52)]  # two seconds of motion, and two of none
    pictures = [jpeg.encoded(np.full((16, 16, 3), 9 * shade, np.uint8), 80) for shade in shades]
    frames = list(frames_of([Kept(0, data, n / 13, None) for n, data in enumerate(pictures)]))
    assert (len(frames), frames[-1].t) == (4 * REPORT_FPS, 51 / 13)
    assert len({id(frame.image) for frame in frames}) == 2 * REPORT_FPS


def test_recordings_are_listed_with_their_size_and_deleted():
    with Evening(stock=1, record=True) as evening:
        jobs = Jobs(evening.deal(won()).until().controller)
        jobs.report()
        listed = history.listing(evening.settings.language)["recordings"]
        assert sorted(each["is_a_report"] for each in listed) == [False, True]
        assert all(each["size"] == Path(each["path"]).stat().st_size > 0 for each in listed)
        with pytest.raises(Problem, match="no_such_recording"):
            jobs.delete_recording(f"../games/{evening.session.game.path.name}")
        for each in listed:
            jobs.delete_recording(each["name"])
        assert recordings.newest_first() == [] and not evening.state["recording"]


def test_a_full_disk_stops_the_recording_and_not_the_game(skipbo, monkeypatch):
    game = Script().turn(*builds(1, 1, 2))
    filled = mark(game)
    with Evening(record=True) as evening:
        file = evening.deal(game.lay(Move(1, 3, 1)).observations()).until(filled).session.recorder

        def fail(path, *_):
            raise Problem.of_file(path, OSError(errno.ENOSPC, "full"))

        path = file.path
        monkeypatch.setattr(chunks, "append", fail)
        assert "is full" in evening.until().state["warnings"]["recording_stopped"]
        assert evening.result.table.builds[0] == 3
    status, out, err = skipbo("watch", path, *QUIET)
    assert (status, "plays a two" in out, "is cut short" in err) == (2, True, True)


def test_a_recording_of_version_two_replays(skipbo, tmp_path):
    status, out, _ = skipbo("watch", SAMPLE, *QUIET)
    assert (status, "Sorry, my mistake" in out, "Léa wins" in out) == (0, True, True)
    (tmp_path / "a").write_bytes(SAMPLE.read_bytes().replace(b"recording 2", b"recording 9"))
    assert "newer referee" in skipbo("watch", tmp_path / "a", *QUIET)[2]


def test_a_recording_whose_end_a_power_cut_has_spoilt_plays_up_to_there(skipbo, tmp_path):
    (tmp_path / "a").write_bytes(SAMPLE.read_bytes()[:-40] + bytes(4096))
    status, out, err = skipbo("watch", tmp_path / "a", *QUIET)
    assert (status, "Léa wins" in out, "is cut short" in err) == (2, True, True)


def test_a_damaged_recording_gets_a_sentence_or_still_plays(tmp_path):
    rng, data, path, outcomes = Random(1), SAMPLE.read_bytes(), tmp_path / "a", set()
    for _ in range(60):
        at = rng.randrange(len(data))
        path.write_bytes(data[:at] + rng.randbytes(2) + data[at + 2 :] * rng.randrange(2))
        outcome = "refused"
        with suppress(Problem), closing(Recording(path)) as recording:
            outcome = bool(list(recording.frames()) and recording.flaw)
        outcomes.add(outcome)
    assert outcomes >= {"refused", True}


def test_a_recording_is_drawn_as_a_video_of_its_length_with_its_piles(skipbo, tmp_path):
    table = laid_out(printed_cards(), [6, 11], 3, width=50)
    with Evening() as evening:
        frames = [Frame(n / 10, table) for n in range(20)]
        path = save_report([(evening.session.game.log, frames)], None, "a")
    status, out, _ = skipbo("see", path, "--draw", tmp_path)
    assert (status, set(out.splitlines()[-1].split(": ")[-1].split(", "))) == (0, {"7", "12"})
    video = cv2.VideoCapture(str(tmp_path / "a.mp4"))
    seconds = video.get(cv2.CAP_PROP_FRAME_COUNT) / video.get(cv2.CAP_PROP_FPS)
    video.set(cv2.CAP_PROP_POS_MSEC, 1700)
    outlined = (cv2.absdiff(video.read()[1], table).max(2) > 100).mean()
    assert seconds == pytest.approx(2, abs=0.1) and 0.002 < outlined < 0.1


def test_the_worst_picture_takes_under_ten_megabytes_a_minute():
    encoder, rng = Encoder(), np.random.default_rng(1)
    snow = rng.integers(0, 256, (2, 1080, 1920, 3), np.uint8)
    packets = [encoder.encoded(n / 13, snow[n // 13 % 2]) for n in range(60 * 13)]
    assert 5 * 10**6 < sum(map(len, filter(None, packets))) < 9 * 10**6  # A deck takes the rest.


def test_a_card_that_has_come_to_rest_is_sharp_and_a_still_table_costs_nothing():
    encoder, decoder, cards = Encoder(), Decoder(), printed_cards()
    before, after = (laid_out(cards, [face], width=50) for face in (2, 7))
    for n, image in enumerate([before, after, before, *[after] * 5]):
        shown = decoder.decoded(packet := encoder.encoded(n / 10, image))
    assert cv2.PSNR(shown, after) > 32 > cv2.PSNR(shown, before) and len(packet) < 50


def test_the_benchmark_scores_each_recording_of_a_folder_and_names_a_damaged_one(tmp_path):
    (tmp_path / "inner").mkdir()
    files = {"a": SAMPLE.read_bytes(), "b": SAMPLE.read_bytes()[:30], "notes.txt": b"Hello"}
    for name, data in (files | {"inner/c": files["a"]}).items():
        (tmp_path / name).write_bytes(data)
    lines = dict(line.split(": ", 1) for line in benchmark.recordings(tmp_path))
    assert list(lines) == ["a", "b", "c", "all"]
    assert "damaged" in lines["b"] and "'games': 2" in lines["all"]


def test_the_benchmark_judges_the_pictures_and_takes_the_corrections_as_the_truth():
    game = Script().turn(Move(1, 1, 1)).regret(Move(1, 11, 1))
    called = mark(game.lay(Move(1, 2, 1), Move(1, 9, 1)))
    with hosted(reel := Reel(film_of(game)), record=True) as remote:
        reel.run_to(called)
        remote.act("card", place=remote.state["builds"][0]["place"], card=3)
    counts = scored(recordings.newest_first()[0].path)
    wanted = {"moves": 3, "moves_right": 2, "fouls": 1, "fouls_mentioned": 1, "false_calls": 1}
    assert {key: counts[key] for key in wanted} == wanted
