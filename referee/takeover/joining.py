"""Joins a game that was never watched, from the stocks' counts, the turn and where cards lie."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from referee import rules
from referee.inference.beam import opening_beliefs
from referee.inference.belief import BACK, Belief, Laid, Pile, Role
from referee.inference.seating import Chair, Seating, common_axis
from referee.inference.transitions import moves
from referee.observation import Top
from referee.rules import HIGHEST, UNKNOWN, WILD, Card
from referee.takeover.initial_state import InitialState, place_piles

# A stock ends its row on the right. Lengths are in card widths.
NEXT_IN_ROW, ROW_LENGTH = 2.2, 7.0
ROW_DEPTH, MIN_ROW_DEPTH = 1.2, 1.6  # a card's own length keeps a row this far from the middle
FAN_OUTWARDS, FAN_INWARDS = 2.2, 1.1
CANDIDATES_TO_SPARE = 5
# How odd each thing is, in nats.
STRAY, CROSSWISE, RIGHT_OF_THE_STOCK, PER_WIDTH = 6.0, 4.0, 2.5, 3.0
NO_SUCH_TOP, OTHER_CHAIR = 8.0, 3.0  # for each stock card that the players named
LOPSIDED = 4.0  # for each player too many on one side
FROM_THE_HUB = 0.4  # a width, for a building pile
FURTHER_LEFT = 0.05  # a width: only enough to choose between two rows on one side


class _Story(NamedTuple):
    oddness: float
    seating: Seating
    rows: dict[int, int | None]  # by place: a chair, or None for the middle


class Join(NamedTuple):
    stock_left: tuple[int, ...]  # by chair, clockwise from the bottom of the picture
    turn: int  # a chair
    stock_tops: tuple[Card, ...] = ()  # by chair, as far as the players have said


def joined(
    join: Join, tops: Mapping[int, Top], stock: int, partners: bool, t: float
) -> InitialState | None:
    """None until there are enough face-up cards for the stocks."""
    players = len(join.stock_left)
    showing = {place: Laid(top.face, top.look) for place, top in tops.items()}
    ends = _row_ends(tops)
    if join.stock_tops and UNKNOWN not in join.stock_tops:
        ends.sort(key=lambda place: tops[place].face not in join.stock_tops)
    stories = (
        _story(g, tops) for g in combinations(ends[: players + CANDIDATES_TO_SPARE], players)
    )
    story = min(stories, key=lambda s: s.oddness + _not_as_said(s, join, tops), default=None)
    if story is None:
        return None
    openings = opening_beliefs(story.seating, showing, max(stock, *join.stock_left), partners)
    beliefs = [
        _laid_out(b, story.rows, tops, join, t) for b in openings if b.chairs[0] == join.turn
    ]
    place_piles(story.seating, beliefs[0], {place: top.pose for place, top in tops.items()})
    return InitialState(story.seating, beliefs)


def _not_as_said(story: _Story, join: Join, tops: Mapping[int, Top]) -> float:
    faces = [tops[chair.place].face for chair in story.seating.chairs]
    said = [
        (card, face) for card, face in zip(join.stock_tops, faces, strict=False) if card != UNKNOWN
    ]
    missing = Counter(card for card, _ in said) - Counter(faces)
    return NO_SUCH_TOP * missing.total() + OTHER_CHAIR * sum(card != face for card, face in said)


def _row_ends(tops: Mapping[int, Top]) -> list[int]:
    """The face-up cards, likeliest stocks first."""
    at = {place: complex(*top.pose.centre) for place, top in tops.items()}
    middle = sum(at.values()) / max(1, len(at))
    faces = [place for place, top in tops.items() if top.face != BACK]

    def unlikeliness(place: int) -> tuple[bool, bool, float]:
        axis = complex(*tops[place].pose.across) * 1j
        axis /= abs(axis) or 1
        depth = ((at[place] - middle) * axis.conjugate()).real
        outward = axis if depth > 0 else -axis
        offsets = ((at[other] - at[place]) * outward.conjugate() for other in faces)
        followed = any(0 < -to.imag < NEXT_IN_ROW and abs(to.real) < ROW_DEPTH for to in offsets)
        return tops[place].at_edge, followed, -abs(depth)

    return sorted(faces, key=unlikeliness)


def _story(stocks: tuple[int, ...], tops: Mapping[int, Top]) -> _Story:
    """With these stocks: whose row each other card lies in, and how odd that would all be."""
    backs = {place: top.pose for place, top in tops.items() if top.face == BACK}
    seating = Seating({place: tops[place].pose for place in stocks}, backs)
    seating.chairs = [_squared(chair, tops) for chair in seating.chairs]
    hub = complex(*backs[seating.draw_pile].centre) if seating.draw_pile else seating.middle
    rows = dict[int, int | None]()
    # Players sit round a table, not all on one side of it.
    sides = abs(sum(sitter.outward for sitter in seating.chairs))
    oddness = LOPSIDED * max(0.0, sides - len(stocks) % 2)
    for sitter in seating.chairs:
        oddness += max(0.0, MIN_ROW_DEPTH - ((sitter.stock - hub) / sitter.outward).real) * STRAY
    for place, top in tops.items():
        if top.face == BACK or place in stocks:
            continue
        at = complex(*top.pose.centre)
        in_rows = [(_out_of_row(top, sitter), chair) for chair, sitter in enumerate(seating.chairs)]
        offsets = (sitter.offset(at) for sitter in seating.chairs)
        is_inside = all(to.real < -ROW_DEPTH or abs(to.imag) > ROW_LENGTH for to in offsets)
        in_middle = FROM_THE_HUB * abs(at - hub) if is_inside else STRAY
        cost, chair = min([*in_rows, (in_middle, -1)])
        oddness += min(cost, STRAY)
        if cost < STRAY and not top.at_edge:
            rows[place] = None if chair < 0 else chair
    fifth_piles = sum(max(0, n - rules.MAX_PILES) for n in Counter(rows.values()).values())
    return _Story(oddness + STRAY * fifth_piles, seating, rows)


def _squared(chair: Chair, tops: Mapping[int, Top]) -> Chair:
    """A stock may lie askew, so the cards around it say how its row runs."""
    poses = [top.pose for top in tops.values() if not top.at_edge]
    near = [pose for pose in poses if abs(complex(*pose.centre) - chair.stock) < ROW_LENGTH]
    return chair._replace(outward=common_axis(chair.outward, near))


def _out_of_row(top: Top, sitter: Chair) -> float:
    offset = sitter.offset(complex(*top.pose.centre))
    outwards, leftwards = offset.real, offset.imag
    along = complex(*top.pose.along) / sitter.outward
    beyond = max(0.0, abs(leftwards) - ROW_LENGTH, outwards - FAN_OUTWARDS, -outwards - FAN_INWARDS)
    return (
        beyond * PER_WIDTH
        + CROSSWISE * (abs(along.imag) > abs(along.real))
        + RIGHT_OF_THE_STOCK * (leftwards < 0)
        + FURTHER_LEFT * abs(leftwards)
    )


def _laid_out(
    opening: Belief, rows: Mapping[int, int | None], tops: Mapping[int, Top], join: Join, t: float
) -> Belief:
    table, belief = opening.table, opening
    for seat, chair in enumerate(opening.chairs, 1):
        table = table.with_stock(seat, table.stock_tops[seat - 1], join.stock_left[chair])
    # A wild may top a finished pile, so it is the first to be left out.
    for place, row in sorted(rows.items(), key=lambda each: tops[each[0]].face == WILD):
        card, laid = tops[place].face, opening.piles[place].cards
        seat = 0 if row is None else opening.chairs.index(row) + 1
        number = moves.free_number(table.discards[seat - 1] if seat else table.builds)
        if number > rules.MAX_PILES or (card == HIGHEST and not seat):
            continue
        if seat:
            table = table.with_discard(seat, number, (card,))
            belief = belief.with_pile(place, Pile(Role.DISCARD, seat, number, laid))
        else:
            table = table.with_build(number, 1 if card == WILD else card)
            belief = belief.with_pile(place, Pile(Role.BUILD, 0, number, laid, card == WILD))
    return belief.then(table, t)
