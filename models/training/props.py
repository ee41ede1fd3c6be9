"""The fonts, photos and pictures that drawings start from, and sprites made from them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from models.drawing import cloths
from models.drawing.arms import arm_sprite, drawn_hand
from models.drawing.bodies import lit_from_aside, reposed
from models.drawing.clutter import Thing, clutter, household_thing, printed_box
from models.drawing.deck import DeckStyle
from models.drawing.homemade import homemade_deck
from models.drawing.mannequin import load_mannequin
from models.drawing.ordinary import OrdinaryDeck
from models.drawing.paint import pick
from models.drawing.people import Person, person
from models.drawing.symbols import SYMBOL_COUNT, symbol_card
from models.drawing.toys import toy_set
from models.spec import BACK_CLASS, WILD_CLASS, Array
from models.training.packs import Pack, load_packs
from models.training.photos import Photo, cut_out_hands, load_photos

SIGN_FONT = "DejaVuSans-Bold.ttf"
MIN_FONTS = 20  # with fewer, the reader learns fonts rather than numerals
UNFIT_FONTS = ("thin", "light", "hair", "italic", "oblique", "math", "symbol", "d050", "tamil")
# Folders of Open Clip Art that hold no playing card.
SUBJECTS = ("animals", "food", "plants", "office", "electronics", "tools", "transportation")
PICTURE_PX, MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS = 128, 100_000, 1_000_000
DRAWN_PICTURES = 60
PACK_SHARE = 0.3  # of the decks of other games


@dataclass(frozen=True)
class Sources:
    fonts: list[str]
    sign_font: str
    textures: list[Array]
    hands: list[Array]
    pictures: list[Array]
    photos: list[Photo]
    real_cards: list[Array]
    real_grounds: list[Array]
    raised_hands: list[Array]
    packs: list[Pack]

    @classmethod
    def load(cls, photos: Path, font_folder: Path, clip_art: Path) -> "Sources":
        files = sorted(font_folder.rglob("*.[ot]tf"))
        fonts = [f for f in files if not any(w in f.name.lower() for w in UNFIT_FONTS)]
        signs = [f for f in files if f.name == SIGN_FONT]
        if len(fonts) < MIN_FONTS or not signs:
            raise ValueError(f"{font_folder} needs {SIGN_FONT} and at least {MIN_FONTS} fonts.")
        heavy = [f for f in fonts if "bold" in f.name.lower() or "black" in f.name.lower()]
        real = load_photos(photos / "cards")
        return cls(
            [str(font) for font in fonts + heavy],
            str(signs[0]),
            _pictures(photos / "tables", cv2.IMREAD_COLOR),
            _pictures(photos / "hands", cv2.IMREAD_UNCHANGED),
            _clip_art(clip_art),
            [photo for photo in real if photo.outlines],
            [sprite for photo in real for sprite in photo.sprites()],
            [ground for photo in real for ground in photo.grounds()],
            cut_out_hands(photos / "raised-hands"),
            load_packs(photos / "packs"),
        )


def _pictures(folder: Path, mode: int) -> list[Array]:
    pictures = [cv2.imread(str(file), mode) for file in sorted(folder.glob("*.*"))]
    found = [picture for picture in pictures if picture is not None]
    if not found:
        raise ValueError(f"{folder} holds no picture.")
    return found


def _clip_art(folder: Path) -> list[Array]:
    rng = np.random.default_rng(0)
    sprites = [cloths.fruit(rng) for _ in range(DRAWN_PICTURES)]
    for file in sorted(f for subject in SUBJECTS for f in (folder / subject).rglob("*.png")):
        if file.stat().st_size > MAX_PICTURE_BYTES:
            continue
        with Image.open(file) as opened:
            if opened.width * opened.height > MAX_PICTURE_PIXELS:
                continue
            picture = opened.convert("RGBA")
        picture = picture.crop(picture.getbbox())
        picture.thumbnail((PICTURE_PX, PICTURE_PX))
        if min(picture.size) > PICTURE_PX / 4:
            sprites.append(cv2.cvtColor(np.array(picture), cv2.COLOR_RGBA2BGRA))
    return sprites


class Props:
    def __init__(self, rng: Generator, sources: Sources, decks: int) -> None:
        self.sources, self._rng = sources, rng
        styles = [DeckStyle(rng, sources.fonts) for _ in range(decks)]
        self.decks = [self._some_cards(rng, style) for style in styles]
        pairs = zip(styles, self.decks, strict=True)
        self.paper_decks = [cards for style, cards in pairs if not style.coloured_field]
        self.coloured_decks = [
            cards for style, cards in zip(styles, self.decks, strict=True) if style.coloured_field
        ]
        self.ordinary_decks = [self._ordinary_cards(rng) for _ in range(decks // 2)]
        hands = sources.hands + [drawn_hand(rng) for _ in range(len(sources.hands) // 3)]
        if sources.raised_hands:
            hands += [pick(rng, sources.raised_hands) for _ in range(len(hands))]
        hands = [pick(rng, hands) for _ in range(decks)]
        hands = [reposed(rng, hand) if rng.random() < 0.6 else hand for hand in hands]
        self.arms = [arm_sprite(rng, hand) for hand in hands]
        self.arms = [lit_from_aside(rng, arm) if n % 3 else arm for n, arm in enumerate(self.arms)]
        self.clutter = [clutter(rng, sources.fonts) for _ in range(decks // 2)]
        self.clutter += [household_thing(rng, sources.pictures) for _ in range(decks // 2)]
        self.boxes = [
            printed_box(rng, sources.fonts, pick(rng, self.decks)) for _ in range(decks // 6)
        ]
        self.clutter += self.boxes

    @cached_property
    def people(self) -> list[Person]:
        return [person(self._rng, load_mannequin()) for _ in self.decks]

    @cached_property
    def toys(self) -> list[list[Thing]]:
        fonts, pictures = self.sources.fonts, self.sources.pictures
        return [toy_set(self._rng, fonts, pictures) for _ in range(len(self.decks) // 2)]

    @cached_property
    def homemade_decks(self) -> list[list[Array]]:
        fonts, pictures = self.sources.fonts, self.sources.pictures
        return [homemade_deck(self._rng, fonts, pictures) for _ in range(len(self.decks) // 3)]

    def ordinary_deck(self, rng: Generator) -> OrdinaryDeck:
        sources = self.sources
        return OrdinaryDeck(rng, sources.fonts, sources.sign_font, sources.pictures)

    def _some_cards(self, rng: Generator, style: DeckStyle) -> list[Array]:
        cards = [
            style.card(int(face))
            for face in (*rng.integers(0, 12, 5), *[WILD_CLASS] * 2, BACK_CLASS)
        ]
        symbol = symbol_card(style, int(rng.integers(SYMBOL_COUNT)), self.sources.sign_font)
        return [*cards[:-1], symbol, cards[-1]]

    def _ordinary_cards(self, rng: Generator) -> list[Array]:
        deck, real = self.ordinary_deck(rng), self.sources.real_cards
        if self.sources.packs and rng.random() < PACK_SHARE:
            pack = pick(rng, self.sources.packs)
            back = pick(rng, [*pack.backs, deck.back(), deck.fine_back()])
            return [*(pick(rng, pack.faces) for _ in range(6)), *[back] * 3]
        photographed = bool(real) and rng.random() < 0.25
        drawn = pick(rng, (deck.face, deck.face, deck.face, deck.pictured_face))
        faces = [pick(rng, real) if photographed else drawn() for _ in range(6)]
        return [*faces, *[pick(rng, (deck.back, deck.fine_back))()] * 3]
