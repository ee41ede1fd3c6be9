"""The simulated troubles do what they say, or a score under them would mean nothing."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from benchmarks.simulation.troubles import movement, opening, picture
from benchmarks.simulation.troubles.filters import filtered
from benchmarks.simulation.troubles.mix import ROUND, TROUBLES, any_troubles, troubled_film
from skipbo.demo.layout import DRAW
from tests.support.scripted import Script
from vision.capture.sources import Frame

PICTURE = np.random.default_rng(0).integers(30, 220, (90, 160, 3), np.uint8)


@pytest.mark.parametrize(
    ("make", "troubled"),
    [
        (lambda rng: movement.moved(movement.raised(rng, 4)), [True, True, False]),
        (lambda rng: movement.moved(movement.aimed(rng, 4)), [True, True, False]),
        (lambda rng: movement.moved(movement.shake(rng)), [True, True, True]),
        (lambda rng: movement.moved(movement.bumps(rng, [1.5])), [False, True, True]),
        (lambda rng: movement.moved(movement.zoom(3, 1, 1.1)), [False, False, True]),
        (lambda rng: movement.half_turn(3), [False, False, True]),
        (lambda rng: movement.mirror, [True, True, True]),
        (picture.rolling_bands, [True, True, True]),
        (picture.dark_start, [True, True, False]),
        (picture.burnt_in_clock, [True, True, True]),
    ],
)
def test_a_filter_acts_when_it_should_and_leaves_its_input_alone(make, troubled):
    given = PICTURE.copy()
    frames = list(filtered((Frame(t, given) for t in (0, 2, 5)), make(Random(1))))
    assert [not np.array_equal(image, PICTURE) for _, image in frames] == troubled
    assert {image.shape for _, image in frames} == {PICTURE.shape}
    assert np.array_equal(given, PICTURE)


def test_a_deal_starts_bare_and_ends_where_the_game_begins():
    game = Script().stage
    deal = opening.dealing(game, bare_s=2)
    assert {spot: cards for t, spot, cards in deal.changes if t < 2} == {DRAW: ()}
    assert deal.piles == game.piles


def test_a_round_of_seeds_shows_every_trouble():
    assert {name for seed in range(ROUND) for name in any_troubles(seed)} == set(TROUBLES)


def test_a_film_is_the_same_from_the_same_seed_and_its_truth_waits_for_the_deal():
    plain = troubled_film(1, [])[0]
    truth, frames, _ = troubled_film(1, TROUBLES)
    again = troubled_film(1, TROUBLES)[1]
    assert np.array_equal(*(next(islice(each, 1, None)).image for each in (frames, again)))
    (delay,) = {
        round(late["t"] - line["t"], 6) for late, line in zip(truth[1:], plain[1:], strict=True)
    }
    assert delay > 10
