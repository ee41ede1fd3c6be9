"""The referee: observations and corrections in, events out. It never looks ahead."""

from dataclasses import dataclass

from referee import rules
from referee.events import Event, News, Notice, Win
from referee.inference.beam import opening_beliefs
from referee.inference.belief import BACK, Belief
from referee.inference.dealing import Dealing
from referee.inference.estimator import Estimator
from referee.inference.evidence import Evidence
from referee.inference.evidence_queue import EvidenceQueue
from referee.observation import Observation, Sighting, Top
from referee.overruling.corrections import Confirm, Correction, Undo
from referee.overruling.overrulings import Overrulings
from referee.problem import Problem
from referee.record.ledger import Ledger
from referee.snapshot import OpenCall, PileTop, Snapshot
from referee.takeover.joining import Join
from referee.takeover.pile_map import PileMap, pile_map_of
from referee.takeover.resuming import Past, resumed
from referee.takeover.takeover import Takeover
from referee.top_cards import TopCards
from referee.verdicts.calls import Calls
from referee.verdicts.winning import Winning

# A move is written once the piles it touched are seen again, and by the second time regardless.
WRITE_AFTER_S, WRITE_BY_S = 0.4, 2.5
BLIND_NOTICE_S = 4.0
NO_STOCKS_NOTICE_S = 20.0
LONG_AGO_S = 10.0  # no card that has lain so long is still being let go


@dataclass(frozen=True)
class Options:
    players: int | None = None
    stock: int | None = None
    partners: bool = False


class Referee:
    def __init__(self, options: Options, earlier: Past | Join | None = None) -> None:
        """With `earlier`, it takes over a game in progress rather than waiting for a deal."""
        self.is_over = self._is_paused = False
        self._top_cards = TopCards()
        self._options = options
        self._dealing, self._queue, self._ledger = (
            Dealing(options.players),
            EvidenceQueue(),
            Ledger(),
        )
        self._calls, self._overrulings, self._winning = Calls(), Overrulings(), Winning()
        self._takeover = earlier and Takeover(earlier, options.stock, options.partners)
        if self._takeover:
            self._takeover.prime(self._ledger)
        self._estimator: Estimator | None = None
        self._t = self._saw_table = 0.0
        self._first_t: float | None = None
        self._told: set[News] = set()
        self._latest: dict[int, Evidence] = {}  # by place, during the deal
        self._missed: dict[int, Sighting] = {}  # likewise, during a pause or after the win

    def observe(self, observation: Observation) -> list[Event]:
        self._t = t = observation.t
        if self._first_t is None:
            self._first_t = self._saw_table = t
        self._top_cards.note(observation)
        if self.is_over or self._is_paused:
            self._saw_table = t
            self._missed |= {sighting.place: sighting for sighting in observation.sightings}
            return []
        observation = self._with_what_was_missed(observation)
        self._mind_the_view(observation)
        if self._takeover:
            self._take_over(self._takeover, observation)
        else:
            self._follow(observation)
        return self._ledger.drain()

    def correct(self, correction: Correction) -> list[Event]:
        """Raises a Problem, and changes nothing, if the correction does not fit the table."""
        estimator, t = self._estimator, self._t
        if self._takeover:
            raise Problem("still_looking")
        if estimator is None or not self._ledger.has_begun:
            self._dealing.correct(correction)
            self._estimator = None
            return []
        was = estimator.beam.best
        estimator.settle_on(self._overrulings.carry_out(was, correction, self._top_cards.tops, t))
        best = estimator.beam.best
        self._ledger.follow(t, best, t)
        if best.table.winners:
            self._crown(best)
            return self._ledger.drain()
        self.is_over = False
        for report in self._calls.overrule(best, isinstance(correction, Confirm | Undo)):
            is_undoing = isinstance(correction, Undo) and report == Notice(News.NOTED)
            self._ledger.add(t, Notice(News.UNDONE) if is_undoing else report)
        return self._ledger.drain()

    def acknowledge(self) -> list[Event]:
        """A line in the record for a change that the rules know nothing of, such as a name."""
        self._ledger.add(self._t, Notice(News.NOTED))
        return self._ledger.drain()

    def finish(self) -> list[Event]:
        """The source has ended: writes what was still being weighed."""
        if self._estimator and not self.is_over:
            best = self._estimator.beam.best
            self._ledger.follow(self._t, best, self._t)
            self._ledger.begin(self._t, best)
            if self._winning.since is not None and best.table.winners:
                self._crown(best)
        return self._ledger.drain()

    def set_paused(self, is_paused: bool) -> None:
        """While paused it judges nothing, and it catches up with the table afterwards."""
        self._is_paused = is_paused

    def forget_view(self) -> None:
        """Vision has started again, so the places that it reported no longer exist."""
        self._top_cards = TopCards()

    def top_cards(self) -> dict[int, Top]:
        """The cards in view by place, whatever they may mean."""
        return dict(self._top_cards.tops)

    def recognises(self, past: Past) -> bool:
        """Whether the cards in view are this saved game's, and too many to be a new deal."""
        tops = self._top_cards.tops
        if sum(top.face != BACK for top in tops.values()) <= past.setup.players:
            return False
        return resumed(past.as_belief(), past.pile_map, tops, whole=False) is not None

    def snapshot(self) -> Snapshot | None:
        if self._estimator is None:
            return None
        best, calls = self._estimator.beam.best, self._calls
        is_open = calls.open and best.open_foul and calls.open.identity == best.open_foul.identity
        return Snapshot(
            best.table,
            best.chairs,
            {place: PileTop.of(pile) for place, pile in best.piles.items()},
            self._ledger.has_begun,
            self._ledger.last_entries(),
            OpenCall.of(calls.open) if calls.open and is_open else None,
            not calls.has_accused,
        )

    def pile_map(self) -> PileMap | None:
        estimator = self._estimator
        if estimator is None or estimator.beam.best.chairs != self._ledger.chairs:
            return None
        return pile_map_of(estimator.beam.best, estimator.seating, self._top_cards.tops)

    def _with_what_was_missed(self, observation: Observation) -> Observation:
        missed, self._missed = self._missed, {}
        if not missed:
            return observation
        if self._ledger.has_begun and self._estimator:
            self._queue.expect_unwatched(self._t)
            self._calls.doubt_the_turn(self._estimator.beam.best)
        missed |= {sighting.place: sighting for sighting in observation.sightings}
        return observation._replace(sightings=tuple(missed.values()))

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

    def _take_over(self, takeover: Takeover, observation: Observation) -> None:
        t = self._t
        initial_state = takeover.initial_state(observation, self._top_cards.tops)
        if initial_state is None:
            if complaint := takeover.complaint(t):
                self._notice(complaint)
            return
        self._takeover, self._estimator = (
            None,
            Estimator(initial_state.seating, initial_state.beliefs),
        )
        best, changed = (
            initial_state.beliefs[0],
            {sighting.place for sighting in initial_state.changes},
        )
        known = tuple(s for s in self._top_cards.sightings() if s.place not in changed)
        self._queue.sort(Observation(t - LONG_AGO_S, known))
        self._missed = {sighting.place: sighting for sighting in initial_state.changes}
        turn = best.table.turn
        news = News.TABLE_MOVED_ON if changed else News.TAKEN_UP
        if not self._ledger.has_begun:
            news = News.JOINED
            self._calls.doubt_the_roles(best)
        self._calls.doubt_what_stands(best)
        self._ledger.begin(t, best, joined=True)
        self._ledger.follow(t, best, t)
        self._ledger.add(t, Notice(news, turn))

    def _follow(self, observation: Observation) -> None:
        has_begun, estimator = self._ledger.has_begun, self._estimator
        batches = self._queue.sort(observation)
        if not has_begun:
            self._dealing.note(observation)
            self._latest |= {seen.place: seen for batch in batches for seen in batch}
        if estimator is None:
            self._deal(observation)
            return
        is_settled = self._overrulings.is_settled
        estimator.take_up([batch for batch in batches if not is_settled(batch[0])], self._t)
        best = estimator.beam.best
        if not has_begun and self._dealing.was_otherwise(best, estimator.seating, self._t):
            self._estimator = None
        elif not observation.blind:
            self._speak(estimator, self._t)

    def _deal(self, observation: Observation) -> None:
        t, dealing = self._t, self._dealing
        seating = None if observation.blind else dealing.seating(t)
        if seating is None:
            if t - (self._first_t or 0) >= NO_STOCKS_NOTICE_S and not observation.blind:
                self._notice(News.NO_STOCKS)
            return
        stock = self._options.stock or rules.usual_stock(len(seating.chairs))
        fresh = dealing.just_come(t)
        settled = {place: laid for place, laid in dealing.showing().items() if place not in fresh}
        beliefs = opening_beliefs(seating, settled, stock, self._options.partners)
        self._estimator = Estimator(seating, beliefs)
        self._estimator.take_up([[self._latest[p]] for p in fresh if p in self._latest], t)

    def _speak(self, estimator: Estimator, t: float) -> None:
        beam, ledger = estimator.beam, self._ledger
        best = beam.best
        reports = list(self._calls.review(t, beam, self._queue))
        wait = (
            0.0 if reports else WRITE_BY_S if best.in_play(self._queue.touched) else WRITE_AFTER_S
        )
        ledger.follow(t, best, t - wait)
        if ledger.has_begun and not (best.open_foul or best.table.winners or self._calls.open):
            reports += estimator.reminders.review(t, best)
        for report in reports:
            ledger.begin(t, best)
            ledger.add(t, report)
        if ledger.has_begun and self._options.partners and not best.table.partners:
            self._notice(News.NO_PARTNERS)
        if self._winning.is_certain(beam, t):
            self._crown(best)

    def _crown(self, best: Belief) -> None:
        self._ledger.follow(self._t, best, self._t)
        self._ledger.add(self._t, Win(best.table))
        self.is_over = True
