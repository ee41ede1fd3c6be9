"""The state of the fold: what is believed of a game, and what has been said and written of it."""

from dataclasses import replace
from typing import NamedTuple

from referee import entries
from referee.entries import Correction, Join, LogEntry, Options
from referee.events import Event, News, Notice, Report, Win
from referee.inference.belief import Belief
from referee.inference.trust import Suspect
from referee.observation import Observation
from referee.overruling.withdrawing import Withdrawn, to_withdraw
from referee.record.ledger import Ledger
from referee.rules import Entry, Move
from referee.snapshot import Snapshot
from referee.takeover.resuming import Past, Resumed
from referee.verdicts.insisting import Insisting
from referee.verdicts.tips import Tips
from referee.verdicts.winning import Winning
from referee.victory import Standing, Victory
from referee.view import View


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
    """Keeps what outlasts a change of view: the record, a pause, and the win."""

    def __init__(self, options: Options, earlier: Past | Join | None) -> None:
        self._options, self._tips = options, Tips()
        self._join = earlier if isinstance(earlier, Join) else None
        self._t, self._is_paused = 0.0, False
        self._victory: Victory | None = None
        self._start_looking(earlier if isinstance(earlier, Past) else None, Ledger())

    def _start_looking(self, past: Past | None, ledger: Ledger) -> None:
        self._view = View(self._options, self._join, past, ledger, self._tips)
        self._winning = Winning()

    def step(self, entry: LogEntry) -> list[Event]:
        if self.is_insisted_on:
            self._view.insisting = Insisting()
        if self.withdrawal_is_belied:
            self._view.withdrawn = Withdrawn()
        match entry:
            case Observation():
                self._observe(entry)
            case entries.NewView():
                self._take_new_view()
            case entries.Pause() | entries.Resume():
                self._is_paused = isinstance(entry, entries.Pause)
            case entries.Gap():
                self._view.expect_unwatched(self._t)
            case entries.End():
                self._finish()
            case entries.GiveTips(chairs):
                self._tips.chairs = chairs
            case entries.SpeakUp():
                self._view.calls.is_quiet = False
            case entries.Rename() | entries.NewMatch():
                self._tell(Notice(News.NOTED))
            case _ if isinstance(entry, Correction):
                self._correct(entry)
        return self._ledger.drain()

    def take_over_from(self, other: "Judge", news: News) -> list[Event]:
        """Goes on with the record of a judge that was told otherwise, and says what differs."""
        view, old = self._view, other._view
        view.ledger = old.ledger
        if (belief := view.belief) is None or not self._ledger.has_begun:
            return []
        self._ledger.follow(self._t, belief, self._t)
        call = view.open_call()
        if self.is_over and not (old.belief and old.belief.table == belief.table):
            self._tell(Win(belief.table))
        elif call and call != old.open_call():
            self._tell(call.report)
        else:
            self._tell(Notice(news))
        return self._ledger.drain()

    @property
    def is_over(self) -> bool:
        return self._victory is not None and self._victory.standing is Standing.ANNOUNCED

    @property
    def suspect(self) -> Suspect | None:
        return self._view.calls.suspect

    @property
    def is_at_rest(self) -> bool:
        """No work is left half done, so it can be copied."""
        return self._view.search.is_at_rest

    @property
    def is_insisted_on(self) -> bool:
        """A disputed card has just been lifted and laid again."""
        return self._view.insisting.is_answered

    @property
    def withdrawal_is_belied(self) -> bool:
        """The table has just played on from cards that Undo withdrew."""
        return self._view.withdrawn.is_belied

    @property
    def _ledger(self) -> Ledger:
        return self._view.ledger

    def to_withdraw(self) -> Entry | None:
        best = self._view.belief
        return to_withdraw(best) if best and self._ledger.has_begun else None

    def progress(self) -> Progress:
        foul = self._view.belief and self._view.belief.open_foul
        move, place = (foul.move, foul.place) if foul else (None, 0)
        return Progress(self._ledger.last_written(), move, place, len(self._view.withdrawn.lying))

    def snapshot(self) -> Snapshot | None:
        best, question = self._view.belief, self._winning.question
        if best is None or (self._view.is_looking and not self.is_over):
            return None
        return self._view.snapshot(best, question.seat if question and not self.is_over else 0)

    def past(self) -> Past | None:
        ledger, pile_map = self._ledger, self._view.pile_map()
        if ledger.setup is None or pile_map is None:
            return None
        return Past(ledger.setup, list(ledger.lines), ledger.line_count, pile_map)

    def _tell(self, report: Report) -> None:
        self._ledger.add(self._t, report)

    def _observe(self, observation: Observation) -> None:
        if observation.is_new_view:
            self._take_new_view()
        self._t, view = observation.t, self._view
        view.note(observation)
        if self._victory:
            self._review_the_win(self._victory, observation)
        if self.is_over or self._is_paused:
            view.put_off(observation)
            return
        observation = view.caught_up(observation)
        if view.takeover:
            found = view.look_for_the_piles(view.takeover, observation)
            if found and self._victory:
                self._watch_again(self._victory, found)
        elif best := view.follow(observation):
            self._await_a_winner(best)

    def _take_new_view(self) -> None:
        if self._ledger.has_begun:
            self._finish()
        if belief := self._view.search.best:
            self._options = replace(self._options, habits=belief.habits)
        self._start_looking(self.past(), self._ledger)
        if self._victory:
            self._victory.watch({})

    def _finish(self) -> None:
        self._view.search.catch_up()
        if (best := self._view.search.best) and not self.is_over:
            self._ledger.follow(self._t, best, self._t)
            self._ledger.begin(self._t, best)
            if self._winning.due and best.table.winners:
                self._crown(best)

    def _correct(self, correction: Correction) -> None:
        was = self._view.belief
        self._view.correct(self._t, correction)
        if not (was and (best := self._view.belief) and self._ledger.has_begun):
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
        else:
            self._view.answer(self._t, correction, was, best)

    def _await_a_winner(self, best: Belief) -> None:
        was_due = self._winning.due
        match self._winning.review(self._view.search, self._t, self._view.calls):
            case Win():
                self._crown(best)
            case question if question:
                self._tell(question)
        if was_due and not best.table.winners:  # Withdrawn before it was said.
            self._victory = Victory(was_due, Standing.DOUBTED)

    def _crown(self, best: Belief) -> None:
        self._ledger.follow(self._t, best, self._t)
        self._tell(Win(best.table))
        self._victory = Victory(best, Standing.ANNOUNCED)

    def _review_the_win(self, victory: Victory, observation: Observation) -> None:
        view = self._view
        victory.see(self._t, observation.sightings)
        if self.is_over and view.takeover and not victory.is_in_sight:
            if found := view.takeover.found(observation, view.top_cards.tops):
                self._watch_again(victory, found)
        elif self.is_over and victory.is_undone:
            view.recount(self._t, victory.recount)
            victory.standing, self._winning = Standing.DOUBTED, Winning()
            self._tell(Notice(News.WIN_WITHDRAWN))
        elif not self.is_over and (best := view.belief):
            if victory.is_gathered:
                self._restore(victory)
            elif best.table.stock_tops[victory.seat - 1] > 0:
                self._victory = None

    def _watch_again(self, victory: Victory, found: Resumed) -> None:
        latest = self._view.top_cards.latest
        victory.watch(found.belief.piles)
        victory.see(self._t, (latest.get(seen.place, seen) for seen in found.changes))

    def _restore(self, victory: Victory) -> None:
        """The players have ended the game, so the win stands, with the counts that it had."""
        view = self._view
        for seat, left in sorted(enumerate(victory.table.stock_left, 1), key=lambda it: -it[1]):
            if view.belief and view.belief.table.stock_left[seat - 1] != left:
                view.recount(self._t, entries.SetStock(seat, left))
        if (best := view.belief) and best.table.winners:
            view.calls.drop()
            self._crown(best)
            self._victory, victory.standing = victory, Standing.ANNOUNCED
