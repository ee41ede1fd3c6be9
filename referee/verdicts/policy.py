"""From how probable a foul is, to a call, a question or silence. It changes no belief."""

from enum import Enum, auto

# What each outcome costs a family, beside a foul that passes in silence. So it calls from a
# probability of 89%, and asks from 30%.
MISSED_FOUL = 1.0
FALSE_CALL = 5.0  # one a game has the referee switched off
FOUL_ONLY_ASKED = 0.6  # a child who has miscounted once may well count so again
NEEDLESS_QUESTION = 0.17
# With less, the voice says "your card": that loses next to nothing, and a wrong number confuses.
SURE_OF_ITS_FACE = 0.99


class Verdict(Enum):
    SILENCE = auto()
    QUESTION = auto()
    CALL = auto()


def decide(by_player: float, of_any: float) -> Verdict:
    """From the probabilities of a foul by the player who would be named, and by anybody."""
    losses = {
        Verdict.SILENCE: of_any * MISSED_FOUL,
        Verdict.QUESTION: of_any * FOUL_ONLY_ASKED + (1 - of_any) * NEEDLESS_QUESTION,
        Verdict.CALL: (1 - by_player) * FALSE_CALL,
    }
    return min(losses, key=losses.__getitem__)
