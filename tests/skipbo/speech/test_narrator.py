"""What is said during a game."""

import pytest

from referee.rules import Move
from skipbo.speech.narrator import Talk
from tests.support.commands import lines_of
from tests.support.hosted import Reel, film_of, hosted
from tests.support.scripted import Script, discard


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
