"""Checks the camera's placement from what really arrives."""

from collections.abc import Iterator

from models.spec import CARD_ASPECT

FULL_HD_PIXELS = 1920 * 1080
MIN_CARD_LENGTH_PX = 60  # below it, a numeral's strokes are two pixels wide


def advice(
    size: tuple[int, int], card_width_px: float, is_live: bool
) -> Iterator[tuple[str, dict[str, int]]]:
    """Catalogue keys with their details. The card width is 0 until cards have been seen."""
    if is_live and size[0] * size[1] < FULL_HD_PIXELS:
        yield "small_picture", {"width": size[0], "height": size[1]}
    length = round(card_width_px * CARD_ASPECT)
    if 0 < length < MIN_CARD_LENGTH_PX:
        yield "small_cards", {"length": length, "needed": MIN_CARD_LENGTH_PX}
