"""How far the beliefs can be trusted: at times the true account is none of them."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.inference.belief import EARLY_ENTRIES, Belief
from referee.inference.likelihood import WEIGHTS
from referee.inference.search import SeatingSearch
from referee.inference.suspicion import Suspicion
from referee.observation import Doubt
from referee.rules import WILD, Code

# The most that a foul's probability can be at such times. The games that the weights are fitted on
# show too little of them, so they are set by judgement.
UNDER_DOUBT = {Doubt.BLURRED: 0.4, Doubt.UNKNOWN_DECK: 0.1}
WITH_FEW_FRAMES, WHEN_LOST = 0.4, 0.1
UNWATCHED = 0.8  # after a gap, or with no hand seen to lay the card
LEAST_ODDS = 0.002  # the beam is too narrow to tell smaller ones apart
CLEAR_READING = 0.05  # nats: the reader gave its face 95% or more
LATELY_S = 60.0  # a mistaken account has mostly shown itself by then
WORST_MISFIT = 4.0  # nats: the pictures are seldom surer than this
MANY_SLIPS = 3.0  # more teach the habits little


class Signs(NamedTuple):
    """What bears on a suspected foul being one, beside the beliefs' own odds."""

    cards_in_the_air: bool  # others have been lifted, and not seen to land
    poorly_read: bool
    out_of_turn: bool
    has_drawn: bool  # ahead of their turn
    may_top_a_run: bool
    opens_a_pile: bool  # a building pile
    on_a_wild: bool  # whose value rests on the cards below having been seen
    after_a_foul_stood: bool  # which may have been no foul
    # These two are from 0 to 1.
    misfit: float  # the pile's pictures speak against one card having come
    slips: float  # so far, by which the beliefs already expect more


class Suspect(NamedTuple):
    suspicion: Suspicion  # with the beliefs' own odds
    signs: Signs
    ceiling: float

    def tempered(self, weights: Mapping[str, float] = WEIGHTS.by_sign) -> Suspicion:
        def probability(believed: float) -> float:
            nats = sum(weights.get(name, 0) * x for name, x in inputs(believed, self.signs).items())
            return self.ceiling / (1 + math.exp(-nats))

        own = self.suspicion
        return own._replace(as_named=probability(own.as_named), of_any=probability(own.of_any))


def inputs(believed: float, signs: Signs) -> dict[str, float]:
    """Of the logistic regression that gives a foul's probability."""
    log_odds = math.log((believed + LEAST_ODDS) / (1 - believed + LEAST_ODDS))
    # The signs tell how a believed foul may be none. They make no foul of an unbelieved one.
    scaled = {name: believed * sign for name, sign in signs._asdict().items()}
    surely = max(0, log_odds)
    # However sure the beliefs are, a run may be hidden under one card.
    slopes = {"for": surely, "for_may_top_a_run": surely * signs.may_top_a_run}
    return {"always": 1.0, "against": min(0, log_odds), **slopes, **scaled}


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

    def doubt_what_stands(self, best: Belief) -> None:
        if best.open_foul:
            self._shake([best.open_foul.foul.code], best.depth + 1)

    def _shake(self, codes: Iterable[Code], depth: int) -> None:
        for code in codes:
            self._shaky_until_depth[code] = max(depth, self._shaky_until_depth[code])

    def suspect(self, suspicion: Suspicion, search: SeatingSearch) -> Suspect:
        is_shaken = suspicion.belief.depth < self._shaky_until_depth[suspicion.foul.foul.code]
        signs = _signs(suspicion, search)
        is_shaken |= signs.on_a_wild and suspicion.belief.doubt > 0  # Its value is a guess.
        ceiling = min(
            UNWATCHED if is_shaken or not suspicion.foul.was_watched else 1,
            UNDER_DOUBT[self.doubt] if self.doubt else 1,
            WITH_FEW_FRAMES if self.has_few_frames else 1,
            WHEN_LOST if self.is_lost else 1,
        )
        return Suspect(suspicion, signs, ceiling)


def _signs(suspicion: Suspicion, search: SeatingSearch) -> Signs:
    belief, open_foul = suspicion.belief, suspicion.foul
    foul, stood = open_foul.foul, belief.stood
    source = open_foul.source and open_foul.source.place
    below = belief.piles[open_foul.place].cards[-2:-1]
    seen = search.log.latest.get(open_foul.place)
    is_out_of_turn = foul.code is Code.OUT_OF_TURN
    return Signs(
        cards_in_the_air=any(lifted.place != source for lifted in belief.air),
        poorly_read=seen is None or seen.faces.vagueness > CLEAR_READING,
        out_of_turn=is_out_of_turn,
        has_drawn=is_out_of_turn and belief.drew_ahead == foul.seat,
        may_top_a_run=open_foul.may_top_a_run,
        opens_a_pile=not (below or open_foul.move.onto),
        on_a_wild=bool(foul.due) and any(laid.card == WILD for laid in below),
        after_a_foul_stood=stood is not None and 0 < open_foul.t - stood.t < LATELY_S,
        misfit=min(1.0, seen.added(1) / WORST_MISFIT) if seen else 0.0,
        slips=min(1.0, sum(habits.slips for habits in belief.habits) / MANY_SLIPS),
    )
