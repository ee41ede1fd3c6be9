import numpy as np
import pytest

from models.drawing.paint import flat, paste, rectangle
from models.training.visits.outlines import FOUND, Outliner
from skipbo.demo.artwork import demo_artwork


@pytest.mark.parametrize("seed", range(3))
def test_a_drawn_cards_outlines_are_where_the_finder_sees_it_and_not_where_it_is_said_to_be(seed):
    image, corners = flat((220, 220), (60, 90, 40)), rectangle(np.full(2, 110.0), 70, seed)
    paste(image, demo_artwork().cards[seed], corners)
    outliner = Outliner(np.random.default_rng(seed), np.array([[70.0, 0, 110], [0, 70, 110]]))
    for found in outliner.outlines(image, 0.15 + 0j, seed)[:FOUND]:
        assert outliner.in_picture(found).mean(0) == pytest.approx((110, 110), abs=3)
