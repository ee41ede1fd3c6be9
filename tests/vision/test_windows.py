"""What the finder may put off looking at."""

import numpy as np

from vision.detection.scanner import CARDS_FIDGET
from vision.detection.windows import Windows
from vision.view.canvas import Canvas
from vision.view.frame import Pyramid, SteadyFrame, scaling

FRAME = SteadyFrame(Pyramid(np.zeros((1080, 1920, 3), np.uint8)), scaling(70, 70))
CANVAS = Canvas(FRAME, scaling(1 / 70, 1 / 70))


def looks(times, row):
    """Whether a card-sized change so far from the top edge is looked at, at each of these times."""
    windows, changed = Windows(CANVAS, CARDS_FIDGET), np.zeros(CANVAS.cells, np.uint8)
    windows.around(0, changed, None)
    changed[row : row + 12, 100:110] = 1
    return [bool(windows.around(t, changed, None)) for t in times]


def test_a_card_by_the_edge_is_looked_at_on_the_first_frame_after_a_gap():
    assert looks([2], row=8) == [True]


def test_only_by_the_edge_is_what_never_keeps_still_seldom_looked_at():
    times = np.arange(1, 100) / 10
    assert 2 <= sum(looks(times, row=8)[30:]) <= 3
    assert all(looks(times, row=CANVAS.cells[0] // 2))
