"""Journals: their versions, their damage, and the disk that holds them."""

import errno
import json
import os
import socket
from contextlib import closing
from random import Random

import pytest

from referee.api import Options, Referee
from referee.problem import Problem
from referee.rules import Move
from skipbo.language import Language
from skipbo.page import history
from skipbo.session.camera_lock import claimed
from skipbo.storage import preferences, saved_games
from skipbo.storage.home import home
from skipbo.storage.journal import Journal, read_journal
from tests.support.commands import QUIET, lines_of
from tests.support.damage import spoilt, stored
from tests.support.drawn import as_video
from tests.support.hosted import LOOPBACK, Reel, film_of, hosted
from tests.support.paths import SAMPLE_RECORD, SAMPLES
from tests.support.scripted import Result, Script, builds, discard, mark

JOURNAL = SAMPLES / "journal-v1.jsonl"


def test_a_version_one_journal_opens_whole_and_is_a_game_record(skipbo):
    game = read_journal(JOURNAL)
    assert (game.notes.names, game.notes.points_before) == (("Léa", "Tom"), (0, 0))
    assert (game.past.table.builds[0], game.past.table.turn, game.is_finished) == (2, 2, False)
    assert sorted(spot.card for spot in game.notes.pile_map.spots) == [2, 5, 9, 10, 14]
    assert skipbo("check", JOURNAL)[0] == 0


def test_a_version_two_journal_opens_whole_and_version_one_is_dated_by_its_start(skipbo):
    game, old = read_journal(SAMPLES / "journal-v2.jsonl"), read_journal(JOURNAL).notes
    assert game.is_finished and game.notes.written >= game.notes.started
    assert (game.notes.names, old.written) == (("Léa", "Tom"), old.started)
    assert skipbo("check", SAMPLES / "journal-v2.jsonl")[0] == 0


def test_a_journal_cut_at_any_byte_keeps_every_whole_line():
    data = JOURNAL.read_bytes()
    for size in range(data.index(b"\n", data.index(b"kept")) + 1, len(data), 7):
        game = read_journal(stored("games/a.jsonl", data[:size]))
        assert len(game.lines) >= data[:size].count(b"\n")


def test_a_damaged_journal_gets_a_sentence_or_still_works():
    rng, lines, seen = Random(1), lines_of(JOURNAL), Script().observations()[:15]
    outcomes = set()
    for _ in range(300):
        changed = (
            [*lines[:-1], spoilt(lines[-1], rng)] if rng.random() < 0.7 else spoilt(lines, rng)
        )
        text = "\n".join(map(json.dumps, changed if isinstance(changed, list) else [changed]))
        path = stored("games/a.jsonl", text.encode() + b"\n")
        try:
            referee = Referee(Options(), read_journal(path).past)
            outcomes.add(bool([referee.observe(each) for each in seen]))
            assert history.steps("a", Language("en"))["steps"]
        except Problem as problem:
            outcomes.add(not Language("fr").explain(problem))
    assert outcomes == {True, False}


def test_a_film_that_stops_is_resumed_from_its_second_half(skipbo, tmp_path):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    cut = mark(game)
    frames = list(film_of(game.wait(3).turn(*builds(2, 3, 9))))
    first = as_video(tmp_path / "a.mp4", [frame for frame in frames if frame.t < cut])
    second = as_video(tmp_path / "b.mp4", [frame for frame in frames if frame.t >= cut])
    assert skipbo("watch", first, "--names", "Léa,Tom", "--stock", 4, *QUIET)[0] == 0
    (journal,) = (home() / "games").iterdir()
    journal.write_bytes(b"\xef\xbb\xbf" + journal.read_bytes().replace(b"\n", b"\r\n") + b'{"ty')
    status, out, _ = skipbo("watch", second, "--resume", "--events", tmp_path / "e.jsonl", *QUIET)
    assert (status, "Tom, take back your nine. It needs a four" in out) == (0, True)
    for record in (journal, tmp_path / "e.jsonl"):
        result = Result(lines_of(record))
        assert ([m.card for m in result.moves], result.table.stock_left) == ([1, 2, 5, 3], (4, 4))


@pytest.mark.parametrize(
    ("journal", "message"),
    [
        (None, "no unfinished game"),
        (b'{"type":"setup"}\n', 'has no "players"'),
        (JOURNAL.read_bytes().replace(b'{"version":1', b'{"version":99'), "newer referee"),
    ],
)
def test_a_resume_that_cannot_be_gets_one_sentence(skipbo, journal, message):
    if journal:
        stored("games/a.jsonl", journal)
    status, out, err = skipbo("demo", "--resume", *QUIET)
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)


def test_a_second_copy_leaves_the_first_ones_game_camera_and_port_alone(skipbo, tmp_path):
    path = stored("games/a.jsonl", JOURNAL.read_bytes())
    video = as_video(tmp_path / "a.mp4", [next(film_of(Script()))] * 3)
    with (
        closing(Journal(path)) as first,
        claimed("97"),
        socket.create_server((LOOPBACK, 0)) as page,
    ):
        first.claim()
        for command, message in [
            (["watch", video, "--resume", "--no-page"], "being refereed already"),
            (["watch", "97", "--no-page"], "Another copy of the referee is using camera 97"),
            (["demo", "--port", page.getsockname()[1]], "is in use"),
        ]:
            status, out, err = skipbo(*command, "--no-voice")
            assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)
    assert path.read_bytes() == JOURNAL.read_bytes()


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only")])
def test_a_failing_disk_is_named_and_the_journal_catches_up(monkeypatch, code, cause):
    def fail(descriptor):
        os.write(descriptor, b'{"half a li')
        raise OSError(code, os.strerror(code))

    game = Script().turn(*builds(1, 1, 2))
    mended = mark(game)
    with hosted(reel := Reel(film_of(game.lay(Move(1, 3, 1))))) as remote:
        remote.act("choose", talk="turns")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            reel.run_to(mended)
            warnings = remote.act("choose", talk="moves")["warnings"]
            assert cause in warnings["journal_lost"] and cause in warnings["choices_lost"]
            assert preferences.recall() == ({"talk": "turns"}, [])
        reel.run_to()
        assert "journal_lost" not in remote.state["warnings"]
    assert next(saved_games.newest_first()).past.table.builds[0] == 3


@pytest.mark.parametrize("left", [b"", b'{"type":"set', bytes(512)])
def test_a_journal_that_never_held_a_move_blocks_nothing(left):
    path = stored("games/a.jsonl", JOURNAL.read_bytes())
    stored("games/b.jsonl", left)
    assert saved_games.to_resume(read_journal(path).notes.film).path == path
    assert history.listing(Language("en"))["damaged"] == []


def test_check_leaves_out_a_journals_torn_last_line_but_not_a_records(skipbo):
    torn = b'{"type":"pl'
    assert skipbo("check", stored("a.jsonl", JOURNAL.read_bytes() + torn))[0] == 0
    assert skipbo("check", stored("b.jsonl", SAMPLE_RECORD.read_bytes() + torn))[0] == 2


def test_a_film_taken_up_from_past_games_goes_on_from_where_it_was_stopped():
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    cut = mark(game)
    frames = list(film_of(game.wait(3).turn(Move(2, 3, 1))))

    def film():
        reel = Reel(frames)
        reel.is_live = False
        return reel

    with hosted(reel := film(), real_time=False) as remote:
        reel.run_to(cut)
        stopped = remote.state["current"]
    with hosted(reel := film(), real_time=False) as remote:
        remote.act("resume", game=stopped)
        reel.run_to()
    result = Result(lines_of(saved_games.game_named(stopped).path))
    assert ([move.card for move in result.moves], result.remarks) == ([1, 2, 5, 3], ["taken_up"])
