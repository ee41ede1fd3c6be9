"""The life of one pile, as pairs of pictures from before and after each visit.

Lengths are in card widths. A visit played backwards is a visit too, so each gives two pairs.
"""

from collections.abc import Callable, Iterator
from itertools import count, groupby
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing.paint import paste, pick, rectangle, rounded_mask
from models.pairs import (
    CHANGES,
    COLUMNS_A_STRETCH,
    RING_SIZE,
    edge_offsets,
    of_one_size,
    pile_rings,
    unrolled,
)
from models.spec import Array
from models.training.grounds import ground
from models.training.props import Props
from models.training.scenes import arm_corners
from models.training.visits.examples import BACKWARDS, Example
from models.training.visits.filming import Camera
from models.training.visits.outlines import CLOSE, ROUGH, Outliner
from models.training.visits.stacking import Stacking

MASKS = 6
# The share of a column's rings that each mask fills, times the first and plus the second. An edge
# that shows fills only a few, and a top card about a third.
MASK_GAINS, MASK_OFFSETS = np.array([6, 6, 3.5]), np.array([0, 0, -0.8 * 255])
CARD_PX, DRAWING_PX = 76, 232
SEEN_CARD_PX = (46, 76)  # from the least that the referee accepts
VISITS = 7
TWIN_SHARE = 0.35  # of cards laid, which bear the same face as the one below
# The deck in the shops shows nothing of a lower card but a white border, often on pale wood.
BORDERED_SHARE, PALE_SHARE = 0.55, 0.5
JOSTLED_SHARE = 0.25  # of cards that land or leave, which shift one or two below
PUSHED_SHARE = 0.1  # of cards that land or leave, which shift the whole pile a little
PARALLEL_SHARE = 0.5  # of runs, whose cards have slid in the fingers and not turned
UNMOVED = 0.012  # a card that has shifted less keeps its outline
HAND_SHARE = 0.12  # of pictures, with a hand still beside the pile
VISIT_ODDS = {
    "untouched": 0.05,
    "nudged": 0.25,
    "one_added": 0.35,
    "several_added": 0.28,
    "pulled_from_under": 0.07,
}


class Card(NamedTuple):
    sprite: Array
    at: complex
    angle: float
    number: int = 0


Guess = Callable[[Array, complex, float], list[Array]]  # outlines of a card that lies so


class Shot(NamedTuple):
    image: Array
    pile: list[Card]
    outlines: list[Array]  # of its cards, from the bottom up
    guesses: list[Array]  # at the top one's, on the table


def edge_examples(rng: Generator, props: Props) -> Iterator[tuple[Array, Array]]:
    spot = _Spot(rng, props)
    for _, _, shot in _visits(rng, spot, spot.rough_outlines):
        for guess in map(spot.outliner.in_picture, shot.guesses):
            yield unrolled(shot.image, guess), edge_offsets(guess, shot.outlines[-1])


def pile_examples(rng: Generator, props: Props) -> Iterator[Example]:
    spot = _Spot(rng, props)
    for change, before, after in _visits(rng, spot, spot.close_outlines):
        came, went = _only_in(after, before), _only_in(before, after)
        for old, new in spot.found_tops(before, after):
            rings = pile_rings(before.image, after.image, np.array([old, old, new, new]))
            masks = np.dstack([_by_column(went, old), _by_column(came, new)])
            yield Example(rings, CHANGES.index(change), masks)
            if change in BACKWARDS:
                label = CHANGES.index(BACKWARDS[change])
                yield Example(_backwards(rings, 4), label, _backwards(masks, 2))


def _visits(rng: Generator, spot: "_Spot", guess: Guess) -> Iterator[tuple[str, Shot, Shot]]:
    pile: list[Card] = []
    for _ in range(pick(rng, (0, 0, 1, 2, 3, 5))):
        pile = spot.with_one_more(pile)
    after = spot.shot(pile, guess)
    for _ in range(pick(rng, (3, 4, VISITS, VISITS))):
        change = _a_visit_to(rng, after.pile)
        before, after = after, spot.shot(spot.after(change, after.pile), guess)
        yield change, before, after


def _a_visit_to(rng: Generator, pile: list[Card]) -> str:
    needs = {"untouched": 1, "nudged": 1, "pulled_from_under": 2}
    odds = np.array([p * (len(pile) >= needs.get(name, 0)) for name, p in VISIT_ODDS.items()])
    return str(rng.choice(list(VISIT_ODDS), p=odds / odds.sum()))


def _backwards(layers: Array, count: int) -> Array:
    return np.dstack(np.dsplit(layers, count)[::-1])


def _only_in(shot: Shot, other: Shot) -> Array:
    """Masks of the cards that the other picture lacks, those that lie otherwise, and the top."""
    masks = np.zeros((*shot.image.shape[:2], 3), np.uint8)
    poses = {card.number: (card.at, card.angle) for card in other.pile}
    for card, outline in zip(shot.pile, shot.outlines, strict=True):
        is_new, is_top = card.number not in poses, card is shot.pile[-1]
        has_moved = not is_new and poses[card.number] != (card.at, card.angle)
        colour = (255 * (is_new and not is_top), 255 * has_moved, 255 * is_top)
        cv2.fillConvexPoly(masks, (outline * 16).astype(np.int32), colour, shift=4)
    return masks


def _by_column(masks: Array, corners: Array) -> Array:
    stretches = RING_SIZE[0] // COLUMNS_A_STRETCH
    shares = cv2.resize(unrolled(masks, corners), (stretches, 1), interpolation=cv2.INTER_AREA)
    return np.asarray(np.clip(shares * MASK_GAINS + MASK_OFFSETS, 0, 255), np.uint8)


def _with_white_borders(rng: Generator, deck: list[Array]) -> list[Array]:
    """No card is cut quite square to its print."""
    paper, inset = rng.uniform(215, 255) - rng.uniform(0, 12, 3), int(rng.integers(4, 9))
    miscut = pick(rng, (0, 0.7, 1.3))
    bordered = [card.copy() for card in deck]
    for card in bordered:
        field = rounded_mask((card.shape[1], card.shape[0]), inset, 3)
        field = np.roll(field, rng.normal(0, miscut, 2).round().astype(int), (0, 1))
        card[field < 128, :3] = paper
    return bordered


def _paled(rng: Generator, table: Array) -> Array:
    warmth = rng.uniform(0, 30)
    tone = rng.uniform(165, 235) + warmth * np.array([-1, 0, 0.7])
    grain = (table - table.mean((0, 1))) * rng.uniform(0.05, 0.5)
    return np.asarray(np.clip(tone + grain, 0, 255), np.uint8)


class _Spot:
    """One spot of one table, with the ways of whoever plays there."""

    def __init__(self, rng: Generator, props: Props) -> None:
        self._rng, self._props = rng, props
        self._deck = pick(rng, props.decks)
        self._ground = ground(rng, DRAWING_PX, CARD_PX, props.sources, printed=0.15)
        if rng.random() < BORDERED_SHARE:
            self._deck = _with_white_borders(rng, pick(rng, props.coloured_decks))
        if rng.random() < PALE_SHARE:
            self._ground = _paled(rng, self._ground)
        squash, way = 1 - 0.3 * rng.random() ** 2, np.exp(1j * rng.uniform(0, np.pi))
        axis = np.array([way.real, way.imag])
        self._tilt = np.eye(2) - (1 - squash) * np.outer(axis, axis)
        self._rise = way * rng.uniform(0, 0.007)  # a tilt shows each card's thickness
        self._stacking = Stacking(rng, CARD_PX)
        self._laid_with: dict[int, int] = {}  # by a card of a tight run: its top card's number
        self._angle = rng.uniform(0, 2 * np.pi)
        self._mess = float(np.exp(rng.uniform(np.log(0.025), np.log(0.12))))
        self._fan = 1j * rng.uniform(0.12, 0.5) * pick(rng, (1, -1)) * (rng.random() < 0.2)
        self._is_askew = rng.random() < 0.15
        self._camera = Camera(rng, (DRAWING_PX,) * 2, CARD_PX / rng.uniform(*SEEN_CARD_PX), 0.75)
        x, y, origin = self._camera.seen(CARD_PX * np.eye(3, 2) @ self._tilt + DRAWING_PX / 2)
        self.outliner = Outliner(rng, np.column_stack([x - origin, y - origin, origin]))
        self._drawn: list[Card] = []
        self._numbers = count(1)
        for _ in range(pick(rng, (0, 1, 2))):
            self._lay_a_neighbour()
        self._drawing = self._ground.copy()

    def after(self, change: str, pile: list[Card]) -> list[Card]:
        if self._rng.random() < 0.08:
            self._lay_a_neighbour()
        match change:
            case "nudged":
                return self._nudged(pile)
            case "one_added":
                return self.with_one_more(pile)
            case "several_added":
                return self._with_a_run(pile)
            case "pulled_from_under":
                return self._less_a_covered_card(pile)
        return pile

    def with_one_more(self, pile: list[Card]) -> list[Card]:
        rng = self._rng
        is_a_twin = pile and rng.random() < TWIN_SHARE
        sprite = pile[-1].sprite if is_a_twin else pick(rng, self._deck)
        at = pile[-1].at if pile and (self._fan or rng.random() < 0.3) else 0
        at += self._fan * np.exp(1j * self._angle) * (-1 if abs(at) > 0.4 else 1)
        angle = self._angle + np.pi * (rng.random() < 0.4)
        if self._is_askew and rng.random() < 0.5:
            angle += rng.uniform(-np.pi / 2, np.pi / 2)
        still = max(0, len(pile) - pick(rng, (1, 2)) * (rng.random() < JOSTLED_SHARE))
        jostle = rng.uniform(0.003, 0.02)
        below = [*pile[:still], *(self._shaken(card, jostle) for card in pile[still:])]
        if rng.random() < PUSHED_SHARE:
            push = complex(*rng.normal(0, jostle, 2))
            below = [card._replace(at=card.at + push) for card in below]
        return [*below, self._shaken(Card(sprite, at, angle, next(self._numbers)), self._mess)]

    def _with_a_run(self, pile: list[Card]) -> list[Card]:
        """From perfectly squared to fanned by a centimetre."""
        rng = self._rng
        *below, top = self.with_one_more(pile)
        spread = rng.uniform(0, 0.02) if rng.random() < 0.08 else 0.02 + 0.16 * rng.random() ** 1.3
        step, turn = spread * np.exp(1j * rng.uniform(0, 7)), rng.normal(0, spread / 2)
        turn *= rng.random() > PARALLEL_SHARE
        is_fanned = rng.random() < 0.7
        for depth in range(pick(rng, (1, 1, 1, 1, 2, 2, 3, 4)), 0, -1):
            card = top._replace(sprite=pick(rng, self._deck), number=next(self._numbers))
            if self._stacking.is_tight:
                self._laid_with[card.number] = top.number
            fanned = card._replace(at=top.at + depth * step, angle=top.angle + depth * turn)
            below.append(fanned if is_fanned else self._shaken(card, 0.7 * spread))
        return [*below, top]

    def _nudged(self, pile: list[Card]) -> list[Card]:
        """The top few cards are pushed, or the whole pile is pushed or squared."""
        rng, kind = self._rng, self._rng.random()
        if kind < 0.25 and len(pile) > 1:
            model = self._shaken(pile[-1], self._mess / 2)._replace(angle=self._angle)
            rest = rng.uniform(0, 0.03)
            turns = (np.pi * round((card.angle - self._angle) / np.pi) for card in pile)
            return [
                self._shaken(card._replace(at=model.at, angle=model.angle + turn), rest)
                for card, turn in zip(pile, turns, strict=True)
            ]
        way = float(np.exp(rng.uniform(np.log(0.018), np.log(0.3))))
        shift, turn = way * np.exp(1j * rng.uniform(0, 7)), rng.normal(0, min(0.15, way))
        still = 0 if kind < 0.55 else max(0, len(pile) - pick(rng, (1, 1, 1, 2, 3, 4)))
        pivot = pile[-1].at
        shift *= -1 if abs(pivot + shift) > 0.5 else 1
        moved = [
            Card(sprite, pivot + (at - pivot) * np.exp(1j * turn) + shift, angle + turn, number)
            for sprite, at, angle, number in pile[still:]
        ]
        return [*pile[:still], *moved]

    def _less_a_covered_card(self, pile: list[Card]) -> list[Card]:
        rng = self._rng
        depth = max(0, len(pile) - pick(rng, (2, 2, 3)))
        drag = pick(rng, (0, 0.015, 0.04, 0.07))
        return [*pile[:depth], *(self._shaken(card, drag) for card in pile[depth + 1 :])]

    def _shaken(self, card: Card, spread: float) -> Card:
        across, along, turn = self._rng.normal(0, spread, 3)
        return card._replace(at=card.at + complex(across, along), angle=card.angle + turn)

    def _lay_a_neighbour(self) -> None:
        rng = self._rng
        at = pick(rng, (1.2, -1.2, 1.2, -1.2, 1.75j, -1.75j)) * rng.uniform(0.95, 1.3)
        card = Card(pick(rng, self._deck), at * np.exp(1j * self._angle), self._angle)
        corners = self._corners(self._shaken(card, self._mess), 0)
        paste(self._ground, card.sprite, corners, self._stacking.shadow)
        self._drawing, self._drawn = self._ground.copy(), []

    def _corners(self, card: Card, height: int) -> Array:
        at = (card.at + height * self._rise) * CARD_PX
        corners = rectangle(np.array([at.real, at.imag]), CARD_PX, card.angle)
        return np.asarray(corners @ self._tilt + DRAWING_PX / 2, np.float32)

    def shot(self, pile: list[Card], guess: Guess) -> Shot:
        rng, camera = self._rng, self._camera
        drawing = self._drawn_with(pile)
        if pile and rng.random() < HAND_SHARE:
            drawing = self._with_a_hand_beside(drawing.copy(), pile[-1])
        outlines = [camera.seen(self._corners(card, n)) for n, card in enumerate(pile, 1)]
        image = camera.picture(drawing)
        guesses = guess(image, pile[-1].at + len(pile) * self._rise, pile[-1].angle) if pile else []
        return Shot(image, pile, outlines, guesses)

    def rough_outlines(self, image: Array, at: complex, angle: float) -> list[Array]:
        made_up = (self.outliner.made_up(at, angle, error) for error in (CLOSE, ROUGH) * 2)
        return [self.outliner.found(image, at, angle), *made_up]

    def close_outlines(self, image: Array, at: complex, angle: float) -> list[Array]:
        found = self.outliner.refined(image, self.outliner.found(image, at, angle))
        return [found, self.outliner.made_up(at, angle, CLOSE)]

    def found_tops(self, before: Shot, after: Shot) -> Iterator[Array]:
        """Pairs of outlines as vision would give them. An empty place takes the other picture's."""
        olds, news = before.guesses or after.guesses, after.guesses or before.guesses
        if before.pile and after.pile:
            was, now = before.pile[-1], after.pile[-1]
            shift = abs(now.at - was.at) + abs(now.angle - was.angle)
            news = olds if was.sprite is now.sprite and shift < UNMOVED else news
        for old, new in zip(olds, news, strict=True):
            yield self.outliner.in_picture(np.array(of_one_size(old, new)))

    def _drawn_with(self, pile: list[Card]) -> Array:
        """Only the new cards are drawn, if the others have not moved."""
        lying = zip(self._drawn, pile, strict=False)
        if len(self._drawn) > len(pile) or any(old is not new for old, new in lying):
            self._drawing, self._drawn = self._ground.copy(), []
        new = enumerate(pile[len(self._drawn) :], len(self._drawn) + 1)
        for top, run in groupby(new, lambda it: self._top_of(it[1])):
            cards = [(card.sprite, self._corners(card, height)) for height, card in run]
            self._drawing = self._stacking.laid_on(self._drawing, cards, top)
        self._drawn = pile
        return self._drawing

    def _top_of(self, card: Card) -> int:
        return self._laid_with.get(card.number, card.number)

    def _with_a_hand_beside(self, drawing: Array, top: Card) -> Array:
        rng = self._rng
        side = pick(rng, (0.5, -0.5, 0.77j, -0.77j))
        way = side / abs(side) * np.exp(1j * top.angle)
        tips = (top.at + way * (abs(side) + rng.uniform(-0.1, 0.4) + 0.5j * rng.normal())) * CARD_PX
        at = np.array([tips.real, tips.imag]) @ self._tilt + DRAWING_PX / 2
        corners = arm_corners(rng, at, CARD_PX, np.angle(way) - np.pi / 2 + rng.normal(0, 0.4))
        dx, dy = rng.normal(0, 0.25 * CARD_PX, 2)
        shadow = (dx, dy, CARD_PX * rng.uniform(0.1, 0.5), rng.uniform(0, 0.45))
        smear = (int(rng.integers(1, 20)), int(rng.integers(1, 20)))
        paste(drawing, pick(rng, self._props.arms), corners, shadow, smear)
        return drawing
