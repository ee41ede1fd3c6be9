import numpy as np
import pytest

from models.drawing.paint import flat, paste, rectangle
from models.training.visits.outlines import Outliner
from skipbo.demo.artwork import demo_artwork


@pytest.mark.parametrize("seed", range(3))
def test_a_drawn_cards_outlines_are_where_the_finder_sees_it_and_not_where_it_is_said_to_be(seed):
    image, corners = flat((220, 220), (60, 90, 40)), rectangle(np.full(2, 110.0), 70, seed)
    paste(image, demo_artwork().cards[seed], corners)
    outliner = Outliner(np.random.default_rng(seed), np.array([[70.0, 0, 110], [0, 70, 110]]))
    found = outliner.found(image, 0.15 + 0j, seed)
    assert outliner.in_picture(found).mean(0) == pytest.approx((110, 110), abs=3)


@pytest.mark.parametrize("seed", range(6))
def test_a_rough_outline_is_moved_onto_the_top_card_and_not_the_one_under_it(seed):
    image, corners = flat((220, 220), (60, 90, 40)), rectangle(np.full(2, 110.0), 70, seed)
    under = rectangle(np.array([115.0, 106]), 70, seed + 0.08)
    for face, outline in enumerate((under, corners), seed):
        paste(image, demo_artwork().cards[face], outline, (1, 1, 2, 0.3))
    outliner = Outliner(np.random.default_rng(seed), np.array([[70.0, 0, 110], [0, 70, 110]]))
    rough = rectangle(np.array([0.04, -0.03]), 1.04, seed + 0.05)
    exact = outliner.in_picture(outliner.refined(image, rough))
    assert abs(outliner.in_picture(rough) - corners).max() > 4
    assert exact == pytest.approx(corners, abs=1.5)
