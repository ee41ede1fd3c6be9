"""How far the beliefs can be trusted: at times the true account is none of them."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.inference.belief import EARLY_ENTRIES, Belief
from referee.inference.likelihood import WEIGHTS
from referee.inference.search import SeatingSearch
from referee.inference.suspicion import Suspicion
from referee.observation import Doubt
from referee.rules import WILD, Code, Move, Source, Table

# The most that a foul's probability can be at such times. The games that the weights are fitted on
# show too little of them, so they are set by judgement.
UNDER_DOUBT = {Doubt.BLURRED: 0.4, Doubt.UNKNOWN_DECK: 0.1}
WITH_FEW_FRAMES, WHEN_LOST = 0.4, 0.1
UNWATCHED = 0.8  # after a gap, or with no hand seen to lay the card
MAY_BE_LENT = 0.85  # a card is handed to a longer arm away from the piles, where none is looked for
RESEATED_S = 2.0  # a seating that leads only later than this makes a foul of a card that passed
LEAST_ODDS = 0.002  # the beam is too narrow to tell smaller ones apart
CLEAR_READING = 0.05  # nats: the reader gave its face 95% or more
MANY_SLIPS, MANY_PLAYS = 3.0, 40.0  # more teach the habits little


class Signs(NamedTuple):
    """What bears on a suspected foul being one, beside the beliefs' own odds."""

    cards_in_the_air: bool  # others have been lifted, and not seen to land
    poorly_read: bool
    out_of_the_blue: bool  # out of turn, neither just after one's discard nor after a draw
    wrong_number: bool  # which rests on the pile having been followed
    # These two are from 0 to 1.
    slips: float  # so far, by which the beliefs already expect more
    faultless: float  # the table has played for long with no slip


class Suspect(NamedTuple):
    suspicion: Suspicion  # with the beliefs' own odds
    signs: Signs | None  # None where the weights do not apply
    ceiling: float

    def tempered(self, weights: Mapping[str, float] = WEIGHTS.by_sign) -> Suspicion:
        def probability(believed: float) -> float:
            if self.signs is None:
                return self.ceiling * believed
            nats = sum(weights.get(name, 0) * x for name, x in inputs(believed, self.signs).items())
            return self.ceiling / (1 + math.exp(-nats))

        own = self.suspicion
        return own._replace(by_player=probability(own.by_player), of_any=probability(own.of_any))


def inputs(believed: float, signs: Signs) -> dict[str, float]:
    """Of the logistic regression that gives a foul's probability."""
    log_odds = math.log((believed + LEAST_ODDS) / (1 - believed + LEAST_ODDS))
    # The signs tell how a believed foul may be none. They make no foul of an unbelieved one.
    scaled = {name: believed * sign for name, sign in signs._asdict().items()}
    return {"always": 1.0, "against": min(0, log_odds), "for": max(0, log_odds), **scaled}


class Trust:
    def __init__(self) -> None:
        self.is_lost = False  # nothing explains the table
        self.has_few_frames = False
        self.doubt: Doubt | None = None  # about the picture
        self._shaky_until_depth = dict.fromkeys(Code, 0)

    def doubt_the_turn(self, best: Belief) -> None:
        """After a gap. What lies under the discards' top cards is as doubtful."""
        self._shake([Code.OUT_OF_TURN, Code.BURIED_CARD], best.depth + EARLY_ENTRIES)

    def doubt_the_roles(self, best: Belief) -> None:
        self._shake(set(Code) - {Code.WRONG_NUMBER}, best.depth + EARLY_ENTRIES)

    def doubt_everything(self, best: Belief) -> None:
        self._shake(Code, best.depth + EARLY_ENTRIES)

    def _shake(self, codes: Iterable[Code], depth: int) -> None:
        for code in codes:
            self._shaky_until_depth[code] = max(depth, self._shaky_until_depth[code])

    def suspect(self, suspicion: Suspicion, search: SeatingSearch) -> Suspect:
        is_shaken = suspicion.belief.depth < self._shaky_until_depth[suspicion.foul.foul.code]
        is_shaken |= _is_on_a_wild(suspicion) and _has_a_guessed_value(suspicion)
        is_shaken |= search.led_since > suspicion.foul.t + RESEATED_S
        foul, move = suspicion.foul.foul, suspicion.foul.move
        may_be_lent = foul.code is Code.OUT_OF_TURN and move.source is Source.HAND and not move.onto
        ceiling = min(
            UNWATCHED if is_shaken or not suspicion.foul.was_watched else 1,
            MAY_BE_LENT if may_be_lent else 1,
            UNDER_DOUBT[self.doubt] if self.doubt else 1,
            WITH_FEW_FRAMES if self.has_few_frames else 1,
            WHEN_LOST if self.is_lost else 1,
        )
        # How often arms are lent is the table's own habit, which other tables say nothing of.
        return Suspect(suspicion, None if may_be_lent else _signs(suspicion, search), ceiling)


def _is_on_a_wild(suspicion: Suspicion) -> bool:
    below = suspicion.belief.piles[suspicion.foul.place].cards[-2:-1]
    return bool(suspicion.foul.foul.due) and any(laid.card == WILD for laid in below)


def _has_a_guessed_value(suspicion: Suspicion) -> bool:
    """The table has just been restated, or this pile has been since a number was laid on it."""
    belief, number = suspicion.belief, suspicion.foul.move.target
    if belief.doubt:
        return True
    changes = (step.entry for step in belief.steps() if step.changes_build(number))
    last = next((it for it in changes if not (isinstance(it, Move) and it.card == WILD)), None)
    return isinstance(last, Table) and last.build(number) > 0  # One that begins anew is counted.


def _signs(suspicion: Suspicion, search: SeatingSearch) -> Signs:
    belief, open_foul = suspicion.belief, suspicion.foul
    foul, source = open_foul.foul, open_foul.source and open_foul.source.place
    seen = search.log.latest.get(open_foul.place)
    plays, slips = sum(h.plays for h in belief.habits), sum(h.slips for h in belief.habits)
    is_expected = foul.seat in (open_foul.follows, belief.drew_ahead)
    return Signs(
        cards_in_the_air=any(lifted.place != source for lifted in belief.air),
        poorly_read=seen is None or seen.faces.vagueness > CLEAR_READING,
        out_of_the_blue=foul.code is Code.OUT_OF_TURN and not is_expected,
        wrong_number=foul.code is Code.WRONG_NUMBER,
        slips=min(1.0, slips / MANY_SLIPS),
        faultless=min(1.0, plays / MANY_PLAYS) * math.exp(-slips),
    )
