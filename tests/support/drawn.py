"""Pictures of drawn cards, for tests that need no outside data."""

import cv2
import numpy as np

from models.drawing import lettering, paint
from models.drawing.deck import DeckStyle
from skipbo.demo.artwork import demo_artwork

WIDTH_PX = 100


def printed_cards():
    return demo_artwork().cards


def lettered_cards():
    """A home-made deck in one colour, whose symbols no network was shown."""
    cards = []
    for text in ["ab", "ad", "e", "f", "g", "h", "k", "m", "&", "@", "w", "yz", "$"]:
        card = paint.flat((104, 160), (225, 240, 245))
        mask = lettering.text_mask(lettering.BUILT_IN_FONT, text, 2)
        lettering.stamp(card, mask, (52, 70), lettering.Ink((120, 40, 30)))
        cv2.circle(card, (52, 132), 6, (40, 40, 160), -1)
        cards.append(np.dstack([card, paint.rounded_mask((104, 160), 0, 6)]))
    return [*cards, DeckStyle(np.random.default_rng(3), [lettering.BUILT_IN_FONT]).card(13)]


def laid_out(cards, faces=range(14), per_row=5, askew=0.0, seed=0, width=WIDTH_PX):
    """A face of None leaves a gap. Cards lie either way up."""
    rng = np.random.default_rng(seed)
    photo = cv2.resize(demo_artwork().table, (13 * width, 9 * width))
    for place, face in enumerate(faces):
        row, column = divmod(place, per_row)
        at = complex(1.45 * (column - (per_row - 1) / 2), 2.0 * (row - 1)) * np.exp(1j * askew)
        centre = (np.array([at.real + 6.5, at.imag + 4.5]) + rng.normal(0, 0.05, 2)) * width
        angle = askew + rng.normal(0, 0.05) + np.pi * rng.integers(2)
        if face is not None:
            paint.paste(photo, cards[face], paint.rectangle(centre, width, angle), (1, 2, 5, 0.3))
    return photo


def saved(path, photo):
    path.write_bytes(cv2.imencode(path.suffix.lower(), photo)[1].tobytes())
    return path


def as_video(path, frames, fps=10):
    writer = None
    for _, image in frames:
        writer = writer or cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, image.shape[1::-1]
        )
        writer.write(image)
    writer.release()
    return path
