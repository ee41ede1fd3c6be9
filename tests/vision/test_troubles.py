"""Short drawn games under a troubled camera or on a printed cloth, from frames to the record."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.simulation.films import SimulatedCamera, filmed
from benchmarks.simulation.session import session_lines
from benchmarks.simulation.troubles import movement, picture
from models.drawing import paint
from models.spec import OTHER_CLASS
from referee.api import Options
from skipbo.demo.artwork import demo_artwork
from tests.support.drawn import laid_out, lettered_cards, printed_cards
from tests.support.scripted import Result, Script, builds, discard
from vision.pipeline import Pipeline
from vision.recognition.reader import best_face
from vision.view.frame import flipped

CAMERA = SimulatedCamera(size=(800, 450), fill=0.85)
MID_GAME_S = 7


def two_turns():
    return Script().turn(*builds(1, 1, 2), discard(1, 7)).turn(*builds(2, 3, 10)).wait(2)


@pytest.mark.parametrize(
    "troubles",
    [
        [
            movement.moved(movement.shake(Random(1)), movement.bumps(Random(1), [0.5, MID_GAME_S])),
            picture.rolling_bands(Random(1), 0.15),
        ],
        [movement.mirror, movement.half_turn(MID_GAME_S), picture.burnt_in_clock(Random(1))],
        [movement.moved(movement.zoom(MID_GAME_S, 1, 1.15))],
    ],
    ids=["shake and bands", "mirror and half turn", "zoom"],
)
def test_a_game_is_judged_as_without_its_cameras_troubles(troubles):
    frames = filmed(two_turns().played, demo_artwork(), CAMERA, troubles)
    result = Result(session_lines(frames, Options(stock=4)))
    assert [(move.seat, move.card) for move in result.moves] == [(1, 1), (1, 2), (1, 7), (2, 3)]
    assert [(call["code"], call["seat"]) for call in result.of("foul")] == [("wrong_number", 2)]
    assert result.remarks == ["wrong_number"]


def shown(pipeline, image, start, seconds):
    return [pipeline.observe(start + n / 10, image) for n in range(int(10 * seconds))]


def faces(pipeline):
    return sorted(best_face(card.odds)[0] for card in pipeline.cards().values())


def laid_on(image, faces, width):
    image = image.copy()
    for n, face in enumerate(faces):
        centre = np.array([150 + 1.6 * width * n, 400])
        paint.paste(image, printed_cards()[face - 1], paint.rectangle(centre, width, 0.05))
    return image


def test_cards_that_are_laid_overturn_the_size_that_print_had_given():
    mat = paint.flat((800, 560), (60, 110, 50))
    for n, card in enumerate(printed_cards()[:6]):
        paint.paste(mat, card, paint.rectangle(np.array([150 + 90.0 * n, 100]), 34, 0))
    pipeline = Pipeline()
    shown(pipeline, mat, 0, 2)
    assert faces(pipeline) == [1, 2, 3, 4, 5, 6]
    seen = shown(pipeline, laid_on(mat, [10, 11], 100), 2, 3)
    sizes = [s.top.pose.size for o in seen for s in o.sightings if s.top]
    assert sum(o.is_new_view for o in seen) == 1 and faces(pipeline) == [10, 11]
    assert sizes[-2:] == pytest.approx([1.24, 1.24], abs=0.1)


def test_a_mirror_that_the_first_cards_hid_is_found_later_and_the_places_are_kept():
    table = paint.flat((800, 560), (60, 110, 50))
    pipeline, seen, laid = Pipeline(), [], []
    pipeline._recogniser.reader.is_mirrored = lambda crops: False
    pipeline._recogniser.reader.mirror_evidence, evidence = (
        lambda crop: 0.0,
        pipeline._recogniser.reader.mirror_evidence,
    )
    for face in (7, 4, 3, 5, 12):
        if len(laid) == 2:
            places = set(pipeline.cards())
            pipeline._recogniser.reader.mirror_evidence = evidence
        laid.append(face)
        seen += shown(pipeline, flipped(laid_on(table, laid, 70)), 1.5 * len(laid), 1.5)
    assert faces(pipeline) == sorted(laid) and pipeline.flips == (True, False)
    assert places < set(pipeline.cards()) and not any(o.is_new_view for o in seen)


def test_a_camera_that_is_raised_before_the_game_shows_each_pile_once():
    script, pipeline = Script().wait(6), Pipeline()
    raised = [movement.moved(movement.raised(Random(2), 4))]
    frames = filmed(script.played, demo_artwork(), replace(CAMERA, size=(960, 540)), raised)
    seen = [pipeline.observe(*frame) for frame in frames]
    last = max(n * o.is_new_view for n, o in enumerate(seen))
    piles = {(s.place, s.top and s.top.face) for o in seen[last:] for s in o.sightings}
    assert sorted(face for _, face in piles) == [9, 10, 14]


def test_another_table_is_taken_up_afresh():
    pipeline, cards = Pipeline(), printed_cards()
    shown(pipeline, laid_out(cards, range(5), width=60), 0, 1)
    seen = shown(pipeline, laid_out(cards, [None] * 6 + [6, 7, 8], 3, 0.5, width=60), 1, 6)
    assert seen[5].blind and sum(o.is_new_view for o in seen) == 1
    assert faces(pipeline) == [7, 8, 9]


def test_a_camera_that_comes_much_closer_while_covered_finds_the_cards_again():
    pipeline, cards = Pipeline(), printed_cards()
    shown(pipeline, laid_out(cards, range(5), width=45), 0, 1)
    close = laid_out(cards, [None] * 3 + [6, 7, 9], 3, width=130)[380:785, 550:1135]
    assert not shown(pipeline, close, 1, 7)[-1].blind
    assert faces(pipeline) == [7, 8, 10]


def test_a_half_turn_before_the_first_move_keeps_the_places_and_the_way_up():
    pipeline, table = Pipeline(), laid_out(printed_cards(), [2, None, 13, None, 6], width=60)
    shown(pipeline, table, 0, 1)
    before = pipeline.outlines()
    seen = shown(pipeline, flipped(table, (True, True)), 1, 2)
    assert pipeline.flips == (True, True) and not any(o.sightings or o.is_new_view for o in seen)
    for place, corners in pipeline.outlines().items():
        assert corners == pytest.approx(before[place], abs=0.005)


def test_a_card_of_another_game_laid_where_a_first_pile_was_is_no_print():
    table = paint.flat((800, 560), (60, 110, 50))
    pipeline, others = Pipeline(), laid_on(table, [4, 7, 10], 70)
    emptied = others.copy()
    emptied[:, :200] = table[:, :200]
    ace = emptied.copy()
    paint.paste(ace, lettered_cards()[9], paint.rectangle(np.array([150, 400]), 70, 0))
    seen = [
        o
        for n, image in enumerate((others, emptied, ace))
        for o in shown(pipeline, image, 2 * n, 2)
    ]
    assert [card.odds.argmax() for card in pipeline.cards().values()].count(OTHER_CLASS) == 1
    assert not any(o.is_new_view for o in seen)


def test_a_small_card_printed_on_the_mat_is_no_card_before_or_after_a_pile_has_lain_on_it():
    mat = paint.flat((800, 560), (60, 110, 50))
    paint.paste(mat, printed_cards()[11], paint.rectangle(np.array([486, 400]), 48, 0))
    pipeline, seen = Pipeline(), []
    for n, laid in enumerate(([4, 7, 10], [4, 7, 10, 3], [4, 7, 10])):
        shown(pipeline, laid_on(mat, laid, 70), 3 * n, 3)
        seen.append(faces(pipeline))
    assert seen == [[4, 7, 10], [3, 4, 7, 10], [4, 7, 10]]
