"""The shipped reader, on a font that it was not trained on."""

import cv2
import numpy as np
import pytest

from models.drawing.deck import DeckStyle
from models.drawing.lettering import BUILT_IN_FONT
from models.shapes import rectify
from vision.recognition.reader import Reader
from vision.survey import SURE_READING

DECKS = 30


def seen_from_above(card):
    small = cv2.resize(card[..., :3], (48, 74), interpolation=cv2.INTER_AREA)
    outline = np.array([[0, 0], [48, 0], [48, 74], [0, 74]], np.float32)
    return rectify(cv2.GaussianBlur(small, (0, 0), 0.7), outline)


@pytest.mark.parametrize("number", [3, 5, 8])
def test_a_numeral_that_heavy_print_nearly_closes_is_never_surely_misread(number):
    crops = []
    for seed in range(DECKS):
        style = DeckStyle(np.random.default_rng(seed), [BUILT_IN_FONT])
        style.weight = 3
        crops.append(seen_from_above(style.card(number - 1)))
    readings = Reader().read_cards(np.stack(crops))
    assert np.delete(readings, number - 1, axis=1).max() < SURE_READING
