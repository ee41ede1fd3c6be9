"""The reader's lessons: one card as the finder would hand it over, or something that is none."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from models.drawing import cloths
from models.drawing.clutter import leaflet
from models.drawing.deck import DeckStyle
from models.drawing.lettering import Ink, text_mask
from models.drawing.paint import paste, pick, rectangle
from models.drawing.symbols import SYMBOL_COUNT, symbol_card
from models.shapes import rectify
from models.spec import (
    BACK_CLASS,
    CARD_ASPECT,
    CLASS_COUNT,
    NO_CARD_CLASS,
    OTHER_CLASS,
    WILD_CLASS,
    Array,
)
from models.training.camera import photograph
from models.training.grounds import ground
from models.training.piles import pile_poses
from models.training.props import Props
from models.training.scenes import arm_corners, card_shadow

ORDINARY_LABEL = CLASS_COUNT + SYMBOL_COUNT
LABEL_COUNT = ORDINARY_LABEL + 1
CLASS_MIX = (
    *(*range(12), 4, 4, 5, 8) * 2,  # The 5, the 6 and the 9 are the most alike.
    *(WILD_CLASS, BACK_CLASS) * 6,
    *(OTHER_CLASS,) * 4,
    *(ORDINARY_LABEL,) * 7,
    *(NO_CARD_CLASS,) * 14,
)
BOLDER = (0, 0, 1, 2, 3)  # pixels of stroke: heavy print nearly closes a 5, which few free fonts do
HOMEMADE_SHARE = 0.2  # of the cards of other games, or a framed letter would always be a toy
VIEWS_PER_CARD = 2  # lettering a card costs more than photographing it
SLOPPY_SHARE = 0.25  # of outlines, as beside a hand or on a card of an unusual shape
BACKDROP_PX, BACKDROP_CARD_PX, PRINTED_SHARE = 256, 48, 0.4


class Crop(NamedTuple):
    image: Array
    label: int  # the faces of other games count from CLASS_COUNT up


def crops(rng: Generator, props: Props, backdrops: list[Array]) -> list[Crop]:
    """Views of one new card."""
    label, style = pick(rng, CLASS_MIX), DeckStyle(rng, props.sources.fonts)
    style.weight += pick(rng, BOLDER)
    sprite, deck, real = None, pick(rng, props.decks), props.sources.real_cards
    if label == ORDINARY_LABEL and rng.random() < HOMEMADE_SHARE:
        sprite = pick(rng, pick(rng, props.homemade_decks)[:-1])
    elif label == ORDINARY_LABEL and rng.random() < 0.3:
        sprite = style.picture_card(
            pick(rng, props.sources.pictures) if rng.random() < 0.75 else None
        )
    elif label == ORDINARY_LABEL and props.sources.packs and rng.random() < 0.3:
        sprite = pick(rng, pick(rng, props.sources.packs).faces)
    elif label == ORDINARY_LABEL:
        photographed = bool(real) and rng.random() < 0.2
        sprite = pick(rng, real) if photographed else props.ordinary_deck(rng).face()
        deck = pick(rng, props.ordinary_decks)
    elif label == BACK_CLASS and rng.random() < 0.25:
        sprite, deck = props.ordinary_deck(rng).back(), pick(rng, props.ordinary_decks)
    elif label == OTHER_CLASS:
        symbol = int(rng.integers(SYMBOL_COUNT))
        sprite, label = symbol_card(style, symbol, props.sources.sign_font), CLASS_COUNT + symbol
    elif label != NO_CARD_CLASS:
        sprite = style.card(label)
    views = (_view(rng, props, pick(rng, backdrops), sprite, deck) for _ in range(VIEWS_PER_CARD))
    return [Crop(view, label) for view in views]


def backdrop(rng: Generator, props: Props) -> Array:
    return ground(rng, BACKDROP_PX, BACKDROP_CARD_PX, props.sources, PRINTED_SHARE)


def _view(
    rng: Generator, props: Props, top: Array, sprite: Array | None, deck: list[Array]
) -> Array:
    width = rng.uniform(24, 72)
    side = int(width * 2.1)
    x, y = rng.integers(BACKDROP_PX - side, size=2)
    canvas, centre = top[y : y + side, x : x + side].copy(), np.full(2, side / 2)
    angle, shadow = rng.normal(0, 0.15), card_shadow(rng, width)
    *under, corners = pile_poses(rng, centre, width, angle)[-3:]
    if sprite is None:
        pick(rng, (_no_card, _no_card, _print, _print, _toy))(rng, props, canvas, width, angle)
    else:
        for pose in under:
            paste(canvas, pick(rng, deck), pose, shadow)
        paste(canvas, sprite, corners, shadow)
        if rng.random() < 0.08:
            way = rng.uniform(0, 2 * np.pi)
            edge = centre + width * np.array([-0.42 * np.sin(way), 0.62 * np.cos(way)])
            paste(canvas, pick(rng, props.arms), arm_corners(rng, edge, width, way))
    middle = corners.mean(0)
    slip = 2.2 if rng.random() < SLOPPY_SHARE else 1.0
    stretch = np.eye(2) + rng.normal(0, slip, (2, 2)) * ((0.04, 0.02), (0.02, 0.04))
    found = (corners - middle) @ stretch + middle + rng.normal(0, 0.03 * slip * width, 2)
    found += rng.normal(0, 0.02 * width, (4, 2))
    return rectify(photograph(rng, canvas, max_blur_px=width / 36), found)


def _print(rng: Generator, props: Props, canvas: Array, width: float, angle: float) -> None:
    """Print that happens to fill the crop as a card would."""
    centre, kind, sources = np.full(2, canvas.shape[0] / 2), rng.random(), props.sources
    if kind < 0.3:
        word = text_mask(pick(rng, sources.fonts), cloths.any_word(rng), pick(rng, (0, 2, 4)))
        at, turn = centre + rng.normal(0, 0.12 * width, 2), pick(rng, (0, 90)) + rng.normal(0, 12)
        ink = Ink(cloths.any_ink(rng))
        cloths.write(canvas, word, at, width * rng.uniform(0.8, 1.7), ink, turn)
    elif kind < 0.48:
        cloths.tartan(rng, canvas, width)
    elif kind < 0.62:
        picture = pick(rng, sources.pictures)
        paste(canvas, picture, rectangle(centre, width * rng.uniform(0.9, 1.4), angle))
    elif kind < 0.76:
        zone = cloths.zone(rng, cloths.mean_colour(canvas), sources.fonts)
        paste(canvas, zone, rectangle(centre, width * rng.uniform(0.95, 1.1), angle))
    elif kind < 0.82:
        sheet = leaflet(rng, sources.fonts)
        at = centre + rng.normal(0, 0.25 * width, 2)
        turn, aspect = pick(rng, (0, 1.57)) + angle, rng.uniform(1, 1.5)
        paste(canvas, sheet, rectangle(at, width * rng.uniform(1.4, 2.2), turn, aspect))
    elif kind < 0.92:
        box, widths = pick(rng, props.boxes)
        at, turn = (
            centre + rng.normal(0, 0.35 * width, 2),
            pick(rng, (0, 1.57)) + rng.normal(0, 0.3),
        )
        size = width * widths * rng.uniform(0.7, 1.2)
        paste(canvas, box, rectangle(at, size, turn, box.shape[0] / box.shape[1]))


def _toy(rng: Generator, props: Props, canvas: Array, width: float, angle: float) -> None:
    """Drawn out as a crop draws it out, since the finder's outline of a block is nearly square."""
    kit, centre = pick(rng, props.toys), np.full(2, canvas.shape[0] / 2)
    for shift in (*rng.choice((-1.1, 1.1), rng.integers(3)), 0):
        toy = np.ascontiguousarray(np.rot90(pick(rng, kit)[0], int(rng.integers(4))))
        at, size = centre + np.array([shift * width, 0]), width * rng.uniform(0.95, 1.3)
        paste(canvas, toy, rectangle(at, size, angle + rng.normal(0, 0.1), rng.uniform(1.3, 1.6)))


def _no_card(rng: Generator, props: Props, canvas: Array, width: float, angle: float) -> None:
    centre, kind = np.full(2, canvas.shape[0] / 2), rng.random()
    if kind < 0.1:
        large = width * rng.uniform(2.5, 5)
        index = rectangle(np.zeros(2), large * 0.68, angle, aspect=1.75)[0]
        for pose in pile_poses(rng, centre - index, large, angle):
            paste(canvas, pick(rng, pick(rng, props.decks)), pose)
    elif kind < 0.28:
        thing = pick(rng, props.clutter)[0]
        paste(canvas, thing, rectangle(centre, width * rng.uniform(0.9, 1.3), angle))
    elif kind < 0.6:
        deck = pick(rng, props.decks)
        for way in rng.permutation(8)[: int(rng.integers(1, 5))] * np.pi / 4:
            side = np.array([np.cos(way), CARD_ASPECT * np.sin(way)]) / max(
                abs(np.cos(way)), abs(np.sin(way))
            )
            at = centre + width * side * rng.uniform(0.62, 1.05, 2)
            paste(canvas, pick(rng, deck), rectangle(at, width, angle + rng.normal(0, 0.2)))
    elif kind < 0.8:
        deck, way = pick(rng, props.decks), int(rng.integers(4)) * np.pi / 2 + rng.normal(0, 0.3)
        offset = width * rng.uniform(0.55, 1.1) * np.array([np.cos(way), 1.5 * np.sin(way)])
        for side in (1, -1)[: pick(rng, (1, 2, 2))]:
            paste(canvas, pick(rng, deck), rectangle(centre + side * offset, width, angle))
    elif kind < 0.92:
        paste(canvas, pick(rng, pick(rng, props.decks)), rectangle(centre, width, angle))
        way = rng.uniform(0, 2 * np.pi)
        past = centre + width * rng.uniform(0.7, 4) * np.array([np.sin(way), -np.cos(way)])
        paste(canvas, pick(rng, props.arms), arm_corners(rng, past, width, way))
