import numpy as np

from models.shapes import rectify
from models.spec import CLASS_COUNT
from tests.support.drawn import printed_cards
from vision.recognition import templates
from vision.recognition.reader import Reader
from vision.recognition.templates import Deck, Templates


def crop_of(card):
    high, wide = card.shape[:2]
    return rectify(card[..., :3].copy(), np.float32([[0, 0], [wide, 0], [wide, high], [0, high]]))


def test_the_face_that_the_network_reads_is_compared_even_if_a_rough_look_misses_it(monkeypatch):
    crops = [crop_of(card) for card in printed_cards()]
    deck = Templates(Deck("ours", tuple(enumerate(crops))), Reader().read_crops)
    monkeypatch.setattr(templates, "SHORTLIST", 0)
    odds = deck.read(crops[2], np.eye(CLASS_COUNT)[2] * 0.6 + 0.4 / CLASS_COUNT)
    assert odds[2] > 0.99
