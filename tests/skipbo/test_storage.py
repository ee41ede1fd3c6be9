"""Journals, settings and reports: their versions, their damage, and the disk that holds them."""

import errno
import io
import json
import os
import socket
import zipfile
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from referee import rules
from referee.api import Options, Referee
from referee.problem import Problem
from referee.rules import Move
from skipbo.language import Language
from skipbo.page import history
from skipbo.session.camera_lock import claimed
from skipbo.settings import PHONE
from skipbo.speech.narrator import Narrator, Talk
from skipbo.storage import preferences, saved_games
from skipbo.storage.bug_report import BugReport
from skipbo.storage.home import home
from skipbo.storage.journal import Journal, read_journal
from skipbo.storage.match import MatchScore
from tests.support.commands import QUIET, lines_of
from tests.support.drawn import as_video
from tests.support.hosted import LOOPBACK, Reel, film_of, hosted
from tests.support.paths import SAMPLES
from tests.support.scripted import Result, Script, builds, discard, mark

JOURNAL, SETTINGS = SAMPLES / "journal-v1.jsonl", SAMPLES / "settings-v1.json"
REPORT = SAMPLES / "v1.skipbo-report"
CHOSEN = {"language": "fr", "names": ("Léa", "Tom"), "stock": 10, "partners": False}
CHOSEN |= {"deck": "Été", "talk": "turns", "camera": "1", "link": None}
ODD_VALUES = [None, True, -1, 0, 7, 1e308, "", "x", "\ud800", [], [0, 0], [[]], {}, float("nan")]


def stored(name, data):
    (home() / name).parent.mkdir(parents=True, exist_ok=True)
    (home() / name).write_bytes(data)
    return home() / name


def spoilt(value, rng):
    """The same JSON with one value somewhere in it replaced."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = spoilt(copy[key], rng)
    return copy


def test_a_version_one_journal_opens_whole_and_is_a_game_record(skipbo):
    game = read_journal(JOURNAL)
    assert (game.notes.names, game.notes.points_before) == (("Léa", "Tom"), (0, 0))
    assert (game.past.table.builds[0], game.past.table.turn, game.is_finished) == (2, 2, False)
    assert sorted(spot.card for spot in game.notes.pile_map.spots) == [2, 5, 9, 10, 14]
    assert skipbo("check", JOURNAL)[0] == 0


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
    assert (status, "Tom, this pile needs a four, not a nine" in out) == (0, True)
    for record in (journal, tmp_path / "e.jsonl"):
        result = Result(lines_of(record))
        assert ([m.card for m in result.moves], result.table.stock_left) == ([1, 2, 5, 3], (4, 4))


@pytest.mark.parametrize(
    ("journal", "message"),
    [
        (None, "no unfinished game"),
        (b'{"type":"setup"}\n', 'has no "players"'),
        (JOURNAL.read_bytes().replace(b'{"version":1', b'{"version":2'), "newer referee"),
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
        remote.order("choose", talk="turns")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            reel.run_to(mended)
            warnings = remote.order("choose", talk="moves")["warnings"]
            assert cause in warnings["journal_lost"] and cause in warnings["choices_lost"]
            assert preferences.recall() == ({"talk": "turns"}, [])
        reel.run_to()
        assert "journal_lost" not in remote.state["warnings"]
    assert next(saved_games.newest_first()).past.table.builds[0] == 3


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: (
            text.replace("10", '"10"').replace('"fr"', '"FR"').replace("talk", "Talk").encode()
        ),
    ],
)
def test_version_one_settings_read_the_same_however_they_are_saved(saved):
    stored("settings.json", saved(SETTINGS.read_text(encoding="utf-8")))
    assert preferences.recall() == (CHOSEN, [])


def test_damaged_settings_are_named_and_never_written_over_unkept():
    rng, settings = Random(1), json.loads(SETTINGS.read_bytes())
    for _ in range(200):
        stored("settings.json", json.dumps(spoilt(settings, rng)).encode())
        choices, problems = preferences.recall()
        assert len(choices) + len(problems) in (0, 1, len(CHOSEN))
        assert all("settings.json" in Language("fr").explain(problem) for problem in problems)
    stored("settings.json", b"{oops")
    preferences.remember({"stock": 5})
    assert (home() / "settings.damaged").read_bytes() == b"{oops"
    newer = stored("settings.json", b'{"version":2}')
    with pytest.raises(Problem, match="newer_file"):
        preferences.remember({"stock": 5})
    assert newer.read_bytes() == b'{"version":2}'


def test_choices_are_remembered_and_what_is_typed_comes_first(skipbo, monkeypatch):
    with hosted(None, camera=PHONE) as remote:
        remote.order("choose", names=["Léa", "Tom"], stock=10, language="fr", muted=True)
    started = []
    monkeypatch.setattr(
        "skipbo.commands.dispatch.watch", lambda *given, **_: started.append(given[1])
    )
    for command in (["watch"], ["watch", "--stock", 5], ["demo"], ["demo", "--no-page"]):
        skipbo(*command)
    assert [(s.names, s.game.stock, s.language.code, s.muted) for s in started] == [
        (("Léa", "Tom"), 10, "fr", False),
        (("Léa", "Tom"), 5, "fr", False),
        ((), 3, "fr", False),
        ((), 3, "en", False),
    ]


def test_a_version_one_report_replays(skipbo):
    status, out, _ = skipbo("watch", REPORT, *QUIET)
    assert (status, "I am following the game. Play on, Tom." in out) == (0, True)


def test_a_damaged_report_gets_a_sentence_or_still_plays(tmp_path):
    rng, data, path = Random(1), REPORT.read_bytes(), tmp_path / "a"
    with zipfile.ZipFile(REPORT) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    played = 0
    for _ in range(150):
        packed, at = io.BytesIO(), rng.randrange(len(data))
        manifest = json.dumps(spoilt(json.loads(members["report.json"]), rng))
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in (members | {"report.json": manifest}).items():
                archive.writestr(name, content)
        flipped = data[:at] + rng.randbytes(4) + data[at + 4 :]
        path.write_bytes(rng.choice([packed.getvalue(), packed.getvalue(), flipped, data[:at]]))
        with suppress(Problem), closing(BugReport(path)) as report:
            played += bool(list(report.frames()))
    assert 0 < played < 150


NOW = datetime(2026, 1, 9, 20, tzinfo=UTC)


def match_score(names, before, hours_ago=0):
    notes = read_journal(JOURNAL).notes
    started = NOW - timedelta(hours=hours_ago)
    table = rules.deal([1, 1], 7).with_stock(1, rules.NO_CARD, 0)
    return MatchScore(notes._replace(names=names, points_before=before, started=started), table)


@pytest.mark.parametrize(
    ("last", "names", "points"),
    [
        (match_score(("Léa", "Tom"), (0, 30), 500), ("tom", "Léa"), (30, 60)),
        (match_score((), (0, 30), 1), ("Léa", "Tom"), (60, 30)),
        (match_score((), (0, 30), 20), (), None),
        (match_score(("Léa", "Tom"), (0, 30)), ("Léa", "Zoé"), None),
        (match_score(("Léa", "Tom"), (440, 30)), ("Léa", "Tom"), None),
    ],
)
def test_points_follow_the_same_players_up_to_five_hundred(last, names, points):
    assert last.carried_into(names, 2, False, NOW) == points


def test_the_end_of_a_match_is_spoken_and_partners_score_together():
    table = rules.deal([1] * 4, 6, partners=rules.opposite_partners(4))
    table = table.with_stock(2, rules.NO_CARD, 0).with_stock(4, rules.NO_CARD, 0)
    assert rules.points(table) == (0, 85, 0, 85)
    assert Narrator(Language("en"), "ABCD").score(table, (40, 505, 40, 505)) == (
        "That is 85 points. B and D: 505 points. A and C: 40 points. B and D win the match!"
    )


@pytest.mark.parametrize(
    ("talk", "said"),
    [
        (Talk.FOULS, ["A starts."]),
        (Talk.TURNS, ["A starts.", "Your turn, B."]),
        (
            Talk.MOVES,
            [
                "A starts.",
                "A plays a one.",
                "A discards a five. Your turn, B. Your stock shows a ten. "
                "You can build a one or a two.",
            ],
        ),
    ],
)
def test_the_voice_says_as_much_as_was_chosen(tmp_path, talk, said):
    reel, events = Reel(film_of(Script().turn(Move(1, 1, 1), discard(1, 5)))), tmp_path / "e.jsonl"
    with hosted(reel, names=("A", "B"), talk=talk, events=events):
        reel.run_to()
    assert [line["said"] for line in lines_of(events) if "said" in line] == said
