"""Finds who is playing: seatings compete by what the whole log costs under each.

The leader follows the log as it grows. Its rivals differ from it by one stock, and are replayed
only while they could still overtake it, a slice at each frame.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations, islice

from referee import rules
from referee.inference import costs
from referee.inference.beam import NARROW_WIDTH, WIDTH
from referee.inference.belief import BACK, Belief
from referee.inference.hypothesis import Hypothesis
from referee.inference.log import Candidate, Corrected, Log, Seen, Start
from referee.inference.opening import Join, Opening, Options, likeliest_draw_pile
from referee.rules import Move

# Work is counted, not timed, so that a game replays exactly. A unit is one belief extended.
WORK_A_FRAME = 200
# What rivals earn from a changed pile and from a sign of a stock, and how much they can save up.
WORK_A_CHANGE, WORK_A_CLUE, WORK_SAVED = 12, 600, 8000
CLOSE_RIVALS, CLOSE = 3, 4.5  # so many, within so many nats, are kept up to date in any case
MAX_RIVALS = 40
SETTLED_ENTRIES = 600  # longer than most games; keeping the log beyond it would only fill memory
HOPED_SAVING = 0.1  # of what the leader has paid since a rival was last replayed
OVERTAKE = 0.3  # nats, so that two seatings that fit alike do not take turns in the record

Stocks = tuple[Candidate, ...]


class _Rival:
    """Its beliefs are not built until it is worth replaying."""

    def __init__(self, key: Hashable, opening: Opening) -> None:
        self.key, self.opening = key, opening
        self.stocks = frozenset(stock.place for stock in opening.stocks)
        self.places = opening.start.position, self.stocks
        self.hypothesis: Hypothesis | None = None


class SeatingSearch:
    def __init__(self, options: Options, join: Join | None = None) -> None:
        self.log = Log()
        self.leader: Hypothesis | None = None
        self.is_busy = False  # a seating that could overtake the leader is still being replayed
        self._options, self._join = options, join
        self._players = len(join.stock_left) if join else options.players
        self._lead: _Rival | None = None
        self._rivals: dict[Hashable, _Rival] = {}
        self._openings: dict[Hashable, Opening] = {}
        self._proposing: Iterator[int] | None = None
        self._proposed_for: Hashable = None
        self._in_play = frozenset[int]()
        self._credit: float = WORK_A_CLUE

    def take_up(self, saved: Hypothesis) -> None:
        """A saved game's seating has been weighed already, so it has no rival."""
        self.leader = saved

    def see(self, entries: Sequence[Seen], t: float) -> None:
        for entry in entries:
            clues = self._clues()
            self.log.append(entry)
            self._credit += WORK_A_CLUE * (self._clues() > clues)
            trouble = self.leader.surprise if self.leader else 0
            earned = WORK_A_CHANGE * (1 + trouble) * entry.batch[0].is_news
            self._credit = min(WORK_SAVED, self._credit + earned)
        while self.leader and not self.leader.is_up_to_date:
            self.leader.step()
        if self.leader and self.leader.beam.best.depth > SETTLED_ENTRIES:
            self._lead, self._rivals, self._openings, self.is_busy = None, {}, {}, False
            self.log.forget()
        if (entries or self.is_busy) and (self._lead or not self.leader):
            self._search()
        for hypothesis in self._believed():
            hypothesis.beam.age(t)

    def correct(self, entry: Corrected) -> None:
        """Raises a Problem, and changes nothing, if the correction does not fit the leader."""
        assert self.leader
        self.leader.correct(entry)
        self.log.append(entry)
        self.is_busy = self._lead is not None

    def tell(self, place: int, is_stock: bool) -> None:
        """Before the first move, a person says whether a pile is a stock."""
        self.log.tell(place, is_stock)
        self.leader = self._lead = self._proposing = None
        self._rivals, self._openings, self._credit = {}, {}, self._credit + WORK_A_CLUE
        self._search()

    def lead_over(self, is_rival: Callable[[Belief], bool]) -> float:
        """How far the best belief is ahead of every such one, under any seating."""
        assert self.leader
        behind = (each.total + each.beam.lead_over(is_rival) for each in self._believed())
        return min(behind) - self.leader.total

    def _clues(self) -> int:
        """How many piles have given a sign of being a stock."""
        unseated = self.log.turned_up - (self._lead.stocks if self._lead else set())
        return len(self.log.start.found) + len(unseated)

    def _believed(self) -> Iterator[Hypothesis]:
        yield from [self.leader] if self.leader else []
        for rival in self._rivals.values():
            if rival is not self._lead and rival.hypothesis and rival.hypothesis.is_up_to_date:
                yield rival.hypothesis

    def _search(self) -> None:
        work = 0
        self.is_busy = True
        while work < WORK_A_FRAME:
            if self._proposing is None and self._proposed_for != (self.log.revision, self._lead):
                self._proposing = self._propose()
                self._proposed_for = self.log.revision, self._lead
            if self._proposing:
                done = next(self._proposing, None)
                self._proposing = self._proposing if done else None
                work += done or 0
            elif (self._credit > 0 or not self.leader) and (rival := self._most_promising()):
                done = self._advance(rival)
                work, self._credit = work + done, self._credit - done
            elif not self._promote():
                self.is_busy = False
                return

    def _deficit(self, rival: _Rival) -> float:
        """How far behind the leader it is expected to be, once it is up to date."""
        opening, hypothesis, lead, leader = rival.opening, rival.hypothesis, self._lead, self.leader
        if not (lead and leader):
            return opening.estimate
        if hypothesis:
            position = hypothesis.position
            behind = hypothesis.total_at(position) - leader.total_at(position)
            if hypothesis.is_up_to_date:
                return behind
        else:
            position = max(opening.start.position, *(stock.came for stock in opening.stocks))
            dealt = max([opening.start.position, *(pile.came + 1 for pile in opening.start.found)])
            behind = opening.estimate - max(lead.opening.estimate, leader.total_at(dealt))
        # What only a stock does is known from the log, before the replay has come to it.
        signs = len(rival.stocks & self.log.turned_up) - len(lead.stocks & self.log.turned_up)
        if rival.stocks == self._in_play and leader.surprise > costs.USUAL_CHANGE:
            signs += len(lead.stocks - rival.stocks)
        saving = min(CLOSE, HOPED_SAVING * (leader.total - leader.total_at(position)))
        return behind + 2 * costs.TURNED_UP * signs - saving

    @property
    def _lead_start(self) -> int:
        return self._lead.opening.start.position if self._lead else 0

    def _most_promising(self) -> _Rival | None:
        """The worse the leader has been doing, the further behind a rival may be and yet win."""
        rivals = sorted(
            (r for r in self._rivals.values() if r is not self._lead), key=self._deficit
        )
        for rank, rival in enumerate(rivals if self.leader else rivals[:1]):
            reach = self.leader.surprise if self.leader else math.inf
            if self._deficit(rival) >= reach + CLOSE * (rank < CLOSE_RIVALS):
                return None
            if not (rival.hypothesis and rival.hypothesis.is_up_to_date):
                return rival
        return None

    def _advance(self, rival: _Rival) -> int:
        if rival.hypothesis:
            return rival.hypothesis.step()
        opening = rival.opening
        beliefs = opening.beliefs(self._options)
        start = opening.start.position
        rival.hypothesis = Hypothesis(
            self.log, start, opening.new_seating(), beliefs, opening.prior, opening.stocks
        )
        rival.hypothesis.beam.width = NARROW_WIDTH
        return len(beliefs)

    def _promote(self) -> bool:
        best, limit = None, self.leader.total if self.leader else math.inf
        for rival in self._rivals.values():
            if rival.hypothesis and rival.hypothesis.is_up_to_date and rival is not self._lead:
                # The leader's own stocks, with more known about them, need not do better.
                is_update = self._lead is not None and rival.places == self._lead.places
                cost = rival.hypothesis.total + (-OVERTAKE if is_update else OVERTAKE)
                if cost < limit:
                    best, limit = rival, cost
        if best:
            if self.leader:
                self.leader.beam.width = NARROW_WIDTH
            self._lead, self.leader = best, best.hypothesis
            assert self.leader
            self.leader.beam.width = WIDTH
        return best is not None

    def _propose(self) -> Iterator[int]:
        """Adds the leader's neighbours, and the seating that looks best since the latest start."""
        log = self.log
        if all(seen.card in (None, BACK) for seen in log.latest.values()):
            return
        if self._lead:
            opening = self._lead.opening
            stocks = tuple(map(self._as_now_known, opening.stocks))
            self._in_play = self._stocks_in_play()
            in_play = tuple(stock for stock in stocks if stock.place in self._in_play)
            for neighbour in [stocks, in_play, *self._neighbours(stocks)]:
                yield from self._enter(opening.start, neighbour)
        if not (self._lead and self._lead_start == log.start.position and self._is_playing()):
            yield from self._climb(log.start)
        kept = sorted(self._rivals.items(), key=lambda each: self._deficit(each[1]))[:MAX_RIVALS]
        self._rivals = dict(kept)

    def _stocks_in_play(self) -> frozenset[int]:
        """Those whose players have moved lately. The others may be no players at all."""
        assert self.leader
        best = self.leader.beam.best
        lately = (step.entry for step in islice(best.steps(), MAX_RIVALS))
        seats = {entry.seat for entry in lately if isinstance(entry, Move)}
        return frozenset(self.leader.seating.chairs[best.chairs[seat - 1]].place for seat in seats)

    def _is_playing(self) -> bool:
        return bool(self.leader and self.leader.beam.best.history and not self.leader.surprise)

    def _as_now_known(self, stock: Candidate) -> Candidate:
        now = self.log.candidates.get(stock.place, stock)
        return now if now.came == stock.came or not stock.is_face_up else stock

    def _neighbours(self, stocks: Stocks) -> Iterator[Stocks]:
        places = {stock.place for stock in stocks}
        others = [each for each in self.log.candidates.values() if each.place not in places]
        fewer = list(combinations(stocks, len(stocks) - 1))
        yield from fewer if len(stocks) > rules.MIN_PLAYERS else []
        for other in others:
            yield from [(*stocks, other)] if len(stocks) < rules.MAX_PLAYERS else []
            if other.cost < 2 * costs.STOCK_BROUGHT or other.place in self.log.turned_up:
                yield from ((*rest, other) for rest in fewer)

    def _climb(self, start: Start) -> Iterator[int]:
        """Changes one stock at a time, for as long as that makes the opening look better."""
        piles = sorted(self.log.candidates.values(), key=lambda pile: pile.cost)
        stocks, least = tuple(piles[: rules.MIN_PLAYERS]), math.inf
        while len(stocks) >= rules.MIN_PLAYERS:
            best = stocks
            for neighbour in [stocks, *self._neighbours(stocks)]:
                _, opening, work = self._opening(start, neighbour)
                miscount = abs(len(neighbour) - (self._players or len(neighbour)))
                if (cost := opening.estimate + 2 * costs.CONTRADICTED * miscount) < least:
                    best, least = neighbour, cost
                yield from [work] if work else []
            if best is stocks:
                yield from self._enter(start, stocks)
                return
            stocks = best

    def _opening(self, start: Start, stocks: Stocks) -> tuple[Hashable, Opening, int]:
        draw_pile = likeliest_draw_pile(self.log, stocks)
        key = start.position, frozenset(stocks), draw_pile and draw_pile.place
        if opening := self._openings.get((key, len(start.found))):
            return key, opening, 0
        if len(self._openings) > MAX_RIVALS**2:
            self._openings.clear()
        opening = Opening(self.log, start, stocks, draw_pile, self._join)
        self._openings[key, len(start.found)] = opening
        return key, opening, 1 + len(start.found) * len(stocks) // 16

    def _enter(self, start: Start, stocks: Stocks) -> Iterator[int]:
        """It takes the place of a rival with the same stocks that was built on less."""
        if self._players not in (None, len(stocks)) or len(stocks) < rules.MIN_PLAYERS:
            return
        key, opening, work = self._opening(start, stocks)
        yield from [work] if work else []
        if self._lead and self._lead.key == key:
            self._lead.opening = opening
            return
        rival = _Rival(key, opening)
        known = self._rivals.get(rival.places)
        if known and known.key == key:
            known.opening = opening
        else:
            self._rivals[rival.places] = rival
