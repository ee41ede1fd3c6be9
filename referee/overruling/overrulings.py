"""Carries corrections out, and remembers them so that they hold and can be undone."""

from collections import deque
from collections.abc import Mapping

from referee.inference.belief import Belief, Step
from referee.inference.evidence import Evidence
from referee.observation import Top
from referee.overruling import amending, retrial, undoing
from referee.overruling import corrections as told
from referee.problem import Problem

UNDOABLE = 20


class Overrulings:
    def __init__(self) -> None:
        self._earlier: deque[tuple[Step | None, Belief]] = deque(maxlen=UNDOABLE)
        self._settled_looks: dict[int, int] = {}

    def is_settled(self, seen: Evidence) -> bool:
        """A person has said what this card is, and it has not moved since."""
        return seen.unchanged and self._settled_looks.get(seen.place) == seen.look

    def carry_out(
        self, belief: Belief, correction: told.Correction, tops: Mapping[int, Top], t: float
    ) -> list[Belief]:
        if not isinstance(correction, told.Undo):
            beliefs = _corrected(belief, correction, t)
            if beliefs[0] != belief:
                self._earlier.append((beliefs[0].history, belief))
        elif self._earlier and self._earlier[-1][0] is belief.history:
            earlier = self._earlier.pop()[1]
            beliefs = [
                earlier._replace(open_foul=earlier.open_foul and earlier.open_foul._replace(t=t))
            ]
        else:
            beliefs = [undoing.undone(belief)]
        for place, top in tops.items():
            if beliefs[0].piles.get(place) != belief.piles.get(place):
                self._settled_looks[place] = top.look
        return beliefs


def _corrected(belief: Belief, correction: told.Correction, t: float) -> list[Belief]:
    if getattr(correction, "seat", 0) > belief.table.players:
        raise Problem("no_such_player")
    match correction:
        case told.Accept() | told.Confirm() if belief.open_foul is None:
            raise Problem("nothing_to_overrule")
        case told.Accept():
            return retrial.accepted(belief, t)
        case told.SetCard(place, card):
            belief = amending.with_card(belief, place, card, t)
        case told.SetNeed(place, need):
            belief = amending.with_need(belief, place, need, t)
        case told.SetRole(place, role, seat):
            belief = amending.with_role(belief, place, role, seat, t)
        case told.SetStock(seat, left):
            belief = amending.with_stock_left(belief, seat, left, t)
        case told.SetTurn(seat):
            belief = amending.with_turn(belief, seat, t)
    return [retrial.rejudged(belief, t)]
