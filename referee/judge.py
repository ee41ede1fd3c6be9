"""The state of the fold: what is believed of a game, and what has been said and written of it."""

from dataclasses import replace
from typing import NamedTuple

from referee import entries
from referee.entries import Correction, Join, LogEntry, Options
from referee.events import Call, Event, News, Notice, Question, Report, Win
from referee.inference.belief import Belief, OpenFoul, Role
from referee.inference.evidence_queue import EvidenceQueue
from referee.inference.hypothesis import Hypothesis
from referee.inference.log import Corrected, Seen
from referee.inference.search import SeatingSearch
from referee.inference.transitions.rewinding import unwaived
from referee.inference.trust import Suspect, Trust
from referee.limits import Limits
from referee.observation import Observation, Sighting, Top
from referee.overruling.withdrawing import Withdrawn, to_withdraw
from referee.problem import Problem
from referee.record.ledger import Ledger
from referee.rules import Entry, Move
from referee.snapshot import PileTop, Snapshot
from referee.takeover.pile_map import PileMap, pile_map_of
from referee.takeover.resuming import Past, Resumed
from referee.takeover.takeover import FIRST_LOOK_S, Takeover
from referee.top_cards import TopCards
from referee.verdicts.calls import GRACE_S, SETTLE_S, Calls
from referee.verdicts.insisting import Insisting
from referee.verdicts.reminders import Reminders
from referee.verdicts.tips import Tips
from referee.verdicts.winning import Winning
from referee.victory import Standing, Victory


class Progress(NamedTuple):
    """How far play has got, in terms that outlast a change of view."""

    last_written: tuple[int, Entry] | None
    disputed: Move | None
    disputed_on: int  # a place
    withdrawn_cards: int  # that still lie on the table

    def has_no_card_since(self, then: "Progress", but_on: int) -> bool:
        """One that is disputed on that place does not count: a correction may be to blame."""
        is_new = self.disputed not in (None, then.disputed) and self.disputed_on != but_on
        return self.last_written == then.last_written and not is_new


class Judge:
    def __init__(self, options: Options, earlier: Past | Join | None) -> None:
        self._options = options
        self._join = earlier if isinstance(earlier, Join) else None
        self._ledger, self._tips = Ledger(), Tips()
        self._t = 0.0
        self._is_paused = False
        self._victory: Victory | None = None
        self._start_looking(earlier if isinstance(earlier, Past) else None)

    def _start_looking(self, past: Past | None) -> None:
        """Everything here knows the piles by their places, and so lasts for one view."""
        self._top_cards, self._queue = TopCards(), EvidenceQueue()
        self._search = SeatingSearch(self._options, self._join)
        self._calls, self._reminders, self._winning = Calls(), Reminders(), Winning()
        self._limits, self._insisting, self._withdrawn = Limits(), Insisting(), Withdrawn()
        self._trust = Trust()
        self._missed: dict[int, Sighting] = {}  # by place, during a pause or after the win
        self._takeover = past and Takeover(past)
        if past and self._takeover:
            self._ledger.carry_on(past.setup, past.entries, past.line_count, self._takeover.belief)

    def step(self, entry: LogEntry) -> list[Event]:
        if self.is_insisted_on:
            self._insisting = Insisting()
        if self.withdrawal_is_belied:
            self._withdrawn = Withdrawn()
        match entry:
            case Observation():
                self._observe(entry)
            case entries.NewView():
                self._take_new_view()
            case entries.Pause():
                self._is_paused = True
            case entries.Resume():
                self._is_paused = False
            case entries.Gap():
                self._expect_unwatched()
            case entries.End():
                self._finish()
            case entries.GiveTips(chairs):
                self._tips.chairs = chairs
            case entries.SpeakUp():
                self._calls.is_quiet = False
            case entries.Rename() | entries.NewMatch():
                self._tell(Notice(News.NOTED))
            case _ if isinstance(entry, Correction):
                self._correct(entry)
        return self._ledger.drain()

    def take_over_from(self, other: "Judge", news: News) -> list[Event]:
        """Goes on with the record of a judge that was told otherwise, and says what differs."""
        self._ledger = other._ledger
        if (belief := self._belief) is None or not self._ledger.has_begun:
            return []
        self._ledger.follow(self._t, belief, self._t)
        call = self._open_call()
        if self.is_over and not (other._belief and other._belief.table == belief.table):
            self._tell(Win(belief.table))
        elif call and (call, self._is_question) != (other._open_call(), other._is_question):
            question = Question.about(call.foul, call.move, belief.table)
            self._tell(question if self._is_question else Call(call.foul, call.move))
        else:
            self._tell(Notice(news))
        return self._ledger.drain()

    @property
    def is_over(self) -> bool:
        return self._victory is not None and self._victory.standing is Standing.ANNOUNCED

    @property
    def suspect(self) -> Suspect | None:
        return self._calls.suspect

    @property
    def is_at_rest(self) -> bool:
        """No work is left half done, so it can be copied."""
        return self._search.is_at_rest

    @property
    def is_insisted_on(self) -> bool:
        """A disputed card has just been lifted and laid again."""
        return self._insisting.is_answered

    @property
    def withdrawal_is_belied(self) -> bool:
        """The table has just played on from cards that Undo withdrew."""
        return self._withdrawn.is_belied

    @property
    def _belief(self) -> Belief | None:
        return self._takeover.belief if self._takeover else self._search.best

    @property
    def _is_looking(self) -> bool:
        return bool(self._takeover or (self._join and not self._ledger.has_begun))

    def to_withdraw(self) -> Entry | None:
        return to_withdraw(self._belief) if self._belief and self._ledger.has_begun else None

    def progress(self) -> Progress:
        foul = self._belief and self._belief.open_foul
        move, place = (foul.move, foul.place) if foul else (None, 0)
        return Progress(self._ledger.last_written(), move, place, len(self._withdrawn.lying))

    def snapshot(self) -> Snapshot | None:
        best, tops = self._belief, self._top_cards.tops
        if best is None or (self._is_looking and not self.is_over):
            return None
        return Snapshot(
            best.table,
            best.chairs,
            {place: PileTop.of(pile, tops.get(place)) for place, pile in best.piles.items()},
            self._ledger.has_begun,
            self._ledger.last_entries(),
            self._open_call(),
            self._is_question,
            self._takeover.pile_map.unsure if self._takeover else best.unsure_stocks,
            self._winning.question.seat if self._winning.question and not self.is_over else 0,
            self._calls.is_quiet,
            best.habits,
        )

    def _pile_map(self) -> PileMap | None:
        if self._takeover:
            return self._takeover.pile_map
        leader = self._search.leader
        if leader is None or leader.beam.best.chairs != self._ledger.chairs:
            return None
        return pile_map_of(leader.beam.best, leader.seating, self._top_cards.tops)

    def past(self) -> Past | None:
        ledger, pile_map = self._ledger, self._pile_map()
        if ledger.setup is None or pile_map is None:
            return None
        return Past(ledger.setup, list(ledger.lines), ledger.line_count, pile_map)

    @property
    def _is_question(self) -> bool:
        return not (self._calls.dispute and self._calls.dispute.is_call)

    def _open_call(self) -> OpenFoul | None:
        dispute, leader = self._calls.dispute, self._search.leader
        believed = leader and leader.beam.disputed.open_foul
        is_open = dispute and believed and dispute.foul.identity == believed.identity
        return dispute.foul if dispute and is_open else None

    def _tell(self, *reports: Report) -> None:
        for report in reports:
            self._ledger.add(self._t, report)

    def _take_new_view(self) -> None:
        if self._ledger.has_begun:
            self._finish()
        if belief := self._search.best:
            self._options = replace(self._options, habits=belief.habits)
        self._start_looking(self.past())
        if self._victory:
            self._victory.watch({})

    def _finish(self) -> None:
        self._search.catch_up()
        if (best := self._search.best) and not self.is_over:
            self._ledger.follow(self._t, best, self._t)
            self._ledger.begin(self._t, best)
            if self._winning.due and best.table.winners:
                self._crown(best)

    def _crown(self, best: Belief) -> None:
        self._ledger.follow(self._t, best, self._t)
        self._tell(Win(best.table))
        self._victory = Victory(best, Standing.ANNOUNCED)

    def _review_the_win(self, victory: Victory, observation: Observation) -> None:
        victory.see(self._t, observation.sightings)
        if self.is_over and self._takeover and not victory.is_in_sight:
            if found := self._takeover.found(observation, self._top_cards.tops):
                self._watch_again(victory, found)
        elif self.is_over and victory.is_undone:
            self._recount(victory.recount)
            victory.standing, self._winning = Standing.DOUBTED, Winning()
            self._tell(Notice(News.WIN_WITHDRAWN))
        elif not self.is_over and (best := self._belief):
            if victory.is_gathered:
                self._restore(victory)
            elif best.table.stock_tops[victory.seat - 1] > 0:
                self._victory = None

    def _watch_again(self, victory: Victory, found: Resumed) -> None:
        victory.watch(found.belief.piles)
        victory.see(self._t, (self._top_cards.latest.get(s.place, s) for s in found.changes))

    def _restore(self, victory: Victory) -> None:
        """The players have ended the game, so the win stands, with the counts that it had."""
        for seat, left in sorted(enumerate(victory.table.stock_left, 1), key=lambda it: -it[1]):
            if self._belief and self._belief.table.stock_left[seat - 1] != left:
                self._recount(entries.SetStock(seat, left))
        if (best := self._belief) and best.table.winners:
            self._calls.drop()
            self._crown(best)
            self._victory, victory.standing = victory, Standing.ANNOUNCED

    def _recount(self, count: entries.SetStock) -> None:
        if self._takeover:
            self._takeover.correct(count)
        else:
            self._tell_the_search(count, {})

    def _observe(self, observation: Observation) -> None:
        if observation.is_new_view:
            self._take_new_view()
        self._t = observation.t
        self._top_cards.note(observation)
        self._limits.count(observation)
        self._trust.doubt = observation.doubt
        if self._victory:
            self._review_the_win(self._victory, observation)
        missed = self._missed | {sighting.place: sighting for sighting in observation.sightings}
        if self.is_over or self._is_paused:
            self._missed = missed
            return
        if self._missed:
            self._expect_unwatched()
            observation, self._missed = observation._replace(sightings=tuple(missed.values())), {}
        self._tell(*self._limits.of_the_view(observation))
        if self._takeover:
            self._look_for_the_piles(self._takeover, observation)
        else:
            self._follow(observation)

    def _expect_unwatched(self) -> None:
        if self._ledger.has_begun and self._search.best:
            self._queue.expect_unwatched(self._t)
            self._trust.doubt_the_turn(self._search.best)

    def _look_for_the_piles(self, takeover: Takeover, observation: Observation) -> None:
        t, top_cards = self._t, self._top_cards
        found = takeover.found(observation, top_cards.tops)
        if found is None:
            if takeover.is_overdue(t):
                self._tell(*self._limits.once(News.OTHER_TABLE))
            return
        best, changes = found.belief._replace(habits=self._options.habits), found.changes
        self._takeover = None
        if self._victory:
            self._watch_again(self._victory, found)
        self._search.take_up(Hypothesis(self._search.log, 0, found.seating, [best]))
        self._missed = {s.place: top_cards.latest.get(s.place, s) for s in changes}
        known = tuple(s for s in top_cards.sightings() if s.place not in self._missed)
        self._queue.sort(Observation(t - FIRST_LOOK_S, known))
        self._trust.doubt_what_stands(best)
        if found.has_moved_on:
            self._trust.doubt_everything(best)
        self._trust.doubt_the_turn(best)  # A discard laid on its twin has changed nothing in view.
        self._tell(Notice(News.TABLE_MOVED_ON if changes else News.TAKEN_UP, best.table.turn))

    def _follow(self, observation: Observation) -> None:
        t, search = self._t, self._search
        search.see([Seen(t, batch) for batch in self._queue.sort(observation)], t)
        if observation.blind or search.is_behind or search.is_changing:
            return
        if search.leader is None:
            self._tell(*self._limits.of_no_stocks(t))
            return
        self._withdrawn.review(search.leader.beam.best, self._top_cards.tops)
        if not self.withdrawal_is_belied:
            self._speak(search.leader, t)

    def _speak(self, leader: Hypothesis, t: float) -> None:
        best, ledger, search, calls = leader.beam.best, self._ledger, self._search, self._calls
        limits = self._limits
        if not ledger.has_begun:
            first_face_t = search.log.first_face_t
            if search.is_busy or first_face_t is None or t - first_face_t < FIRST_LOOK_S:
                return
            if self._join:
                ledger.begin(t, best)
        is_joined = best.is_under_way
        joining = News.JOINED if self._join else News.FOUND_UNDER_WAY
        if is_joined and not limits.has_told(joining):
            self._trust.doubt_the_roles(best)
        self._tell(*limits.of_its_judgement(leader, self._trust, ledger.has_begun))
        believed = leader.beam.disputed.open_foul
        self._insisting.review(t, calls.dispute, believed, self._top_cards.latest)
        if self.is_insisted_on:
            return
        reports: list[Report] = [*calls.review(t, search, self._trust, self._queue.touched)]
        is_hidden = best.in_play(self._queue.touched)
        ledger.follow(t, best, t - (0.0 if reports else SETTLE_S if is_hidden else GRACE_S))
        is_disputed = best.open_foul or calls.dispute or unwaived(best)
        if ledger.has_begun and not (
            is_disputed or best.table.winners or self._trust.is_lost or self._trust.doubt
        ):
            reports += self._reminders.review(t, best, leader.draws)
            reports += self._tips.review(t, best)
        if reports:
            ledger.begin(t, best)
            self._tell(*reports)
        if ledger.has_begun and is_joined:
            self._tell(*limits.once(joining, best.table.turn))
        if ledger.has_begun and self._options.partners and not best.table.partners:
            self._tell(*limits.once(News.NO_PARTNERS))
        self._await_a_winner(best, t)

    def _await_a_winner(self, best: Belief, t: float) -> None:
        was_due = self._winning.due
        match self._winning.review(self._search, t, self._calls):
            case Win():
                self._crown(best)
            case question if question:
                self._tell(question)
        if was_due and not best.table.winners:  # Withdrawn before it was said.
            self._victory = Victory(was_due, Standing.DOUBTED)

    def _correct(self, correction: Correction) -> None:
        was = self._belief
        if self._takeover:
            self._takeover.correct(correction)
        elif self._is_looking:
            raise Problem("still_looking")
        elif was and (self._ledger.has_begun or isinstance(correction, entries.SetCard)):
            self._tell_the_search(correction, dict(self._top_cards.tops))
        else:
            self._name_a_stock(correction)
        self._insisting, best = Insisting(), self._belief
        if not (was and best and self._ledger.has_begun):
            return
        self._ledger.follow(self._t, best, self._t)
        count = correction if isinstance(correction, entries.SetStock) else None
        is_won = best.table.winners and (self.is_over or (count and not count.left))
        if self.is_over or count:  # Whoever counts a stock is playing on.
            self._victory = None
        if not best.table.winners:
            self._winning.due = None  # No move has forestalled it: a person has said otherwise.
        if count:
            self._winning.note_count(best, count.seat)
        if is_won:
            self._crown(best)
        elif isinstance(correction, entries.Undo):
            self._withdrawn.add(was, best, self._top_cards.tops)
            self._calls.drop()
            self._tell(Notice(News.UNDONE))
        else:
            self._withdrawn = Withdrawn()
            self._tell(*self._calls.overrule(best, isinstance(correction, entries.Confirm)))

    def _tell_the_search(self, correction: Correction, tops: dict[int, Top]) -> None:
        assert self._search.best
        stock = self._search.best.stock_places.get(getattr(correction, "seat", 0), 0)
        self._search.correct(Corrected(self._t, correction, stock, tops))

    def _name_a_stock(self, correction: Correction) -> None:
        """Before the first move, this bears on the seating, and so on no one belief."""
        match correction:
            case entries.SetRole(place, Role.STOCK | Role.OTHER as role) if (
                place in self._search.log.candidates
            ):
                self._search.tell(place, role is Role.STOCK)
            case _:
                raise Problem("no_game_yet")
