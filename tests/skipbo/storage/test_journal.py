"""Journals: their versions, their damage, and the disk that holds them."""

import errno
import json
import os
import socket
from contextlib import ExitStack, closing
from datetime import timedelta
from random import Random
from unittest import mock

import pytest

from referee.api import Options, Referee
from referee.problem import Problem
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.language import Language
from skipbo.page import history
from skipbo.storage import chunks, preferences, saved_games
from skipbo.storage.game_log import Begin
from skipbo.storage.home import home
from skipbo.storage.home_lock import HomeLock
from skipbo.storage.journal import as_text, open_journal
from skipbo.storage.summary import now
from tests.support.commands import QUIET, lines_of
from tests.support.damage import spoilt, stored
from tests.support.drawn import as_video
from tests.support.evening import Evening
from tests.support.hosted import LOOPBACK, Reel, film_of, hosted
from tests.support.paths import SAMPLE_RECORD, SAMPLES
from tests.support.scripted import Result, Script, builds, discard, mark

JOURNAL = SAMPLES / "journal-v1.jsonl"


def table_of(journal):
    return Result(journal.lines()).table


def test_a_version_one_journal_opens_whole_and_is_a_game_record(skipbo):
    game = open_journal(JOURNAL)
    summary, table = game.summary, table_of(game)
    assert (summary.names, summary.before.points) == (("Léa", "Tom"), (0, 0))
    assert (table.builds[0], table.turn, summary.is_won) == (2, 2, False)
    assert sorted(spot.card for spot in summary.pile_map.spots) == [2, 5, 9, 10, 14]
    assert (summary.written, skipbo("check", JOURNAL)[0]) == (summary.started, 0)


@pytest.mark.parametrize("version", [2, 3])
def test_a_finished_journal_opens_with_what_was_said_and_scored(skipbo, version):
    game = open_journal(path := SAMPLES / f"journal-v{version}.jsonl")
    assert (game.summary.names, game.summary.after().points) == (("Léa", "Tom"), (30, 0))
    assert game.lines()[-1]["said"] == "Léa wins the game. Well done! That is 30 points."
    assert game.summary.is_won and skipbo("check", path)[0] == 0


def test_a_game_that_version_two_left_with_a_foul_on_the_table_is_taken_up(skipbo):
    path = stored("games/a.jsonl", (SAMPLES / "journal-v2-unfinished.jsonl").read_bytes())
    written = open_journal(path).lines()
    called = mark(
        game := Script(((4,), (5,))).turn(*builds(1, 1, WILD)).wait(4).lay(Move(1, 11, 1))
    )
    actors.take_back(game.wait(6).stage, Move(1, 11, 1))
    game.lay(Move(1, 3, 1), Move(1, 4, 1, Source.STOCK, reveals=NO_CARD))
    with Evening(stock=1) as evening:
        state = evening.deal(game.observations()).skip_to(called).take_up().until().state
        assert (evening.result.remarks[-2:], evening.points) == (["ask", "cleared"], [70, 0])
    assert state["result"]["winner"].startswith("Zoé wins")
    assert open_journal(path).lines()[: len(written)] == written and skipbo("check", path)[0] == 0


def test_a_journal_cut_at_any_byte_keeps_every_whole_line():
    data = JOURNAL.read_bytes()
    for size in range(data.index(b"\n", data.index(b"kept")) + 1, len(data), 7):
        game = open_journal(stored("games/a.jsonl", data[:size]))
        assert len(game.lines()) >= data[:size].count(b"\n")


@pytest.mark.parametrize(("name", "noted"), [("journal-v1.jsonl", -1), ("journal-v3.jsonl", 0)])
def test_a_damaged_journal_gets_a_sentence_or_still_works(name, noted):
    rng, lines, seen = Random(1), lines_of(SAMPLES / name), Script().observations()[:15]
    outcomes = set()
    for _ in range(150):
        changed, at = list(lines), noted if rng.random() < 0.7 else rng.randrange(len(lines))
        changed[at] = spoilt(lines[at], rng)
        path = stored("games/a.jsonl", "\n".join([*map(json.dumps, changed), ""]).encode())
        try:
            game = open_journal(path)
            begin = Begin(Options(), "en", (), None, tuple(game.lines()), game.summary.pile_map)
            referee = Referee(Options(), begin.earlier())
            outcomes.add(bool([referee.step(each) for each in seen]))
            assert history.steps("a", Language("en"))["steps"]
        except Problem as problem:
            outcomes.add(not Language("fr").explain(problem))
    assert outcomes == {True, False}


def test_a_damaged_summary_is_named_by_its_field_and_line():
    data = (SAMPLES / "journal-v3.jsonl").read_bytes().replace(b'"is_won":true', b'"is_won":"?"')
    stored("games/a.jsonl", b"\n" + data)
    (sentence,) = history.listing(Language("en"))["damaged"]
    assert sentence.endswith('On line 2, "summary.is_won" cannot be "?".')


def test_a_film_that_stops_is_resumed_from_its_second_half(skipbo, tmp_path):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    cut = mark(game)
    frames = list(film_of(game.wait(3).turn(*builds(2, 3, 10))))
    first = as_video(tmp_path / "a.mp4", [frame for frame in frames if frame.t < cut])
    second = as_video(tmp_path / "b.mp4", [frame for frame in frames if frame.t >= cut])
    assert skipbo("watch", first, "--names", "Léa,Tom", "--stock", 4, *QUIET)[0] == 0
    (journal,) = (home() / "games").iterdir()
    journal.write_bytes(b"\xef\xbb\xbf" + journal.read_bytes().replace(b"\n", b"\r\n") + b'{"ty')
    status, out, _ = skipbo("watch", second, "--resume", "--events", tmp_path / "e.jsonl", *QUIET)
    assert (status, "Tom, take back your ten. It needs a four" in out) == (0, True)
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


def test_a_second_referee_says_where_the_first_ones_page_is(skipbo, tmp_path):
    with hosted(None, camera="phone") as remote:
        for command in (["demo"], ["demo", "--no-page", "--events", tmp_path / "e.jsonl"]):
            status, _, err = skipbo(*command, "--no-voice")
            assert (status, err.count("\n"), remote.url in err) == (2, 1, True)
    with closing(HomeLock()):
        assert "with no page" in skipbo("demo", *QUIET)[2]
    assert not (tmp_path / "e.jsonl").exists()


def test_a_port_that_is_taken_gets_one_sentence(skipbo):
    with socket.create_server((LOOPBACK, 0)) as page:
        status, out, err = skipbo("demo", "--port", page.getsockname()[1], "--no-voice")
    assert (status, out, err.count("\n"), "is in use" in err) == (2, "", 1, True)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot move a folder with an open file")
@pytest.mark.parametrize("is_taken_meanwhile", [False, True])
def test_a_home_that_is_moved_in_mid_game_still_has_one_referee(tmp_path, is_taken_meanwhile):
    laid = mark(game := Script().turn(Move(1, 1, 1)))
    with ExitStack() as locks, Evening() as evening:
        evening.session.lock = locks.enter_context(closing(HomeLock()))
        evening.act("new_game").deal(game.lay(Move(1, 2, 1)).observations()).act("start").until(
            laid
        )
        home().rename(tmp_path / "moved")
        if is_taken_meanwhile:
            locks.enter_context(closing(HomeLock()))
        assert ("journal_lost" in evening.until().state["warnings"]) == is_taken_meanwhile
        assert len(saved_games.newest_first()) == (not is_taken_meanwhile)
        with pytest.raises(Problem, match="home_in_use"):
            HomeLock()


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
    assert table_of(saved_games.newest_first()[0]).builds[0] == 3


@pytest.mark.parametrize("left", [b"", b'{"type":"set', bytes(512)])
def test_a_journal_that_never_held_a_move_blocks_nothing(left):
    path = stored("games/a.jsonl", JOURNAL.read_bytes())
    stored("games/b.jsonl", left)
    assert saved_games.to_resume(open_journal(path).summary.film).path == path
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


@pytest.mark.parametrize(("began_days_ago", "kept"), [(3, ((120, 85), 4)), (1, ((0, 0), 1))])
def test_a_game_that_version_two_left_keeps_the_score_of_its_match(began_days_ago, kept):
    lines, then = lines_of(SAMPLES / "journal-v2-unfinished.jsonl"), now() - timedelta(days=2)
    for notes in (line["kept"] for line in lines if "kept" in line):
        notes.update(names=[], points_before=[120, 85], wins_before=[2, 1], game=4)
        notes.update(started=then.isoformat(), written=then.isoformat())
    stored("games/a.jsonl", "".join(map(as_text, lines)).encode())
    began = now() - timedelta(days=began_days_ago)
    stored("match.json", json.dumps({"version": 1, "began": began.isoformat()}).encode())
    with Evening(stock=1, names=()) as evening:
        for _ in range(2):
            standing = evening.take_up().session.game.standing
            assert (standing.points, standing.game) == kept
            evening.restart()


@pytest.mark.parametrize(("end", "goes_on"), [(b"interrupted", True), (None, True), (b"", False)])
def test_a_game_that_version_two_was_recording_goes_on_in_a_new_file(end, goes_on):
    stored("games/a.jsonl", (SAMPLES / "journal-v2-unfinished.jsonl").read_bytes())
    unended = (SAMPLES / "v2.skipbo-game").read_bytes()[: -chunks.HEAD.size]
    old = stored("recordings/a.skipbo-game", unended)
    if end is not None:
        chunks.append(old, chunks.END, end)
    data = old.read_bytes()
    with Evening(stock=1) as evening:
        evening.deal(Script().observations()).take_up().until(2)
    assert old.read_bytes() == data
    assert old.with_stem("a-2").exists() == goes_on


def test_an_earlier_journal_is_summed_up_once_and_left_as_it_is():
    names = ("journal-v1.jsonl", "journal-v2.jsonl", "journal-v2-unfinished.jsonl")
    paths = [stored(f"games/{name}", (SAMPLES / name).read_bytes()) for name in names]
    games = saved_games.newest_first()
    with mock.patch("skipbo.migrations.journal.summary_of", side_effect=AssertionError):
        assert saved_games.newest_first() == games and len(games) == len(names)
        assert saved_games.game_named("journal-v2") in games
    assert all(path.read_bytes() == (SAMPLES / path.name).read_bytes() for path in paths)
    stored(saved_games.MIGRATED, b'{"a":')
    assert saved_games.newest_first() == games
    paths[0].write_bytes(paths[1].read_bytes())
    assert saved_games.game_named("journal-v1").summary.is_won
