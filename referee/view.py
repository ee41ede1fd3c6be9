"""Follows the game through one view of the table. It knows the piles by their places in that."""

from referee import entries
from referee.entries import Correction, Join, Options
from referee.events import Excuse, News, Notice, Report
from referee.inference.belief import Belief, Role
from referee.inference.evidence_queue import LONG_HIDDEN_S, EvidenceQueue
from referee.inference.hypothesis import Hypothesis
from referee.inference.log import Corrected, Seen
from referee.inference.search import SeatingSearch
from referee.inference.transitions.rewinding import unwaived
from referee.inference.trust import Trust
from referee.limits import Limits
from referee.observation import Observation, Sighting, Top
from referee.overruling.withdrawing import Withdrawn
from referee.problem import Problem
from referee.record.ledger import Ledger
from referee.rules import Code
from referee.snapshot import OpenCall, PileTop, Snapshot
from referee.takeover.direction import either_way_round
from referee.takeover.pile_map import PileMap, pile_map_of
from referee.takeover.resuming import Past, Resumed
from referee.takeover.takeover import FIRST_LOOK_S, Takeover
from referee.top_cards import TopCards
from referee.verdicts.calls import GRACE_S, SETTLE_S, Calls
from referee.verdicts.insisting import Insisting
from referee.verdicts.reminders import Reminders
from referee.verdicts.tips import Tips


class View:
    def __init__(
        self, options: Options, join: Join | None, past: Past | None, ledger: Ledger, tips: Tips
    ) -> None:
        """The ledger and the tips are the game's, and pass from view to view."""
        self._options, self._join, self.ledger, self._tips = options, join, ledger, tips
        self.top_cards, self._queue = TopCards(), EvidenceQueue()
        self.search, self._trust = SeatingSearch(options, join), Trust()
        self.calls, self._reminders, self._limits = Calls(), Reminders(), Limits()
        self.insisting, self.withdrawn = Insisting(), Withdrawn()
        self._missed: dict[int, Sighting] = {}  # by place, during a pause or after the win
        self.takeover = past and Takeover(past)
        if past and self.takeover:
            ledger.carry_on(past.setup, past.entries, past.line_count, self.takeover.belief)

    @property
    def belief(self) -> Belief | None:
        return self.takeover.belief if self.takeover else self.search.best

    @property
    def is_looking(self) -> bool:
        """For the piles of a game that is under way."""
        return bool(self.takeover or (self._join and not self.ledger.has_begun))

    def open_call(self) -> OpenCall | None:
        dispute, leader = self.calls.dispute, self.search.leader
        believed = leader and leader.beam.disputed.open_foul
        is_open = dispute and believed and dispute.foul.identity == believed.identity
        return dispute.as_said if dispute and is_open else None

    def pile_map(self) -> PileMap | None:
        if self.takeover:
            return self.takeover.pile_map
        leader = self.search.leader
        if leader is None or leader.beam.best.chairs != self.ledger.chairs:
            return None
        return pile_map_of(leader.beam.best, leader.seating, self.top_cards.tops)

    def snapshot(self, best: Belief, stock_in_question: int) -> Snapshot:
        tops = self.top_cards.tops
        return Snapshot(
            best.table,
            best.chairs,
            {place: PileTop.of(pile, tops.get(place)) for place, pile in best.piles.items()},
            self.ledger.has_begun,
            self.ledger.last_entries(),
            self.open_call(),
            self.takeover.pile_map.unsure if self.takeover else best.unsure_stocks,
            stock_in_question,
            self.calls.is_quiet,
            best.habits,
        )

    def note(self, observation: Observation) -> None:
        """Of every observation, judged or not."""
        self.top_cards.note(observation)
        self._limits.count(observation)
        self._trust.doubt = observation.doubt

    def put_off(self, observation: Observation) -> None:
        for sighting in observation.sightings:
            earlier = self._missed.get(sighting.place)
            self._missed[sighting.place] = _spanning(earlier, sighting) if earlier else sighting

    def caught_up(self, observation: Observation) -> Observation:
        """With the sightings that were put off."""
        if self._missed:
            self.put_off(observation)
            self.expect_unwatched(observation.t)
            observation = observation._replace(sightings=tuple(self._missed.values()))
            self._missed = {}
        self.ledger.tell(observation.t, *self._limits.of_the_view(observation))
        return observation

    def expect_unwatched(self, t: float) -> None:
        if self.ledger.has_begun and self.search.best:
            self._queue.expect_unwatched(t)
            self._trust.doubt_the_turn(self.search.best)

    def look_for_the_piles(self, takeover: Takeover, observation: Observation) -> Resumed | None:
        t, top_cards = observation.t, self.top_cards
        found = takeover.found(observation, top_cards.tops)
        if found is None:
            if takeover.is_overdue(t):
                self.ledger.tell(t, *self._limits.once(News.OTHER_TABLE))
            return None
        best, changes = found.belief._replace(habits=self._options.habits), found.changes
        self.takeover = None
        self.search.take_up(Hypothesis(self.search.log, 0, found.seating, either_way_round(best)))
        self._missed = {s.place: top_cards.latest.get(s.place, s) for s in changes}
        known = tuple(s for s in top_cards.sightings() if s.place not in self._missed)
        self._queue.sort(Observation(t - FIRST_LOOK_S, known))
        if found.has_moved_on:
            self._trust.doubt_everything(best)
        self._trust.doubt_the_turn(best)  # A discard laid on its twin has changed nothing in view.
        news = News.TABLE_MOVED_ON if changes else News.TAKEN_UP
        self.ledger.tell(t, Notice(news, best.table.turn))
        return found

    def follow(self, observation: Observation) -> Belief | None:
        """Writes and says what there is to. Returns the belief, if that is fit to speak on."""
        t, search = observation.t, self.search
        search.see([Seen(t, batch) for batch in self._queue.sort(observation)], t)
        if observation.blind or search.is_behind or search.is_changing:
            return None
        if (leader := search.leader) is None:
            self.ledger.tell(t, *self._limits.of_no_stocks(t))
            return None
        best = leader.beam.best
        self.withdrawn.review(best, self.top_cards.tops)
        if self.withdrawn.is_belied or self._is_first_look(t):
            return None
        self._mind_its_limits(leader, t)
        believed = leader.beam.disputed.open_foul
        self.insisting.review(t, self.calls.dispute, believed, self.top_cards.latest)
        if self.insisting.is_answered:
            return None
        self._speak(leader, t)
        return best

    def _is_first_look(self, t: float) -> bool:
        first_face_t = self.search.log.first_face_t
        is_early = self.search.is_busy or first_face_t is None or t - first_face_t < FIRST_LOOK_S
        return is_early and not self.ledger.has_begun

    @property
    def _joining(self) -> News:
        return News.JOINED if self._join else News.FOUND_UNDER_WAY

    def _mind_its_limits(self, leader: Hypothesis, t: float) -> None:
        best, ledger = leader.beam.best, self.ledger
        if self._join:
            ledger.begin(t, best)
        if best.is_under_way and not self._limits.has_told(self._joining):
            self._trust.doubt_the_roles(best)
        ledger.tell(t, *self._limits.of_its_judgement(leader, self._trust, ledger.has_begun))

    def _speak(self, leader: Hypothesis, t: float) -> None:
        best, ledger, calls, trust = leader.beam.best, self.ledger, self.calls, self._trust
        reports: list[Report] = [*calls.review(t, self.search, trust, self._queue.touched)]
        is_hidden = best.in_play(self._queue.touched)
        ledger.follow(t, best, t - (0.0 if reports else SETTLE_S if is_hidden else GRACE_S))
        is_disputed = best.open_foul or calls.dispute or unwaived(best)
        is_in_doubt = trust.is_lost or trust.doubt
        if ledger.has_begun and not (is_disputed or is_in_doubt or best.table.winners):
            reports += self._reminders.review(t, leader)
            reports += self._tips.review(t, best)
        if reports:
            ledger.begin(t, best)
        if ledger.has_begun and best.is_under_way:
            reports += self._limits.once(self._joining, best.table.turn)
        if ledger.has_begun and self._options.partners and not best.table.partners:
            reports += self._limits.once(News.NO_PARTNERS)
        ledger.tell(t, *reports)

    def correct(self, t: float, correction: Correction) -> None:
        """Raises a Problem, and changes nothing, if it does not fit."""
        if self.takeover:
            self.takeover.correct(correction)
        elif self.is_looking:
            raise Problem("still_looking")
        elif self.belief and (self.ledger.has_begun or isinstance(correction, entries.SetCard)):
            self._tell_the_search(t, correction, dict(self.top_cards.tops))
        else:
            self._name_a_stock(correction)
        self.insisting = Insisting()

    def answer(self, t: float, correction: Correction, was: Belief, best: Belief) -> None:
        """Says what a correction has come to."""
        if isinstance(correction, entries.Undo):
            self.withdrawn.add(t, was, best, self.top_cards.tops)
            self.calls.drop()
            self.ledger.tell(t, Notice(News.UNDONE))
        else:
            self.withdrawn = Withdrawn()
            self.ledger.tell(t, *self.calls.overrule(correction, was, best))

    def recount(self, t: float, count: entries.SetStock) -> None:
        """On the referee's own account, so no card is held to be as it now shows."""
        if self.takeover:
            self.takeover.correct(count)
        else:
            self._tell_the_search(t, count, {})

    def _tell_the_search(self, t: float, correction: Correction, tops: dict[int, Top]) -> None:
        assert self.search.leader
        beam = self.search.leader.beam
        stock = beam.best.stock_places.get(getattr(correction, "seat", 0), 0)
        disputed = beam.disputed
        place, vouched_for = disputed.foul_place(), _vouched_for(correction, stock, disputed)
        self.search.correct(Corrected(t, correction, stock, tops, place, vouched_for))

    def _name_a_stock(self, correction: Correction) -> None:
        """Before the first move, this bears on the seating, and so on no one belief."""
        match correction:
            case entries.SetRole(place, Role.STOCK | Role.OTHER as role) if (
                place in self.search.log.candidates
            ):
                self.search.tell(place, role is Role.STOCK)
            case _:
                raise Problem("no_game_yet")


def _vouched_for(correction: Correction, stock: int, disputed: Belief) -> int:
    """The stock of whoever seemed to be out of turn, if this says that the turn was theirs."""
    if (open_foul := disputed.open_foul) is None or open_foul.foul.code is not Code.OUT_OF_TURN:
        return 0
    theirs = disputed.stock_places.get(open_foul.foul.seat, 0)
    if disputed.steps_since(open_foul.t):
        return 0  # Whoever has moved since has shown whose turn it is.
    if isinstance(correction, entries.SetTurn):
        return theirs if stock == theirs else 0
    was_over = disputed.excuse_for(open_foul) is Excuse.TURN_WAS_OVER
    return theirs if isinstance(correction, entries.Accept) and was_over else 0


def _spanning(earlier: Sighting, later: Sighting) -> Sighting:
    """After several visits, the pile is as unknown as one that was long out of sight."""
    if not (earlier.touch and earlier.touch.visits and later.touch and later.touch.visits):
        return later
    touch = later.touch._replace(visits=earlier.touch.visits + later.touch.visits)
    return later._replace(touch=touch, hidden_for=max(later.hidden_for, LONG_HIDDEN_S))
