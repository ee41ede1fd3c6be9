"""How far the beliefs can be trusted: at times the true account is none of them."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.events import skipped_cards
from referee.inference.belief import EARLY_ENTRIES, Belief
from referee.inference.likelihood import WEIGHTS
from referee.inference.search import SeatingSearch
from referee.inference.suspicion import Suspicion
from referee.observation import Doubt
from referee.rules import HAND_SIZE, WILD, Code, Move

# The most that a foul's probability can be at such times. The games that the weights are fitted on
# show too little of them, so they are set by judgement.
UNDER_DOUBT = {Doubt.BLURRED: 0.4, Doubt.UNKNOWN_DECK: 0.1}
WITH_FEW_FRAMES, WHEN_LOST = 0.4, 0.1
UNWATCHED = 0.8  # after a gap, or with no hand seen to lay the card
LEAST_ODDS = 0.002  # the beam is too narrow to tell smaller ones apart
CLEAR_READING = 0.05  # nats: the reader gave its face 95% or more
PLAINEST_EDGES = 3.0  # nats: the pictures are seldom surer than this
MANY_SLIPS, MANY_PLAYS = 3.0, 40.0  # more teach the habits little


class Signs(NamedTuple):
    """What bears on a suspected foul being one, beside the beliefs' own odds."""

    cards_in_the_air: bool  # others have been lifted, and not seen to land
    poorly_read: bool
    built_out_of_turn: bool  # the arm may be lent, or a discard have gone unseen
    out_of_the_blue: bool  # out of turn, neither just after one's discard nor after a draw
    wrong_number: bool  # which rests on the pile having been followed
    on_a_wild: bool  # whose value rests on the cards below having been seen
    may_top_a_run: bool
    # The rest are at most 1.
    run_length: float  # of that run, against the longest
    looks_alone: (
        float  # the pictures speak against a run under it or its wild; if negative, for one
    )
    slips: float  # so far, by which the beliefs already expect more
    faultless: float  # the table has played for long with no slip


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
    # However sure the beliefs are, a run may be hidden under one card, or an arm be lent.
    slopes = {
        "for": surely,
        "for_looks_alone": surely * signs.looks_alone,
        "for_built_out_of_turn": surely * signs.built_out_of_turn,
    }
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
    foul, move = open_foul.foul, open_foul.move
    source = open_foul.source and open_foul.source.place
    under = belief.piles[open_foul.place].cards[:-1]
    seen = search.log.latest.get(open_foul.place)
    is_out_of_turn, skipped = foul.code is Code.OUT_OF_TURN, skipped_cards(foul, move)
    moves = (step.entry for step in belief.steps() if isinstance(step.entry, Move))
    last_mover = next((each.seat for each in moves), 0)
    on_a_wild = bool(foul.due) and any(laid.card == WILD for laid in under[-1:])
    run_tops = [seen.looks_alone] if seen and skipped else []
    if on_a_wild and 0 < foul.card - foul.due < HAND_SIZE:
        run_tops += [laid.looks_alone for laid in under[-2:] if laid.card == WILD]
    plays, slips = sum(h.plays for h in belief.habits), sum(h.slips for h in belief.habits)
    return Signs(
        cards_in_the_air=any(lifted.place != source for lifted in belief.air),
        poorly_read=seen is None or seen.faces.vagueness > CLEAR_READING,
        built_out_of_turn=is_out_of_turn and not move.onto,
        out_of_the_blue=is_out_of_turn and foul.seat not in (last_mover, belief.drew_ahead),
        wrong_number=foul.code is Code.WRONG_NUMBER,
        on_a_wild=on_a_wild,
        may_top_a_run=bool(skipped),
        run_length=skipped / (HAND_SIZE - 1),
        looks_alone=max(-1.0, min(1.0, min(run_tops, default=0.0) / PLAINEST_EDGES)),
        slips=min(1.0, slips / MANY_SLIPS),
        faultless=min(1.0, plays / MANY_PLAYS) * math.exp(-slips),
    )
