"""Carries corrections out under one seating, and sees that they hold."""

from collections.abc import Mapping, Sequence
from math import inf, nextafter

from msgspec.structs import replace

from referee import entries as told
from referee.inference import costs
from referee.inference.belief import Belief, Waived
from referee.inference.log import Corrected
from referee.inference.transitions.rewinding import last_step
from referee.observation import Top
from referee.overruling import amending, retrial
from referee.overruling.withdrawing import last_place, withdrawn
from referee.problem import Problem


def given(beliefs: Sequence[Belief], entry: Corrected) -> list[Belief]:
    """A person's word is evidence: it settles what it says, and leaves other doubts open.

    Raises a Problem if it fits no belief.
    """
    kept, problems = list[Belief](), list[Problem]()
    for belief in (each for each in beliefs if _is_what_was_meant(each, entry, beliefs[0])):
        try:
            kept += _given(belief, entry)
        except Problem as problem:
            problems.append(problem)
    if not kept:
        raise problems[0] if problems else Problem("nothing_to_overrule")
    return kept


def _is_what_was_meant(belief: Belief, entry: Corrected, best: Belief) -> bool:
    if isinstance(entry.correction, told.Undo):
        return last_place(belief) == last_place(best)
    if belief.stood and belief.stood.place == entry.disputed != belief.foul_place():
        return False  # Nobody has played on from a card that is still being settled.
    if isinstance(entry.correction, told.Confirm):
        return belief.foul_place() == entry.disputed != 0
    if isinstance(entry.correction, told.Accept) and not entry.disputed:
        return False
    if entry.vouched_for not in belief.stock_places.values():
        return True  # To say that a card was fine makes no player of a pile that is no stock.
    laid = belief.open_foul.move if belief.open_foul else next(belief.moves(), None)
    return laid is not None and belief.stock_places.get(laid.seat) == entry.vouched_for


def _given(belief: Belief, entry: Corrected) -> list[Belief]:
    correction = entry.correction
    if isinstance(correction, told.SetRole | told.SetStock | told.SetTurn) and entry.stock:
        pile = belief.piles.get(entry.stock)
        if pile is None or not pile.seat:
            raise Problem("no_such_player")
        correction = replace(correction, seat=pile.seat)
    if entry.vouched_for or isinstance(correction, told.Accept | told.Confirm):
        is_innocent = belief.foul_place() != entry.disputed
        return [belief] if is_innocent else corrected(belief, correction, entry.t)
    (after,) = corrected(belief, correction, entry.t)
    had_it_right = (after.surface(), after.table) == (belief.surface(), belief.table)
    return [after._replace(cost=belief.cost + costs.CORRECTED * (not had_it_right))]


def corrected(belief: Belief, correction: told.Correction, t: float) -> list[Belief]:
    if getattr(correction, "seat", 0) > belief.table.players:
        raise Problem("no_such_player")
    # Ahead of any move that it makes legal, so that it stays if that move is taken back.
    said = nextafter(t, -inf)
    match correction:
        case told.Accept() | told.Confirm() if belief.open_foul is None:
            raise Problem("nothing_to_overrule")
        case told.Accept():
            return [_remembering(belief, after) for after in retrial.accepted(belief, t)]
        case told.Undo():
            return [withdrawn(belief, t)]
        case told.SetCard(place, card):
            belief = amending.with_card(belief, place, card, said)
        case told.SetNeed(place, need):
            belief = amending.with_need(belief, place, need, said)
        case told.SetRole(place, role, seat):
            belief = amending.with_role(belief, place, role, seat, said)
        case told.SetStock(seat, left):
            belief = amending.with_stock_left(belief, seat, left, said)
        case told.SetTurn(seat):
            belief = amending.with_turn(belief, seat, said)
    return [retrial.rejudged(belief, t)]


def settled_looks(before: Belief, after: Belief, tops: Mapping[int, Top]) -> dict[int, int]:
    """By place, the cards that a person has spoken of. They are not read again until they move."""
    return {p: top.look for p, top in tops.items() if after.piles.get(p) != before.piles.get(p)}


def _remembering(fouled: Belief, after: Belief) -> Belief:
    """The card may be taken back all the same, as the voice has asked."""
    places = tuple(place for place, pile in fouled.piles.items() if after.piles[place] != pile)
    return after._replace(waived=Waived(fouled._replace(waived=None), last_step(after), places))
