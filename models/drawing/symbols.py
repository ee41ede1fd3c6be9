"""Faces of other games. Telling them apart keeps the reader's features general."""

import cv2
import numpy as np

from models.drawing.deck import DeckStyle
from models.drawing.lettering import text_mask
from models.spec import Array

# No letter that is a Roman numeral, or that looks like a digit.
LETTERS = ("A", "E", "F", "H", "K", "N", "P", "R", "U", "W", "Y", "0", "+2", "+4", "?", "#", "%")
SIGNS = "♠♣♥♦★☀☂☎☯☺♞♜♛♪✈✂✚❄⚓⚑▲■●◆⇄⊘✿☾⌂∞"
MAX_PIPS = 9
SYMBOL_COUNT = len(LETTERS) + len(SIGNS) + MAX_PIPS


def symbol_card(style: DeckStyle, symbol: int, sign_font: str) -> Array:
    if symbol < len(LETTERS):
        return style.face(text_mask(style.font, LETTERS[symbol], style.weight))
    symbol -= len(LETTERS)
    if symbol < len(SIGNS):
        return style.face(text_mask(sign_font, SIGNS[symbol]))
    pips = np.zeros((90, 90), np.uint8)
    for pip in range(symbol - len(SIGNS) + 1):
        cv2.circle(pips, (15 + pip % 3 * 30, 15 + pip // 3 * 30), 11, 255, -1, cv2.LINE_AA)
    return style.face(pips)
