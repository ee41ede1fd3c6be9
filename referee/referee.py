"""The referee: observations and corrections in, events out. It never looks ahead."""

from referee.events import Event, News, Notice, Report, Win
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Habit, Role
from referee.inference.evidence_queue import EvidenceQueue
from referee.inference.hypothesis import Hypothesis
from referee.inference.log import Seen
from referee.inference.opening import Join, Options
from referee.inference.search import SeatingSearch
from referee.inference.transitions.rewinding import unwaived
from referee.observation import Observation, Sighting, Top
from referee.overruling.corrections import (
    Accept,
    Confirm,
    Correction,
    Redo,
    SetCard,
    SetRole,
    SetStock,
    Undo,
)
from referee.overruling.overrulings import corrected
from referee.overruling.undoing import Undoable, Undoing
from referee.problem import Problem
from referee.record.ledger import Ledger
from referee.snapshot import OpenCall, PileTop, Snapshot
from referee.takeover.pile_map import PileMap, pile_map_of
from referee.takeover.resuming import Past, resumed
from referee.takeover.takeover import FIRST_LOOK_S, HANDS_GONE_S, Takeover
from referee.top_cards import TopCards
from referee.verdicts.calls import GRACE_S, SETTLE_S, Calls
from referee.verdicts.insisting import Insisting
from referee.verdicts.reminders import Reminders
from referee.verdicts.tips import Tips
from referee.verdicts.winning import Winning, play_goes_on

__all__ = ["Options", "Referee"]

NO_STOCKS_NOTICE_S = 20.0
SLOWEST_FRAME_S = 0.27  # a hand stops on a pile for about so long
FRAMES_JUDGED = 20


class Referee:
    def __init__(self, options: Options, earlier: Past | Join | None = None) -> None:
        """With `earlier`, it takes over a game in progress rather than waiting for a deal."""
        self.is_over = self._is_paused = False
        self._options, self._is_joining = options, isinstance(earlier, Join)
        self._top_cards, self._queue, self._ledger = TopCards(), EvidenceQueue(), Ledger()
        self._search = SeatingSearch(options, earlier if isinstance(earlier, Join) else None)
        self._calls, self._reminders, self._winning = Calls(), Reminders(), Winning()
        self._tips, self._insisting = Tips(), Insisting()
        self._undoing = Undoing(self._search)
        self._takeover: Takeover | None = None
        if isinstance(earlier, Past):
            self._takeover, self.is_over = Takeover(earlier), earlier.is_over
            belief = self._takeover.belief
            self._ledger.carry_on(earlier.setup, belief, earlier.entries, earlier.line_count)
        self._t = self._saw_table = 0.0
        self._first_t: float | None = None
        self._slow_frames = 0
        self._won: Belief | None = None  # the winning belief, while its places are still in view
        self._told: set[News] = set()
        self._missed: dict[int, Sighting] = {}  # by place, during a pause or after the win

    def observe(self, observation: Observation) -> list[Event]:
        if observation.hidden:  # A still table is given few frames on purpose.
            change = 1 if observation.t - self._t > SLOWEST_FRAME_S else -1
            self._slow_frames = min(max(0, self._slow_frames + change), FRAMES_JUDGED)
        self._t = t = observation.t
        if self._first_t is None:
            self._first_t = self._saw_table = t
        self._top_cards.note(observation)
        if self.is_over and self._won and play_goes_on(self._won, self._top_cards.tops):
            self.is_over, self._winning = False, Winning()
            self._ledger.add(t, Notice(News.WIN_WITHDRAWN))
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
        if self._insisting.is_answered:
            return self._ledger.drain() + self.correct(Accept())
        return self._ledger.drain()

    def correct(self, correction: Correction) -> list[Event]:
        """Raises a Problem, and changes nothing, if the correction does not fit the table."""
        t, self._insisting = self._t, Insisting()
        undoing, calls, tops = self._undoing, self._calls, self.top_cards()
        called = calls.open.identity if calls.open and calls.has_accused else None
        is_undoing = isinstance(correction, Undo | Redo)
        if self._takeover and self.is_over and isinstance(correction, SetStock):
            return self._recount(self._takeover, correction)
        if not is_undoing and not self._is_following:
            raise Problem("still_looking")
        if isinstance(correction, Undo):
            called = undoing.undo(t, tops, called)
        elif isinstance(correction, Redo):
            called = undoing.redo(called)
        elif self._ledger.has_begun:
            undoing.correct(correction, t, tops, called)
        else:
            self._correct_the_deal(correction)
        best, ledger = self._search.best, self._ledger
        if best is None or not ledger.has_begun:
            return self.acknowledge() if ledger.has_begun else []
        ledger.follow(t, best, t)
        is_told_empty = isinstance(correction, SetStock) and not correction.left
        if best.table.winners and (self.is_over or is_told_empty or isinstance(correction, Redo)):
            self._crown(best)
            return ledger.drain()
        self.is_over = False
        if is_undoing:
            news = News.UNDONE if isinstance(correction, Undo) else News.NOTED
            reports = [*calls.reconsider(best, called)] or [Notice(news)]
        else:
            reports = [*calls.overrule(best, isinstance(correction, Confirm))]
        for report in reports:
            ledger.add(t, report)
        return ledger.drain()

    def acknowledge(self, news: News = News.NOTED) -> list[Event]:
        """A line in the record for a change that the rules know nothing of."""
        self._ledger.add(self._t, Notice(news))
        return self._ledger.drain()

    def to_undo(self) -> Undoable | None:
        return self._undoing.to_undo()

    def to_redo(self) -> Undoable | None:
        return self._undoing.to_redo()

    def finish(self) -> list[Event]:
        """The source has ended: writes what was still being weighed."""
        self._search.catch_up()
        if (best := self._search.best) and not self.is_over:
            self._ledger.follow(self._t, best, self._t)
            self._ledger.begin(self._t, best)
            if self._winning.since is not None and best.table.winners:
                self._crown(best)
        return self._ledger.drain()

    def set_paused(self, is_paused: bool) -> None:
        """While paused it judges nothing, and it catches up with the table afterwards."""
        self._is_paused = is_paused

    def give_tips_to(self, chairs: tuple[int, ...]) -> None:
        self._tips.chairs = chairs

    def forget_view(self) -> None:
        """Vision has started again, so the places that it reported no longer exist."""
        self._top_cards, self._won = TopCards(), None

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
        best, calls = self._search.best, self._calls
        if self._takeover and self.is_over:
            best = self._takeover.belief
        elif best is None or not self._is_following:
            return None
        is_open = calls.open and best.open_foul and calls.open.identity == best.open_foul.identity
        return Snapshot(
            best.table,
            best.chairs,
            {place: PileTop.of(pile) for place, pile in best.piles.items()},
            self._ledger.has_begun,
            self._ledger.last_entries(),
            OpenCall.of(calls.open) if calls.open and is_open else None,
            not calls.has_accused,
            best.unsure_stocks,
        )

    def pile_map(self) -> PileMap | None:
        leader = self._search.leader
        if leader is None or leader.beam.best.chairs != self._ledger.chairs:
            return None
        return pile_map_of(leader.beam.best, leader.seating, self._top_cards.tops)

    @property
    def _is_following(self) -> bool:
        return not (self._takeover or (self._is_joining and not self._ledger.has_begun))

    def _recount(self, takeover: Takeover, correction: SetStock) -> list[Event]:
        """A game that is over is scored without its piles, which may have been cleared away."""
        [takeover.belief] = corrected(takeover.belief, correction, self._t)
        self._ledger.follow(self._t, takeover.belief, self._t)
        self.is_over = bool(takeover.belief.table.winners)
        self._ledger.add(
            self._t, Win(takeover.belief.table) if self.is_over else Notice(News.NOTED)
        )
        return self._ledger.drain()

    def _correct_the_deal(self, correction: Correction) -> None:
        """All that can be wrong before the first move is a card, or what counts as a stock."""
        match correction:
            case SetCard() if self._search.best:
                self._undoing.correct(correction, self._t, self.top_cards())
            case SetRole(place, Role.STOCK | Role.OTHER) if place in self._search.log.candidates:
                self._undoing.name_a_stock(correction, self._t)
            case _:
                raise Problem("no_game_yet")

    def _with_what_was_missed(self, observation: Observation) -> Observation:
        missed, self._missed = self._missed, {}
        if not missed:
            return observation
        if self._ledger.has_begun and self._search.best:
            self._queue.expect_unwatched(self._t)
            self._calls.doubt_the_turn(self._search.best)
        missed |= {sighting.place: sighting for sighting in observation.sightings}
        return observation._replace(sightings=tuple(missed.values()))

    def _notice(self, news: News, seat: int = 0) -> None:
        if news not in self._told:
            self._told.add(news)
            self._ledger.add(self._t, Notice(news, seat))

    def _mind_the_view(self, observation: Observation) -> None:
        if not observation.blind:
            self._saw_table = self._t
            if News.CANNOT_SEE in self._told:
                self._told.remove(News.CANNOT_SEE)
                self._ledger.add(self._t, Notice(News.CAN_SEE))
        elif self._t - self._saw_table >= HANDS_GONE_S:
            self._notice(News.CANNOT_SEE)

    def _mind_its_limits(self, leader: Hypothesis) -> None:
        """It accuses nobody while it has too few frames, or while nothing explains the table."""
        calls = self._calls
        calls.has_few_frames = self._slow_frames > FRAMES_JUDGED / 2
        if calls.has_few_frames and self._ledger.has_begun:
            self._notice(News.FEW_FRAMES)
        if leader.surprise >= costs.LOST and self._ledger.has_begun:
            calls.is_lost = True
            self._notice(News.LOST)
        elif calls.is_lost and not leader.surprise:
            calls.is_lost = False
            self._notice(News.FOUND_AGAIN, leader.beam.best.table.turn)

    def _take_over(self, takeover: Takeover, observation: Observation) -> None:
        t, top_cards = self._t, self._top_cards
        found = takeover.found(observation, top_cards.tops)
        if found is None:
            if takeover.is_overdue(t):
                self._notice(News.OTHER_TABLE)
            return
        seating, best, changes = found
        self._takeover = None
        self._search.take_up(Hypothesis(self._search.log, 0, seating, [best]))
        self._missed = {s.place: top_cards.latest.get(s.place, s) for s in changes}
        known = tuple(s for s in top_cards.sightings() if s.place not in self._missed)
        self._queue.sort(Observation(t - FIRST_LOOK_S, known))
        self._calls.doubt_what_stands(best)
        if any(sighting.top is None or sighting.top.face != BACK for sighting in changes):
            self._calls.doubt_everything(best)
        self._calls.doubt_the_turn(best)  # A discard laid on its twin has changed nothing in view.
        self._ledger.add(
            t, Notice(News.TABLE_MOVED_ON if changes else News.TAKEN_UP, best.table.turn)
        )

    def _follow(self, observation: Observation) -> None:
        t, search = self._t, self._search
        search.see([Seen(t, batch) for batch in self._queue.sort(observation)], t)
        if observation.blind or search.is_behind or search.is_changing:
            return
        if search.leader:
            self._speak(search.leader, t)
        elif t - (self._first_t or 0) >= NO_STOCKS_NOTICE_S:
            self._notice(News.NO_STOCKS)

    def _speak(self, leader: Hypothesis, t: float) -> None:
        best, ledger, search, calls = leader.beam.best, self._ledger, self._search, self._calls
        if not ledger.has_begun:
            first_face_t = search.log.first_face_t
            if search.is_busy or first_face_t is None or t - first_face_t < FIRST_LOOK_S:
                return
            if self._is_joining:
                ledger.begin(t, best)
        is_joined = Habit.UNDER_WAY in best.habits
        if is_joined and self._told.isdisjoint((News.JOINED, News.FOUND_UNDER_WAY)):
            calls.doubt_the_roles(best)
        self._mind_its_limits(leader)
        self._insisting.review(t, calls.open, best.open_foul, self._top_cards.latest)
        if self._insisting.is_answered:
            return
        reports: list[Report] = [*calls.review(t, search, self._queue.touched)]
        is_hidden = best.in_play(self._queue.touched)
        ledger.follow(t, best, t - (0.0 if reports else SETTLE_S if is_hidden else GRACE_S))
        is_disputed = best.open_foul or calls.open or unwaived(best)
        if ledger.has_begun and not (is_disputed or best.table.winners):
            reports += [] if calls.is_lost else self._reminders.review(t, best, leader.drawn)
            reports += [] if calls.is_lost else self._tips.review(t, best)
        for report in reports:
            ledger.begin(t, best)
            ledger.add(t, report)
        if ledger.has_begun and is_joined:
            self._notice(News.JOINED if self._is_joining else News.FOUND_UNDER_WAY, best.table.turn)
        if ledger.has_begun and self._options.partners and not best.table.partners:
            self._notice(News.NO_PARTNERS)
        match self._winning.review(search, t):
            case Win():
                self._crown(best)
            case question if question:
                ledger.add(t, question)

    def _crown(self, best: Belief) -> None:
        self._ledger.follow(self._t, best, self._t)
        self._ledger.add(self._t, Win(best.table))
        self._won = best if self._won or not self.is_over else None
        self.is_over = True
