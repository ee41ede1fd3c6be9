"""From how probable a foul is, to a call, a question or silence. It changes no belief."""

from enum import Enum, auto

# What each outcome costs a family, beside a foul that passes in silence. So it calls from a
# probability of 89%, and asks from 30%.
MISSED_FOUL = 1.0
FALSE_CALL = 5.0  # one a game has the referee switched off
FOUL_ONLY_ASKED = 0.6  # a child who has miscounted once may well count so again
NEEDLESS_QUESTION = 0.17


class Verdict(Enum):
    SILENCE = auto()
    QUESTION = auto()
    CALL = auto()


def decide(as_named: float, of_any: float) -> Verdict:
    """From the probabilities of the very foul that would be called, and of any with that card."""
    losses = {
        Verdict.SILENCE: of_any * MISSED_FOUL,
        Verdict.QUESTION: of_any * FOUL_ONLY_ASKED + (1 - of_any) * NEEDLESS_QUESTION,
        Verdict.CALL: (1 - as_named) * FALSE_CALL,
    }
    return min(losses, key=losses.__getitem__)
