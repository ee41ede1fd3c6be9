"""Keeps an append-only record in step with a history that can change."""

from difflib import SequenceMatcher
from itertools import accumulate

from referee import rules
from referee.events import Event, Report, Retract, Setup, Written
from referee.inference.belief import Belief, Step
from referee.rules import Entry, Move, Reveal, Table

ENTRIES_SHOWN = 12


class Ledger:
    def __init__(self) -> None:
        self.chairs: tuple[int, ...] = ()
        self._events: list[Event] = []
        self.line_count = 0
        self.setup: Table | None = None
        self._tip: Step | None = None
        self.lines: list[tuple[int, Entry]] = []
        self._setup_line = 0
        self._first_table: Table | None = None

    @property
    def has_begun(self) -> bool:
        return self.setup is not None

    def add(self, t: float, report: Report, chairs: tuple[int, ...] = ()) -> int:
        self._events.append(Event(t, report, chairs or self.chairs))
        self.line_count += 1
        return self.line_count

    def tell(self, t: float, *reports: Report) -> None:
        for report in reports:
            self.add(t, report)

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def begin(self, t: float, belief: Belief) -> None:
        if self.setup is None:
            self._rewrite(t, belief, None)

    def carry_on(
        self, setup: Table, lines: list[tuple[int, Entry]], line_count: int, belief: Belief
    ) -> None:
        """Goes on with a record whose entries are the belief's history."""
        self.setup = self._first_table = setup
        self.chairs, self._tip = belief.chairs, belief.history
        self.lines, self.line_count = list(lines), line_count

    def last_entries(self) -> tuple[Entry, ...]:
        return tuple(entry for _, entry in self.lines[-ENTRIES_SHOWN:])

    def last_written(self) -> tuple[int, Entry] | None:
        """With its place in the order of play. A card that is turned up goes with its move."""
        latest_first = ((at, self.lines[at][1]) for at in reversed(range(len(self.lines))))
        return next((it for it in latest_first if not isinstance(it[1], Reveal)), None)

    def follow(self, t: float, belief: Belief, until: float) -> None:
        """Writes the belief's history as far as the time `until`, repairing what differs."""
        tip = next((s for s in belief.steps() if s.t <= until), None)
        if tip is belief.history is None and self.has_begun and belief.table != self._first_table:
            self._rewrite(t, belief, None)
        elif tip is not self._tip and (tip is belief.history or _depth(tip) >= _depth(self._tip)):
            self._rewrite(t, belief, tip)

    def _rewrite(self, t: float, belief: Belief, tip: Step | None) -> None:
        shared, chairs = _common_ancestor(tip, self._tip), self.chairs
        entries: list[Entry] = []
        step = tip
        while step and step is not shared:
            entries.append(step.entry)
            step = step.parent
        # A first table that the setup could not say has a line, and is no step of the history.
        same = _depth(shared) + (shared is not None and self._first_table != self.setup)
        if shared is None:
            entries += self._open(t, belief)
        start = rules.apply(shared.before, shared.entry) if shared else belief.first_table
        self.lines[same:] = self._repaired(t, self.lines[same:], entries[::-1], chairs, start)
        self._tip = tip

    def _open(self, t: float, belief: Belief) -> list[Entry]:
        """Writes the setup, or replaces it. Returns the first table, if a setup cannot say it."""
        self._first_table, self.chairs = (first := belief.first_table), belief.chairs
        tops = [max(top, rules.UNKNOWN) for top in first.stock_tops]
        left = first.stock_left
        sizes = left if all(left) and not belief.is_under_way else max(left)
        setup = rules.deal(tops, sizes, first.turn, first.partners, first.allowed)
        if setup != self.setup and (self._setup_line or not self.setup):
            line = self.add(t, Setup(setup, belief.is_under_way, self._setup_line))
            self.setup, self._setup_line = setup, self._setup_line or line
        return [] if first == self.setup else [first]

    def _repaired(
        self,
        t: float,
        old: list[tuple[int, Entry]],
        new: list[Entry],
        old_chairs: tuple[int, ...],
        start: Table,
    ) -> list[tuple[int, Entry]]:
        lines, tables = [], list(accumulate(new, rules.apply, initial=start))[1:]
        matcher = SequenceMatcher(None, [entry for _, entry in old], new, autojunk=False)
        for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            stale = old[old_start:old_end]
            if change == "equal":
                lines += stale
                continue
            next_line = old[old_end][0] if old_end < len(old) else 0
            for entry, after in zip(new[new_start:new_end], tables[new_start:], strict=False):
                # Any other stale line is about to be withdrawn, so it can place nothing.
                move = next((each for each in stale if isinstance(each[1], Move)), None)
                if move and isinstance(entry, Move):
                    stale.remove(move)
                    written = Written(entry, replaces=move[0])
                else:
                    written = Written(entry, before=move[0] if move else next_line)
                lines.append((self.add(t, written._replace(after=after)), entry))
            for line, entry in stale:
                self.add(t, Retract(line, entry), old_chairs)
        return lines


def _depth(step: Step | None) -> int:
    return step.depth if step else 0


def _common_ancestor(first: Step | None, second: Step | None) -> Step | None:
    while first and second and first is not second:
        if first.depth >= second.depth:
            first = first.parent
        else:
            second = second.parent
    return first if first is second else None
