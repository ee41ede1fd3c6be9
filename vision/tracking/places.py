"""A place is where a pile lies or lay. This pairs the places with the cards found in a frame."""

from dataclasses import dataclass, field

import numpy as np

from models.spec import Array
from vision import quads
from vision.tracking.appearance import Look

# How far a pile's next top card may lie from its last: in widths across and in lengths along.
# Fanned piles step along, and the next pile is a whole card away.
PILE_REACH = (0.72, 0.72)
# An empty place claims a new card only if it is laid about where the old pile was.
EMPTY_REACH = (0.55, 0.5)
LOOKS_KEPT = 20  # more than the deepest pile


@dataclass
class Place:
    number: int
    corners: Array
    top: Look | None = None
    looks: list[Look] = field(default_factory=list)
    hidden_since: float | None = None
    handled: bool = False  # a hand was over it, or the view was lost, since it was last seen
    bare_since: float | None = None
    is_out_of_view: bool = False  # the camera has moved off it
    was_bare: bool = False  # at some time, so whatever lies there now was brought

    def hide(self, t: float) -> None:
        if self.hidden_since is None:
            self.hidden_since = t

    def show(self, look: Look | None) -> None:
        self.top, self.hidden_since, self.bare_since, self.handled = look, None, None, False
        if look is None:
            self.looks.clear()
            self.was_bare = True
            return
        self.corners = look.corners
        if all(look is not known for known in self.looks):
            self.looks = [*self.looks[1 - LOOKS_KEPT :], look]

    def move(self, shift: Array) -> None:
        self.corners = self.corners + shift
        for look in self.looks:
            look.corners = look.corners + shift


def assign(places: list[Place], outlines: list[Array]) -> dict[int, int]:
    """Each place's card, by the place's number, as an index into `outlines`."""
    if not places or not outlines:
        return {}
    centres, across, along = quads.poses([place.corners for place in places])[..., None]
    gaps = (quads.poses(outlines)[0] - centres).conj()
    wide, long = np.array([PILE_REACH if place.top else EMPTY_REACH for place in places]).T[
        ..., None
    ]
    distance = np.maximum(abs((gaps * along).imag) / wide, abs((gaps * across).imag) / long)
    distance /= abs((across.conj() * along).imag)
    chosen: dict[int, int] = {}
    rows, cards = (distance < 1).nonzero()
    near = zip(distance[rows, cards].tolist(), rows.tolist(), cards.tolist(), strict=True)
    for _, row, card in sorted(near, key=lambda pair: (places[pair[1]].top is None, pair)):
        if places[row].number not in chosen and card not in chosen.values():
            chosen[places[row].number] = card
    return chosen
