"""The fonts and photos that drawings start from, and a stock of sprites made from them."""

from dataclasses import dataclass
from pathlib import Path

import cv2
from numpy.random import Generator

from models.drawing.arms import arm_sprite, drawn_hand
from models.drawing.clutter import clutter
from models.drawing.deck import DeckStyle
from models.drawing.paint import pick
from models.drawing.symbols import SYMBOL_COUNT, symbol_card
from models.spec import BACK_CLASS, WILD_CLASS, Array

SIGN_FONT = "DejaVuSans-Bold.ttf"
MIN_FONTS = 20  # with fewer, the reader learns fonts rather than numerals
UNFIT_FONTS = ("thin", "light", "hair", "italic", "oblique", "math", "symbol", "d050", "tamil")


@dataclass(frozen=True)
class Sources:
    fonts: list[str]
    sign_font: str
    textures: list[Array]
    hands: list[Array]

    @classmethod
    def load(cls, photos: Path, font_folder: Path) -> "Sources":
        files = sorted(font_folder.rglob("*.[ot]tf"))
        fonts = [f for f in files if not any(w in f.name.lower() for w in UNFIT_FONTS)]
        signs = [f for f in files if f.name == SIGN_FONT]
        if len(fonts) < MIN_FONTS or not signs:
            raise ValueError(f"{font_folder} needs {SIGN_FONT} and at least {MIN_FONTS} fonts.")
        heavy = [f for f in fonts if "bold" in f.name.lower() or "black" in f.name.lower()]
        return cls(
            [str(font) for font in fonts + heavy],
            str(signs[0]),
            _pictures(photos / "tables", cv2.IMREAD_COLOR),
            _pictures(photos / "hands", cv2.IMREAD_UNCHANGED),
        )


def _pictures(folder: Path, mode: int) -> list[Array]:
    pictures = [cv2.imread(str(file), mode) for file in sorted(folder.glob("*.*"))]
    found = [picture for picture in pictures if picture is not None]
    if not found:
        raise ValueError(f"{folder} holds no picture.")
    return found


class Props:
    def __init__(self, rng: Generator, sources: Sources, decks: int) -> None:
        self.sources = sources
        styles = [DeckStyle(rng, sources.fonts) for _ in range(decks)]
        self.decks = [self._some_cards(rng, style) for style in styles]
        pairs = zip(styles, self.decks, strict=True)
        self.paper_decks = [cards for style, cards in pairs if not style.coloured_field]
        hands = sources.hands + [drawn_hand(rng) for _ in range(len(sources.hands) // 3)]
        self.arms = [arm_sprite(rng, pick(rng, hands)) for _ in range(decks)]
        self.clutter = [clutter(rng, sources.fonts) for _ in range(decks // 2)]

    def _some_cards(self, rng: Generator, style: DeckStyle) -> list[Array]:
        cards = [
            style.card(int(face))
            for face in (*rng.integers(0, 12, 5), *[WILD_CLASS] * 2, BACK_CLASS)
        ]
        return [*cards, symbol_card(style, int(rng.integers(SYMBOL_COUNT)), self.sources.sign_font)]
