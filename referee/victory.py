"""A win holds until somebody makes another move. Gathering the cards up is none: it confirms it."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto

from referee import rules
from referee.entries import SetStock
from referee.inference.belief import BACK, Belief, Pile, Role
from referee.inference.hand import has_reached
from referee.observation import Sighting

PILES_A_TURN = 3  # with more changed than this, the table is being cleared
LEFT_THERE_S = 1.5  # cards that are being gathered do not stay where they are put for so long
TWIN_ODDS = 0.5  # that a card was added, and the pile not just tidied
GATHERING_S = 60.0  # play empties piles too, but not most of them within this time


class Standing(Enum):
    ANNOUNCED = auto()
    DOUBTED = auto()  # play has gone on, but that stock has not been seen since


class Victory:
    def __init__(self, won: Belief, standing: Standing) -> None:
        self.table, self.seat, self.standing = won.table, won.finisher, standing
        left = won.before_the_win.stock_left[self.seat - 1]
        self._was_counted = left <= 1
        # If play goes on, the rest of that stock is in its owner's hand.
        self.recount = SetStock(self.seat, max(1, left - 1))
        self.watch(won.piles)

    def watch(self, piles: Mapping[int, Pile]) -> None:
        """By place, in the present view. With none, it has lost sight of them."""
        self._piles, self._t = piles, 0.0
        self._changed: set[int] = set()  # places
        self._moves: dict[int, float] = {}  # by place: when a card was played there
        self._lying = {p for p, pile in piles.items() if pile.cards and pile.role is not Role.OTHER}
        self._gone: dict[int, float] = {}  # by place: when its face-up cards went
        self._habit: tuple[int, int | None] | None = None  # a place and a face
        self._twins: set[int] = set()  # places where a card now lies on another of its number
        self._has_drawn = False  # somebody has begun a turn, so whatever they lay is a move

    @property
    def is_in_sight(self) -> bool:
        return bool(self._piles)

    @property
    def is_undone(self) -> bool:
        is_left = any(self._t - t >= LEFT_THERE_S for t in self._moves.values())
        return is_left and len(self._changed) <= PILES_A_TURN and not self.is_gathered

    @property
    def is_gathered(self) -> bool:
        return sum(self._t - t < GATHERING_S for t in self._gone.values()) > len(self._lying)

    def see(self, t: float, sightings: Iterable[Sighting]) -> None:
        self._t = t
        for seen in sightings if self.is_in_sight else ():
            pile = self._piles.get(seen.place)
            was = pile.cards[-1].card if pile and pile.cards else None
            face = seen.top and seen.top.face
            is_aside = bool(pile and was and pile.role is Role.OTHER)
            if pile and was and face == was:
                self._note_a_visit(seen, pile)
            is_as_it_was = face == was and seen.place not in self._twins
            if is_as_it_was or is_aside:
                self._changed.discard(seen.place)
            else:
                self._changed.add(seen.place)
            if not is_aside:
                self._count(seen)
            if is_as_it_was or face in (None, BACK):
                self._moves.pop(seen.place, None)
            elif self._is_a_move(seen) and not self._is_from_habit(seen.place, face):
                self._moves.setdefault(seen.place, t)

    def _note_a_visit(self, seen: Sighting, pile: Pile) -> None:
        """To a pile that shows the same face as before."""
        assert seen.top
        if seen.top.look == pile.cards[-1].look or not has_reached(seen.touch):
            return
        if pile.role is Role.OTHER:
            self._has_drawn |= seen.top.face == BACK and not seen.top.at_edge
        elif self._has_drawn and seen.change and seen.change.one_added > TWIN_ODDS:
            self._twins.add(seen.place)

    def _count(self, seen: Sighting) -> None:
        if seen.top is None or seen.top.face == BACK:
            if seen.place in self._lying:
                self._lying.remove(seen.place)
                self._gone[seen.place] = self._t
        elif not seen.top.at_edge:
            self._lying.add(seen.place)
            self._gone.pop(seen.place, None)

    def _is_from_habit(self, place: int, face: int | None) -> bool:
        """After a last card that was counted, the winner may still end the turn with a discard."""
        pile = self._piles.get(place)
        if self._was_counted and pile and (pile.role, pile.seat) == (Role.DISCARD, self.seat):
            self._habit = self._habit or (place, face)
        return self._habit == (place, face)

    def _is_a_move(self, seen: Sighting) -> bool:
        assert seen.top
        if seen.top.at_edge or not has_reached(seen.touch):
            return False
        pile, face = self._piles.get(seen.place), seen.top.face
        if pile is None or not pile.cards:
            # After a last card that was counted, this is a hand of cards being laid down.
            is_a_hand = self._was_counted and not self._has_drawn
            return not is_a_hand and not (pile and pile.role is Role.STOCK)
        if pile.role is Role.BUILD:
            above = face - self.table.build(pile.number)
            return self._has_drawn or face == rules.WILD or 0 < above <= rules.HAND_SIZE
        is_uncovered = len(pile.cards) > 1 and pile.cards[-2].card == face
        return pile.role is Role.DISCARD and not is_uncovered
