"""`--events`: no record is destroyed, and standard output is one stream."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from referee.record.check import check
from referee.rules import Move
from skipbo.storage.events_file import STANDARD_OUTPUT, EventsFile
from tests.support.commands import QUIET, lines_of
from tests.support.evening import Evening
from tests.support.paths import SAMPLE_RECORD, SAMPLES
from tests.support.programs import posix_only, write_program
from tests.support.scripted import Script, discard, two_card_game


def test_an_earlier_record_is_kept_and_the_game_goes_to_the_next_free_file(tmp_path):
    events = tmp_path / "e.jsonl"
    events.write_bytes(SAMPLE_RECORD.read_bytes())
    for seen in ([], *[two_card_game()[0]] * 2):
        with Evening(stock=2, events=events) as evening:
            evening.deal(seen).until()
    assert events.read_bytes() == SAMPLE_RECORD.read_bytes()
    assert [lines_of(tmp_path / f"e-{n}.jsonl")[-1]["type"] for n in (2, 3)] == ["win"] * 2


def test_two_referees_that_wait_on_one_file_each_get_their_own(tmp_path):
    path, games = tmp_path / "e.jsonl", [[{"type": "setup", "t": t}] for t in (1, 2)]
    with closing(EventsFile(path)) as first, closing(EventsFile(path)) as second:
        first.catch_up(games[0], {})
        second.catch_up(games[1], {})
    assert [lines_of(each) for each in (path, path.with_stem("e-2"))] == games


def test_the_stream_tells_each_turn_and_its_repairs_count_those_lines(capfd):
    game = Script().turn(discard(1, 5)).turn(Move(2, 1, 1), discard(2, 6))
    with Evening(events=STANDARD_OUTPUT) as evening:
        evening.deal(game.observations()).until().act("undo")
        table = evening.result.table
    lines = [json.loads(text) for text in capfd.readouterr().out.splitlines() if text[0] == "{"]
    told = [f"{line['type']} {line['seat']}" for line in lines if "seat" in line]
    assert told == ["turn 1", "discard 1", "turn 2", "play 2", "discard 2", "turn 1", "turn 2"]
    assert check(enumerate(lines, 1)).table == table


def test_the_stream_goes_on_from_game_to_game(capfd):
    with Evening(stock=2, events=STANDARD_OUTPUT) as evening:
        for _ in range(2):
            evening.act("new_game").deal(two_card_game()[0]).act("start").until()
    out = capfd.readouterr().out
    assert (out.count('"type":"setup"'), out.count('"type":"win"')) == (2, 2)


def test_standard_output_then_holds_nothing_else(skipbo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = skipbo("watch", SAMPLES / "v2.skipbo-game", "--events", "-", *QUIET)
    kinds = [json.loads(text)["type"] for text in out.splitlines()]
    assert (status, kinds[:2], kinds[-1], "Léa wins" in err) == (0, ["setup", "turn"], "win", True)
    assert not Path("-").exists()


@posix_only
def test_a_browser_cannot_write_into_the_stream(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", str(write_program(tmp_path / "opener", "echo Opening")))
    opening = [sys.executable, "-c", "import webbrowser; webbrowser.get().open('about:blank')"]
    with closing(EventsFile(STANDARD_OUTPUT)) as events:
        subprocess.run(opening, check=True)
        events.catch_up([{"type": "notice"}], {})
    assert capfd.readouterr() == ('{"type":"notice"}\n', "Opening\n")
