"""The referee: observations in, events out. It never looks ahead."""

from dataclasses import dataclass

from referee import rules
from referee.calls import Calls
from referee.dealing import Dealing
from referee.events import Event, News, Notice, Win
from referee.inference.beam import Beam, opening_beliefs
from referee.inference.belief import Belief, Role, Step
from referee.inference.evidence import Evidence
from referee.inference.inbox import Inbox
from referee.inference.seating import Seating
from referee.ledger import Ledger
from referee.observation import Observation
from referee.reminders import Reminders
from referee.rules import Move

# A move is written once the piles it touched are seen again, and by the second time regardless.
WRITE_AFTER_S, WRITE_BY_S = 0.4, 2.5
# Players lift a stock to turn its next card, so an unexpected empty place is given longer.
WIN_AFTER_S, EARLY_WIN_AFTER_S = 1.0, 3.2
WIN_LEAD = 2.0  # nats
BLIND_NOTICE_S = 4.0
NO_STOCKS_NOTICE_S = 20.0
ARM_LESSON_DEPTH = 2  # moves this far back are seldom revised


@dataclass(frozen=True)
class Options:
    players: int | None = None
    stock: int | None = None
    partners: bool = False


class Referee:
    def __init__(self, options: Options) -> None:
        self.is_over = False
        self._options = options
        self._dealing, self._inbox, self._ledger = Dealing(options.players), Inbox(), Ledger()
        self._calls, self._reminders = Calls(), Reminders()
        self._seating: Seating | None = None
        self._beam: Beam | None = None
        self._t = self._saw_table = 0.0
        self._told: set[News] = set()
        self._won_since: float | None = None
        self._arm_lesson = 0
        self._latest: dict[int, Evidence] = {}  # by place, during the deal
        self._dealt: set[int] = set()

    def observe(self, observation: Observation) -> list[Event]:
        if self.is_over:
            return []
        self._t = t = observation.t
        self._mind_the_view(observation)
        if not self._ledger.has_begun:
            self._dealing.note(observation)
        batches = self._inbox.sort(observation)
        if not self._ledger.has_begun:
            self._latest |= {seen.place: seen for batch in batches for seen in batch}
        if self._beam is None:
            self._deal(observation)
        else:
            self._take_up(self._beam, batches)
            if self._was_dealt_otherwise(self._beam.best):
                self._beam = None
            elif not observation.blind:
                self._speak(self._beam, t)
        return self._ledger.drain()

    def finish(self) -> list[Event]:
        """The source has ended: writes what was still being weighed."""
        if self._beam and not self.is_over:
            self._ledger.follow(self._t, self._beam.best, self._t)
            self._ledger.begin(self._t, self._beam.best)
            if self._won_since is not None and self._beam.best.table.winners:
                self._crown(self._beam.best)
        return self._ledger.drain()

    def _notice(self, news: News) -> None:
        if news not in self._told:
            self._told.add(news)
            self._ledger.add(self._t, Notice(news))

    def _mind_the_view(self, observation: Observation) -> None:
        if not observation.blind:
            self._saw_table = self._t
            if News.CANNOT_SEE in self._told:
                self._told.remove(News.CANNOT_SEE)
                self._ledger.add(self._t, Notice(News.CAN_SEE))
        elif self._t - self._saw_table >= BLIND_NOTICE_S:
            self._notice(News.CANNOT_SEE)

    def _deal(self, observation: Observation) -> None:
        self._seating = None if observation.blind else self._dealing.seating(self._t)
        if self._seating is None:
            if self._t >= NO_STOCKS_NOTICE_S and not observation.blind:
                self._notice(News.NO_STOCKS)
            return
        stock = self._options.stock or rules.usual_stock(len(self._seating.chairs))
        showing, fresh = self._dealing.showing(), self._dealing.just_come(self._t)
        settled = {place: laid for place, laid in showing.items() if place not in fresh}
        beliefs = opening_beliefs(self._seating, settled, stock, self._options.partners)
        self._beam = Beam(self._seating, beliefs)
        self._dealt = set(self._dealing.face_up()) - fresh
        self._take_up(
            self._beam, [[self._latest[place]] for place in fresh if place in self._latest]
        )

    def _was_dealt_otherwise(self, best: Belief) -> bool:
        """Until the first move is written, another stock may come, or one may prove a hand."""
        dealing = self._dealing
        if self._ledger.has_begun:
            return False
        stocks = [place for place, pile in best.piles.items() if pile.role is Role.STOCK]
        if any(map(dealing.is_held, stocks)):
            return True
        late = set() if self._options.players else set(dealing.inside()) - self._dealt
        if late & dealing.turned_up:
            return True
        seating, resting = self._seating, late.intersection(best.piles) - dealing.just_come(self._t)
        assert seating
        # A hand of cards is held further out than the stocks lie.
        in_a_row = any(not seating.is_behind_a_row(place) for place in resting)
        return in_a_row and not (best.history or best.standing)

    def _take_up(self, beam: Beam, batches: list[list[Evidence]]) -> None:
        for batch in batches:
            for seen in batch:
                self._prepare(seen, beam.best)
            if batch[0].unwatched:
                beam.take_in_any_order(batch)
            else:
                beam.take(batch[0])
            self._learn_arm(beam.best)
        beam.age(self._t)

    def _prepare(self, seen: Evidence, best: Belief) -> None:
        assert self._seating
        seen.chair_costs = self._seating.chair_costs(seen.arm)
        self._reminders.note(seen, best)
        if seen.top and (not seen.last_look or seen.place not in self._seating.poses):
            self._seating.poses[seen.place] = seen.top.pose

    def _learn_arm(self, best: Belief) -> None:
        step: Step | None = best.history
        for _ in range(ARM_LESSON_DEPTH):
            step = step and step.parent
        if self._seating and step and step.depth > self._arm_lesson:
            self._arm_lesson = step.depth
            if step.arm and isinstance(step.entry, Move):
                self._seating.learn_arm(best.chairs[step.entry.seat - 1], step.arm)

    def _speak(self, beam: Beam, t: float) -> None:
        best, ledger = beam.best, self._ledger
        reports = list(self._calls.review(t, beam, self._inbox))
        wait = (
            0.0 if reports else WRITE_BY_S if best.in_play(self._inbox.touched) else WRITE_AFTER_S
        )
        ledger.follow(t, best, t - wait)
        if ledger.has_begun and not (best.standing or best.table.winners or self._calls.is_open):
            reports += self._reminders.review(t, best)
        for report in reports:
            ledger.begin(t, best)
            ledger.add(t, report)
        if ledger.has_begun and self._options.partners and not best.table.partners:
            self._notice(News.NO_PARTNERS)
        self._look_for_winner(beam, t)

    def _look_for_winner(self, beam: Beam, t: float) -> None:
        best = beam.best
        winners = best.table.winners
        if not winners:
            self._won_since = None
            return
        self._won_since = t if self._won_since is None else self._won_since
        assert best.history
        as_counted = sum(best.history.before.stock_left[seat - 1] for seat in winners) == 1
        is_clear = as_counted and beam.lead_over(lambda other: not other.table.winners) >= WIN_LEAD
        if t - self._won_since >= (WIN_AFTER_S if is_clear else EARLY_WIN_AFTER_S):
            self._crown(best)

    def _crown(self, best: Belief) -> None:
        self._ledger.follow(self._t, best, self._t)
        self._ledger.add(self._t, Win(best.table))
        self.is_over = True
