"""Speaks of each suspected foul once, and follows it until it is taken back or played on from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from referee.entries import Confirm, Correction, SetCard
from referee.events import Call, Cleared, Excuse, News, Notice, Question, Report
from referee.inference.belief import Belief, OpenFoul
from referee.inference.costs import LEFT_LONG_S
from referee.inference.evidence import HELD_LONG_S
from referee.inference.search import SeatingSearch
from referee.inference.suspicion import Suspicion, likeliest_suspicion
from referee.inference.trust import Suspect, Trust
from referee.rules import UNKNOWN, WILD, Code, Move
from referee.snapshot import OpenCall
from referee.verdicts.policy import SURE_OF_ITS_FACE, Verdict, decide

GRACE_S = 0.3  # a card that only brushes a pile is not yet played
SETTLE_S = 2.0  # the longest wait for a pile that a hand still hides
ASK_AFTER_S = 1.2  # the next sighting may yet settle it
PUSHED_HOME_S = 2.5  # for a hand to go after a card that has missed its pile
TOO_LATE_S = 6.0  # by then nobody would know which card was meant
MOVES_TO_PLAY_ON = 3  # a hasty player makes a move or two before they heed the voice
CARDS_KEPT = 8  # more than can be laid before it is too late to speak of the first
IGNORED_CALLS = 3  # in a row: the referee is more likely wrong than the table
HEEDED_MOVES = 25  # without a seeming foul, and it trusts itself again


@dataclass
class Dispute:
    """A card that has been called or asked about."""

    foul: OpenFoul
    excuse: Excuse
    is_call: bool
    is_read: bool  # surely enough for its number to be said
    lifted_at: float | None = None

    @property
    def as_said(self) -> OpenCall:
        card = self.foul
        foul = card.foul if self.is_read else card.foul._replace(card=UNKNOWN)
        return OpenCall(foul, card.move, self.excuse, not self.is_call, *card.identity, card.t)


class Spoken(NamedTuple):
    t: float  # when the card came
    probability: float  # uncapped


class Calls:
    def __init__(self) -> None:
        self.dispute: Dispute | None = None
        self.is_quiet = False  # it has been ignored too often
        self.suspect: Suspect | None = None  # the card that is being weighed just now
        self.spoken_of: dict[tuple[int, int], Spoken] = {}  # by place and look
        self._about_to_speak_of: tuple[int, int] | None = None  # once it has waited
        self._ignored = self._quiet_until_depth = 0

    def review(
        self, t: float, search: SeatingSearch, trust: Trust, touched: set[int]
    ) -> Iterator[Report]:
        """`touched` are the places where a hand has stopped, and that are not yet seen again."""
        assert search.leader
        best = search.leader.beam.best
        if self.dispute:
            yield from self._follow(t, self.dispute, best)
        self.is_quiet &= best.depth < self._quiet_until_depth
        fouls = (belief.last_foul for belief in search.leader.beam.beliefs)
        fresh = {
            foul.identity
            for foul in fouls
            if foul and t - foul.t <= TOO_LATE_S and foul.place not in touched
        } - set(self.spoken_of)
        self.suspect = self._about_to_speak_of = None
        if fresh and (suspicion := likeliest_suspicion(search.weighed(), fresh)):
            is_hidden, foul = best.in_play(touched), suspicion.foul
            self.suspect = trust.suspect(suspicion, search)
            suspicion = self.suspect.tempered()
            verdict = decide(suspicion.by_player, suspicion.of_any)
            if t - foul.t >= _patience(suspicion, verdict, is_hidden, search.is_busy):
                yield from self._speak(suspicion, verdict, best)
            elif verdict is not Verdict.SILENCE:
                self._about_to_speak_of = foul.identity

    def is_pending(self, foul: OpenFoul, t: float) -> bool:
        """Whether it is being disputed, or may yet be."""
        is_disputed = self.dispute is not None and self.dispute.foul.identity == foul.identity
        is_next = foul.identity == self._about_to_speak_of
        return is_disputed or is_next or t - foul.t <= ASK_AFTER_S + GRACE_S

    def odds_of_going_back(self, card: tuple[int, int], t: float) -> float:
        """Those that it was spoken of with, until it has been left lying for long."""
        spoken = self.spoken_of.get(card)
        return spoken.probability if spoken and t - spoken.t <= LEFT_LONG_S else 0.0

    def _speak(self, suspicion: Suspicion, verdict: Verdict, best: Belief) -> Iterator[Report]:
        if verdict is Verdict.SILENCE:
            return
        if self.dispute and not self.dispute.lifted_at:
            yield from self._give_up(self.dispute, best)
        if self.is_quiet:
            self._quiet_until_depth = best.depth + HEEDED_MOVES
            return
        is_read = suspicion.of_its_face >= SURE_OF_ITS_FACE
        assert self.suspect
        probability = suspicion.of_any / self.suspect.ceiling
        is_call = verdict is Verdict.CALL
        yield self._open(suspicion.belief, suspicion.foul, is_call, is_read, probability)

    def _open(
        self, belief: Belief, foul: OpenFoul, is_call: bool, is_read: bool, probability: float = 1.0
    ) -> Call | Question:
        self.dispute = dispute = Dispute(foul, belief.excuse_for(foul), is_call, is_read)
        cards = [*self.spoken_of.items(), (foul.identity, Spoken(foul.t, probability))]
        self.spoken_of = dict(cards[-CARDS_KEPT:])
        return dispute.as_said.report

    def _follow(self, t: float, dispute: Dispute, best: Belief) -> Iterator[Report]:
        foul = dispute.foul
        if best.open_foul and best.open_foul.identity == foul.identity:
            dispute.lifted_at = None
        elif best.still_has(foul) and not _is_mended_otherwise(foul, best):
            moves_since = sum(isinstance(step.entry, Move) for step in best.steps_since(foul.t))
            has_played_on = moves_since >= MOVES_TO_PLAY_ON
            if has_played_on or t - foul.t > LEFT_LONG_S:
                yield from self._give_up(dispute, best)
        else:
            dispute.lifted_at = dispute.lifted_at or t
            if not best.air or t - dispute.lifted_at >= HELD_LONG_S:  # It is back where it was.
                self.dispute, self._ignored = None, 0
                yield Cleared(best.table.turn)

    def _give_up(self, dispute: Dispute, best: Belief) -> Iterator[Report]:
        self.dispute = None
        self._ignored += dispute.is_call
        if self._ignored == IGNORED_CALLS:
            self._ignored, self.is_quiet = 0, True
            self._quiet_until_depth = best.depth + HEEDED_MOVES
            yield Notice(News.GOING_QUIET)

    def overrule(self, correction: Correction, was: Belief, best: Belief) -> Iterator[Report]:
        """What there is to say once a person has corrected the referee."""
        dispute, foul = self.dispute, best.open_foul
        if foul and dispute and foul.place != dispute.foul.place:
            foul = None  # That card has yet to be weighed.
        if dispute and isinstance(correction, SetCard):
            dispute.is_read |= correction.place == dispute.foul.place
        is_read = dispute is None or dispute.is_read
        if foul and isinstance(correction, Confirm):
            yield self._open(best, foul, True, is_read)
        elif foul and dispute and not (was.open_foul and was.open_foul.foul == foul.foul):
            yield self._open(best, foul, dispute.is_call, is_read)
        elif dispute and not foul:
            turn = best.table.turn
            yield Notice(News.OVERRULED, turn) if dispute.is_call else Cleared(turn, True)
            yield from self._give_up(dispute, best)
        else:
            yield Notice(News.NOTED)

    def drop(self) -> None:
        """The card that was spoken of has been withdrawn."""
        self.dispute = None


def _is_mended_otherwise(foul: OpenFoul, best: Belief) -> bool:
    """Another card, such as the discard before it, has been taken back, and that has mended it."""
    is_mended = not (best.last_foul and best.last_foul.identity == foul.identity)
    has_gone_back = best.in_fingers is not None and best.in_fingers.t > foul.t
    return is_mended and has_gone_back


def _may_have_fallen_short(suspicion: Suspicion) -> bool:
    """It lies by itself, and could go on a building pile."""
    foul, table = suspicion.foul, suspicion.belief.table
    is_alone = len(suspicion.belief.piles[foul.place].cards) == 1
    is_due = any(value and foul.move.card in (value + 1, WILD) for value in table.builds)
    return is_alone and is_due and foul.move.seat == table.turn and not foul.move.owner


def _patience(suspicion: Suspicion, verdict: Verdict, is_hidden: bool, is_busy: bool) -> float:
    """How long to let the evidence come in before speaking."""
    foul, table = suspicion.foul.foul, suspicion.belief.table
    wait = SETTLE_S if is_hidden or is_busy else GRACE_S
    # A pile that is still hidden may hold the discard, or the finished pile, that clears them.
    if is_hidden and foul.code in (Code.OUT_OF_TURN, Code.FIFTH_BUILD):
        return ASK_AFTER_S + SETTLE_S
    # A discard on bare table hides no known pile, and may be found just after the next card.
    if foul.code is Code.OUT_OF_TURN and foul.seat == table.after(table.turn):
        wait = max(wait, ASK_AFTER_S)
    if _may_have_fallen_short(suspicion):
        wait = max(wait, PUSHED_HOME_S)
    return wait if verdict is Verdict.CALL else max(wait, ASK_AFTER_S)
