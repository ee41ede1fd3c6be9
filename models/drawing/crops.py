"""The reader's lessons: one card as the finder would hand it over, or something that is none."""

import numpy as np
from numpy.random import Generator

from models.drawing.camera import photograph
from models.drawing.deck import DeckStyle
from models.drawing.paint import paste, pick, rectangle
from models.drawing.props import Props
from models.drawing.scenes import arm_corners, card_shadow, pile_poses
from models.drawing.symbols import SYMBOL_COUNT, symbol_card
from models.drawing.tables import table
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

CLASS_MIX = (*range(12), 5, 8, *(WILD_CLASS, BACK_CLASS, OTHER_CLASS) * 3, *(NO_CARD_CLASS,) * 5)
VIEWS_PER_CARD = 2  # lettering a card costs more than photographing it


def crops(rng: Generator, props: Props, backdrops: list[Array]) -> list[tuple[Array, int]]:
    """Views of one new card. The symbols of other games are labelled from CLASS_COUNT up."""
    label, style = pick(rng, CLASS_MIX), DeckStyle(rng, props.sources.fonts)
    sprite = None
    if label == OTHER_CLASS:
        symbol = int(rng.integers(SYMBOL_COUNT))
        sprite, label = symbol_card(style, symbol, props.sources.sign_font), CLASS_COUNT + symbol
    elif label != NO_CARD_CLASS:
        sprite = style.card(label)
    return [(_view(rng, props, pick(rng, backdrops), sprite), label) for _ in range(VIEWS_PER_CARD)]


def backdrop(rng: Generator, props: Props) -> Array:
    return table(rng, int(rng.integers(160, 600)), props.sources.textures)


def _view(rng: Generator, props: Props, top: Array, sprite: Array | None) -> Array:
    width = rng.uniform(24, 72)
    side = int(width * 2.1)
    canvas, centre = top[:side, :side].copy(), np.full(2, side / 2)
    angle, shadow = rng.normal(0, 0.15), card_shadow(rng, width)
    *under, corners = pile_poses(rng, centre, width, angle)[-3:]
    deck = pick(rng, props.decks)
    if sprite is None:
        _no_card(rng, props, canvas, width, angle)
    else:
        for pose in under:
            paste(canvas, pick(rng, deck), pose, shadow)
        paste(canvas, sprite, corners, shadow)
        if rng.random() < 0.08:
            way = rng.uniform(0, 2 * np.pi)
            edge = centre + width * np.array([-0.42 * np.sin(way), 0.62 * np.cos(way)])
            paste(canvas, pick(rng, props.arms), arm_corners(rng, edge, width, way))
    middle = corners.mean(0)
    found = (corners - middle) * rng.normal(1, 0.04, 2) + middle + rng.normal(0, 0.03 * width, 2)
    found += rng.normal(0, 0.02 * width, (4, 2))
    return rectify(photograph(rng, canvas, max_blur_px=width / 36), found)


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
