"""Takes up a saved game, and finds what has changed on the table since."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import NamedTuple

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Lifted, OpenFoul, Pile, Role, Step
from referee.inference.first_look import cost_as_another_game, faces_in
from referee.inference.seating import Seating
from referee.inference.transitions.rewinding import STEPS_BACK
from referee.observation import Pose, Sighting, Top
from referee.rules import NO_CARD, WILD, Card, Entry, Move, Reveal, Source, Table
from referee.takeover.alignment import Fit, aligned
from referee.takeover.pile_map import MappedPile, PileMap


class Past(NamedTuple):
    """A game's record so far, with its repairs applied."""

    setup: Table
    entries: list[tuple[int, Entry]]  # each with its line
    line_count: int
    pile_map: PileMap

    @property
    def table(self) -> Table:
        table = self.setup
        for _, entry in self.entries:
            table = rules.apply(table, entry)
        return table

    def lies_in(self, tops: Mapping[int, Top]) -> bool:
        """Whether the cards in view are this game's, and too many to be a new deal."""
        if sum(top.face != BACK for top in tops.values()) <= self.setup.players:
            return False
        if self.table.winners:  # Nobody plays on, though hands may have been laid down.
            spots, fit = self.pile_map.spots, aligned(self.pile_map.spots, tops)
            found = sum(bool(spots[index].card) for index in fit.places)
            return self.setup.players < fit.same_cards >= found
        return resumed(self.as_belief(), self.pile_map, tops, whole=False) is not None

    def as_belief(self) -> Belief:
        belief = Belief(0.0, self.setup, self.pile_map.chairs, {})
        for _, entry in self.entries:
            belief = belief.then(entry, -math.inf)
        return belief


class Resumed(NamedTuple):
    seating: Seating
    belief: Belief
    changes: tuple[Sighting, ...]  # where the table is not as the belief holds

    @property
    def has_moved_on(self) -> bool:
        return any(seen.top is None or seen.top.face != BACK for seen in self.changes)


def resumed(
    belief: Belief, pile_map: PileMap, tops: Mapping[int, Top], whole: bool, t: float = 0
) -> Resumed | None:
    """None while another game explains the table better. With `whole`, no pile may be missing."""
    spots, fit = pile_map.spots, aligned(pile_map.spots, tops)
    if _cost_as_saved(belief.table, spots, tops, fit, whole) > cost_as_another_game(tops):
        return None
    piles, poses = dict[int, Pile](), {}
    foul = pile_map.disputed and rules.judge(belief.table, pile_map.disputed)
    move, target, source = pile_map.disputed if foul else None, 0, None
    for index, spot in enumerate(spots):
        place = fit.places.get(index, -1 - index)  # Vision's own numbers are positive.
        pile = _pile(belief, spot, piles)
        if move and spot.card and (spot.role, spot.seat, spot.number) == _target(move):
            pile, target = pile.holding((*pile.cards, Laid(move.card))), place
        elif move and not source and (spot.role, spot.seat, spot.number) == _source(move):
            shown = pile.holding((Laid(spot.card),) * bool(spot.card))
            source = Lifted(place, (Laid(move.card),), t, covered_by=pile.covering(move.card))
            pile = pile.less(move.card) if spot.number else shown
        is_in_play = pile.seat or (pile.cards and pile.role is not Role.OTHER)
        if place in tops or is_in_play or (source and place == source.place):
            piles[place] = _recognised(pile, tops.get(place))
            poses[place] = tops[place].pose if place in tops else fit.moved(spot.pose)
    for place, top in tops.items():
        if top.face == BACK and place not in piles:
            piles[place] = Pile(Role.OTHER, cards=(Laid(BACK, top.look),))
    belief = _with_last_moves_placed(belief._replace(piles=piles))
    if foul and move and target:
        look = piles[target].cards[-1].look
        open_foul = OpenFoul(foul, move, target, look, source, t, belief.last_mover())
        # It may only have been asked about, and the accounts that excused it were not saved.
        belief = belief._replace(open_foul=open_foul._replace(was_watched=False))
    stocks = _stock_places(belief)
    if len(stocks) < belief.table.players:
        return None
    backs = {p: top.pose for p, top in tops.items() if top.face == BACK and p not in stocks}
    seating = Seating({place: poses[place] for place in stocks}, backs)
    seating.keep_order(stocks)
    _place_piles(seating, belief, poses)
    seen = (Sighting(place, tops.get(place)) for place in {**piles, **tops})
    changes = tuple(sighting for sighting in seen if _differs(piles, sighting))
    # Looks do not outlast a view, so a stock that shows the same face may show its next card.
    was_played_on = any(s.top and s.top.face != BACK for s in changes)
    for place, pile in piles.items():
        if pile.role is Role.STOCK and (was_played_on or pile.seat in pile_map.unsure):
            belief = belief.with_pile(place, pile._replace(unsure=True))
    return Resumed(seating, belief, changes)


def _with_last_moves_placed(belief: Belief) -> Belief:
    """The record names no places, and a move needs its own to be taken back."""
    # An emptied place keeps its number, which a pile elsewhere may have since.
    emptied_first = sorted(belief.piles.items(), key=lambda pair: bool(pair[1].cards))
    places = {(it.role, it.seat, it.number): at for at, it in emptied_first}
    placed: list[Step] = []
    for step in islice(belief.steps(), STEPS_BACK):
        if isinstance(move := step.entry, Move):
            target, source = places.get(_target(move), 0), _source(move)
            if not target or (source and source not in places):
                break
            placed.append(replace(step, target=target, source=places[source] if source else 0))
        elif isinstance(move, Reveal):
            placed.append(step)
        else:
            break
    return reduce(Belief.again, placed[::-1], belief.before(placed[-1])) if placed else belief


def _place_piles(seating: Seating, belief: Belief, poses: Mapping[int, Pose]) -> None:
    """Tells the seating where each pile began: a fanned one shows only its far end."""
    seating.poses.update(poses)
    for place, pile in belief.piles.items():
        if pile.role is Role.DISCARD and place in poses:
            chair, centre = seating.chairs[belief.chairs[pile.seat - 1]], poses[place].centre
            beyond = chair.offset(complex(*centre)).real
            foot = complex(*centre) - max(0.0, beyond) * chair.outward
            seating.poses[place] = poses[place]._replace(centre=(foot.real, foot.imag))


def _target(move: Move) -> tuple[Role, int, int]:
    return Role.DISCARD if move.onto else Role.BUILD, move.onto, move.target


def _source(move: Move) -> tuple[Role, int, int] | None:
    roles = {Source.STOCK: Role.STOCK, Source.DISCARD: Role.DISCARD}
    return (roles[move.source], move.source_seat, move.pile) if move.source in roles else None


def _cost_as_saved(
    table: Table, spots: tuple[MappedPile, ...], tops: Mapping[int, Top], fit: Fit, whole: bool
) -> float:
    """Of the moves that it takes to make the saved table into the one in view."""
    changed = costs.UNSEEN_PLAY + costs.ANY_CARD
    cost = changed * len(faces_in(tops) - set(fit.places.values()))
    # A moved camera can bring any two cards into line.
    cost += 2 * costs.ANY_CARD * bool(fit.shift)
    for index, spot in enumerate(spots):
        is_in_play = bool(spot.card) and spot.role is not Role.OTHER
        must_stay = whole or (spot.role is Role.STOCK and table.stock_left[spot.seat - 1] > 1)
        if index in fit.places:
            cost += changed * (tops[fit.places[index]].face not in (spot.card, BACK))
        elif is_in_play:
            cost += math.inf if must_stay else costs.UNSEEN_PLAY
    return cost


def _pile(belief: Belief, spot: MappedPile, placed: Mapping[int, Pile]) -> Pile:
    """The record says what a pile holds, since the layout may be a move ahead of it."""
    table, role, seat, number, card = belief.table, spot.role, spot.seat, spot.number, spot.card
    if role is Role.STOCK:
        top = table.stock_tops[seat - 1]
        return Pile(role, seat, cards=() if top == NO_CARD else (Laid(top or BACK),))
    is_taken = not number or any(
        pile.cards and pile.role is not Role.FINISHED and (pile.seat, pile.number) == (seat, number)
        for pile in placed.values()
    )
    shown = (Laid(card),) if card else ()
    if role is Role.OTHER:
        return Pile(role, cards=shown)
    if role is Role.DISCARD:
        cards = () if is_taken else table.discard(seat, number)
        return Pile(role, seat, number, tuple(map(Laid, cards)))
    if role is Role.FINISHED:
        return Pile(role, 0, number, shown, left_in_place=True)
    built = [] if is_taken else _built(belief, number)
    if built and card in (WILD, len(built)):
        built[-1] = card
    return Pile(role, 0, number, tuple(map(Laid, built)), unsure=spot.unsure)


def _built(belief: Belief, number: int) -> list[Card]:
    """A building pile's cards, with its wilds, since a take-back may uncover one."""
    cards = [*range(1, belief.table.build(number) + 1)]
    laid = (move.card for move in belief.moves() if _target(move) == (Role.BUILD, 0, number))
    for index, card in zip(reversed(range(len(cards))), laid, strict=False):
        if card == WILD:
            cards[index] = WILD
    return cards


def _recognised(pile: Pile, top: Top | None) -> Pile:
    if top and pile.cards and pile.cards[-1].card == top.face:
        return pile.seen_as(top.look)
    return pile


def _stock_places(belief: Belief) -> list[int]:
    """By chair. Where a partner's emptied stock has left no spot, another pile of theirs does."""
    places = []
    for chair in range(belief.table.players):
        seat = belief.chairs.index(chair) + 1
        own = [(p.role is not Role.STOCK, at) for at, p in belief.piles.items() if p.seat == seat]
        places += [min(own)[1]] if own else []
    return places


def _differs(piles: Mapping[int, Pile], sighting: Sighting) -> bool:
    cards = piles[sighting.place].cards if sighting.place in piles else ()
    if sighting.top is None:
        return bool(cards)
    return not cards or cards[-1].look != sighting.top.look
