import json
import shutil
import subprocess
import sys
from itertools import takewhile

import numpy as np
import pytest

from benchmarks.simulation.films import SimulatedCamera, filmed
from benchmarks.simulation.replay import referee_lines
from referee.api import Options
from referee.rules import Move
from skipbo.demo import script
from skipbo.demo.artwork import Artwork, demo_artwork
from skipbo.demo.film import Film
from tests.support.commands import QUIET, lines_of
from tests.support.drawn import as_video, lettered_cards
from tests.support.paths import SAMPLE_DECK
from tests.support.programs import needs_espeak
from tests.support.scripted import Result, Script, builds, discard
from vision.pipeline import Pipeline


@needs_espeak
def test_the_demo_speaks_its_fouls_and_its_winner(skipbo, tmp_path):
    """The browser tests follow it in English."""
    events, sounds = tmp_path / "e.jsonl", tmp_path / "wav"
    flags = ("--lang", "fr", "--names", "Léa, Tom", "--events", events, "--voice-out", sounds)
    status, out, _ = skipbo("demo", "--no-page", *flags)
    result = Result(lines_of(events))
    assert (status, result.foul, result.table.winners) == (0, None, (1,))
    assert result.remarks[::2] == ["wrong_number", "stock_discarded", "foreign_pile"]
    assert result.remarks[1::2] == ["cleared"] * 3
    assert len(result.moves) == len(script.MOVES) - 3
    said = [line["said"] for line in result.lines if "said" in line]
    assert said[1] == "Tom, reprends ton dix. Il faut un quatre."
    assert said[-1].startswith("Léa gagne la partie.")
    assert all(sentence in out for sentence in said)
    heard = len(said) + len(result.of("cleared"))  # A card taken back gets a chime.
    assert [file.stat().st_size > 20_000 for file in sounds.iterdir()] == [True] * heard


def test_a_film_cut_two_seconds_after_a_foul_gets_its_call(skipbo, tmp_path):
    game = Script().turn(Move(1, 1, 1), Move(1, 10, 1))
    landed = game.stage.changes[-1][0]
    frames = takewhile(
        lambda f: f.t < landed + 2, Film(game.wait(5).stage, demo_artwork()).frames()
    )
    video, events = as_video(tmp_path / "coupé.mp4", frames), tmp_path / "e.jsonl"
    status, out, _ = skipbo("watch", video, "--events", events, *QUIET)
    assert (status, Result(lines_of(events)).remarks) == (0, ["wrong_number"])
    assert "your ten. It needs a two" in out and "Stopped before anyone won" in out
    assert skipbo("check", events)[0] == 0


def short_game():
    game = Script().turn(*builds(1, 1, 2), discard(1, 7)).wait(3).turn(Move(2, 3, 1), discard(2, 4))
    return game.turn(discard(1, 7)).turn(Move(2, 4, 1)).regret(Move(2, 11, 1)).wait(2)


@pytest.mark.parametrize(
    "camera",
    [
        SimulatedCamera(knocked_at=11, lamp_off_at=20),
        SimulatedCamera(hunts=True, fps=5),
        SimulatedCamera(tilt_degrees=45, turn_degrees=180, fps=30),
    ],
    ids=["knock and lamp", "focus", "tilt"],
)
def test_a_troubled_camera_changes_nothing(camera):
    pipeline = Pipeline()
    seen = [
        pipeline.observe(*frame) for frame in filmed(short_game().played, demo_artwork(), camera)
    ]
    result = Result(referee_lines(seen, Options()))
    assert [move.card for move in result.moves] == [1, 2, 7, 3, 4, 7, 4]
    assert result.remarks == ["wrong_number", "cleared"]


@pytest.mark.parametrize("share", [1.0, 0.52])
def test_a_blocked_view_is_announced_and_invents_no_move(share):
    game, pipeline = (
        Script().turn(*builds(1, 1, 2), discard(1, 7)).turn(discard(2, 4)).wait(4),
        Pipeline(),
    )
    game.played.blind.append((game.stage.t, game.stage.t + 6))
    frames = filmed(game.wait(9).played, demo_artwork(), SimulatedCamera(blocked_share=share))
    result = Result(referee_lines((pipeline.observe(*frame) for frame in frames), Options()))
    assert (len(result.moves), result.remarks) == (4, ["cannot_see", "can_see"])


@pytest.mark.parametrize(
    ("level", "notice"), [(0, "I cannot see the table."), (120, "I am waiting")]
)
def test_a_film_with_no_cards_says_why_there_is_no_game(skipbo, tmp_path, level, notice):
    video = as_video(tmp_path / "a.mp4", [(0, np.full((90, 160, 3), level, np.uint8))] * 220)
    events = shutil.copy(SAMPLE_DECK.with_name("record-v1.jsonl"), tmp_path / "e.jsonl")
    status, out, _ = skipbo("watch", video, "--events", events, *QUIET)
    assert events.read_bytes() == SAMPLE_DECK.with_name("record-v1.jsonl").read_bytes()
    events = events.with_stem("e-2")
    assert (len(lines_of(events)), skipbo("check", events)[0]) == (1, 0)
    assert (status, out.count(notice), "No game was seen" in out) == (0, 1, True)


def test_a_strange_deck_gets_a_suggestion_and_once_taught_is_picked(skipbo, tmp_path):
    plain = demo_artwork()
    game = Script().turn(*builds(1, 1, 2, 3, 4, 5), discard(1, 11)).turn(discard(2, 12)).wait(2)
    film = Film(game.stage, Artwork(lettered_cards(), plain.arms, plain.table))
    video, events = as_video(tmp_path / "a.mp4", film.frames()), tmp_path / "e.jsonl"
    _, out, err = skipbo("watch", video, *QUIET)
    assert (out.count("I do not know these cards"), (out + err).count("skipbo calibrate")) == (1, 1)
    skipbo("decks", "import", SAMPLE_DECK)
    _, out, err = skipbo("watch", video, "--events", events, *QUIET)
    assert 'as the deck "Été"' in out and "calibrate" not in out + err
    assert [move.card for move in Result(lines_of(events)).moves] == [1, 2, 3, 4, 5, 11, 12]


def test_a_whole_rendered_film_is_refereed(shared, skipbo, tmp_path):
    film, events = shared / "films" / "2-fouls.mp4", tmp_path / "e.jsonl"
    assert skipbo("watch", film, "--stock", 10, "--events", events, *QUIET)[0] == 0
    scorer = [sys.executable, shared / "tools" / "score_film.py", film.with_suffix(".truth.jsonl")]
    total = json.loads(subprocess.check_output([*scorer, events]))
    assert total["move_accuracy"] >= 0.97
    assert total["fouls_named"] >= 8 and total["fouls_cleared"] >= 8
    assert (total["false_calls"], total["winners_right"]) == (0, 1)
    assert json.loads(skipbo("check", events, "--json")[1])["winner"] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["watch", "gone.mp4"], "There is no gone.mp4"),
        (["watch", "notes.txt"], "not a video"),
        (["watch", "."], "is a folder"),
        (["watch", "97"], "amera 97"),
        (["watch", "--players", "7"], "from 2 to 6"),
        (["watch", "--stock", "dix"], "not 'dix'"),
        (["watch", "--players", "3", "--partners"], "four or six"),
        (["watch", "--players", "2", "--names", "a,b,c"], "3 names for 2 players"),
        (["watch", "--lang", "de"], "invalid choice"),
        (["demo", "--events", "notes.txt"], "will not write over it"),
        (["demo", "--voice-out", "notes.txt"], "is a file"),
        (["demo", "--events", "x" * 300], "x" * 300),
        (["demo", "--deck", "nobody's"], "There is no deck"),
        (["watch", "gone.mp4", "--lang", "FR"], "n'existe pas"),
    ],
)
def test_bad_input_gets_one_sentence_and_loses_nothing(
    skipbo, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text('{"buy": "milk"}')
    status, out, err = skipbo(*arguments, "--no-page")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert (tmp_path / "notes.txt").read_text() == '{"buy": "milk"}'
