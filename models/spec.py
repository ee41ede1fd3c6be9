"""What the ONNX files take and give: the one agreement between training and vision."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

FINDER_FILE = Path(__file__).with_name("finder.onnx")
PEOPLE_FILE = Path(__file__).with_name("people.onnx")
PLACING_FILE = FINDER_FILE.with_name("placing.npz")
READER_FILE = Path(__file__).with_name("reader.onnx")

CARD_ASPECT = 88 / 57

# Pictures are shrunk until a card is about this long: enough to tell a top card from those
# under it, and small enough to look at a whole table in a few hundredths of a second.
FINDER_CARD_LENGTH_PX = 44
FINDER_STRIDE = 8
HAND_MASK_STRIDE = 4
PEOPLE_SHRINK = 2  # Hands are larger than a pile's edges, so they are marked in a smaller picture.
FINDER_SIZE_MULTIPLE = 16

READER_SIZE = (48, 72)
# The crop reaches past the card on each side, so that a slightly wrong corner cuts nothing off.
READER_MARGIN = 0.06
# After 1 to 12. "Other" is a card whose face is none of Skip-Bo's.
WILD_CLASS, BACK_CLASS, OTHER_CLASS, NO_CARD_CLASS = 12, 13, 14, 15
CLASS_COUNT = 16
