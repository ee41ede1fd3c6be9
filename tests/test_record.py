import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import record
from referee.check import check, read_game
from referee.problem import Problem
from skipbo.language import Language
from tests.test_rules import games, played

SAMPLE = Path(__file__).parent / "samples" / "record-v1.jsonl"
TEXT = SAMPLE.read_text(encoding="utf-8")
VERDICT = {"winner": 1, "stock_left": [0, 2], "foul": None}
SETUP = '{"type":"setup","players":2,"stock":5,"stock_tops":[3,4]}\n'


def test_every_shared_game_gets_its_verdict(shared, skipbo):
    files = sorted(shared.glob("games/*/*.jsonl"))
    assert files
    for file in files:
        expected = json.loads(file.read_text().splitlines()[-1])
        status, out, _ = skipbo("check", file, "--json")
        verdict = json.loads(out)
        if "foul" in expected:
            foul = verdict["foul"]
            found = (status, foul["code"], foul["line"], foul["seat"])
            assert found == (1, expected["foul"], expected["line"], expected["by"]), file
        else:
            found = (status, verdict["winner"], verdict["stock_left"])
            assert found == (0, expected["winner"], expected["stock_left"]), file


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        (TEXT + "\n  \n\n").encode(),
        TEXT.rstrip().encode(),
        TEXT.replace('"wild"', '"Wild"').replace('"play"', '"PLAY"').encode(),
        TEXT.replace('"card":4', '"card":"4"').replace('"seat":1', '"Seat":1.0').encode(),
    ],
    ids=range(11),
)
def test_version_one_reads_the_same_however_it_is_saved(saved, tmp_path, skipbo):
    (tmp_path / "game.jsonl").write_bytes(saved)
    status, out, err = skipbo("check", tmp_path / "game.jsonl", "--json")
    assert (status, json.loads(out), err) == (0, VERDICT, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no game"),
        (SETUP + '\n{"type":"play","se', "Line 3 is not a whole JSON object"),
        (SETUP + "[" * 50_000, "Line 2 is not a whole JSON object"),
        (SETUP + "1" * 200_000, "Line 2 is over 100000 characters"),
        ('{"type":"pass","seat":1}', "Line 1 comes before any setup"),
        (SETUP * 2, "Line 2 starts a second game"),
        (SETUP.replace("2", "7"), '"players" cannot be 7'),
        (SETUP.replace('"stock":5', '"version":2'), "newer referee"),
        (SETUP + '{"type":"play","seat":1,"from":"hand","card":13,"build":1}', "cannot be 13"),
        (SETUP + '{"type":"play","seat":1,"from":"hand","card":1}', 'has no "build"'),
        (SETUP + '{"type":"play","seat":1,"from":"stock","card":1,"build":1}', "does not hold"),
        (SETUP + '{"type":"retract","line":1}', "repairs line 1"),
        (SETUP + '{"type":"dance"}', "unknown type 'dance'"),
        (TEXT + '{"type":"pass","seat":1}', "after the game was won"),
    ],
    ids=range(14),
)
def test_a_bad_record_gets_one_sentence(text, message, tmp_path, skipbo):
    (tmp_path / "game.jsonl").write_text(text, encoding="utf-8")
    status, out, err = skipbo("check", tmp_path / "game.jsonl", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@given(games)
def test_a_game_survives_being_written_and_read(game):
    start, moves, players = played(*game)
    lines = json.loads(json.dumps([record.setup_line(start), *map(record.entry_line, moves)]))
    assert read_game(enumerate(lines, 1)) == (start, list(enumerate(moves, 2)))
    assert check(enumerate(lines, 1)).table == players.table


anything = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=600)
@given(st.data())
def test_any_value_in_any_field_gives_a_verdict_or_a_sentence(data):
    lines = [json.loads(line) for line in TEXT.splitlines()]
    line = data.draw(st.sampled_from(lines))
    line[data.draw(st.sampled_from([*line, "owner", "partners", "before"]))] = data.draw(anything)
    try:
        assert check(enumerate(lines, 1)).table.players == 2
    except Problem as problem:
        assert "igne" in Language("fr").explain(problem)
