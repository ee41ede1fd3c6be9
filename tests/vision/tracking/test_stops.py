from collections import deque

import numpy as np

from vision.tracking.hands.arms import STOPPED, Arm, Fingertip
from vision.tracking.hands.glimpse import Glimpse
from vision.tracking.hands.stops import Arrival, Span, nearest_stop
from vision.tracking.places import Place


def arm_along(*distances):
    """From the pile, ten times a second. As in vision, only fingertips that move are glimpsed."""
    arm = Arm(1, deque())
    for frame, distance in enumerate(distances):
        arm.reach(tip := Fingertip(frame / 10, np.array([0, distance]), None))
        tip.glimpse = Glimpse(np.eye(3), [], lambda: None) if tip.speed > STOPPED else None
    return arm


def test_the_way_back_begins_once_the_hand_has_rested_though_its_card_arrived_sooner():
    arm = arm_along(4, 2, 0.1, 0.9, 0.9, 0.9, 1.6, 3)
    arrival = Arrival(arm, arm.track[2], 0.1)
    assert arrival.way_back() == [arm.track[6].glimpse, arm.track[7].glimpse]


def test_the_way_there_ends_with_the_frame_in_which_the_hand_arrives():
    arm = arm_along(3, 0.5, 0.4, 0.4, 2)
    assert Arrival(arm, arm.track[3], 0.4).way_there()[0] is arm.track[1].glimpse


def test_a_pile_is_dated_by_its_last_visit_though_an_earlier_one_came_nearer():
    arm = arm_along(0, 0, 0, *[3] * 12, 0.7, 0.7, 0.7)
    assert nearest_stop([arm], [np.zeros(2)], Span(0)).tip.t > 1


def test_a_hand_that_comes_once_the_card_is_at_rest_did_not_lay_it():
    laying, passing = arm_along(3, 0.9, 0.9, 3, 6, 9), arm_along(9, 6, 3, 0, 0, 3)
    assert nearest_stop([laying, passing], [np.zeros(2)], Span(0, 0.25)).arm is laying


def test_a_stop_is_at_the_pile_where_the_fingertips_were_before_they_held_a_card():
    arm = arm_along(0.3, 0.3, 0.3, 1.1, 1.1, 1.1, 3, 5, 5)
    pile = Place(7, np.array([[-0.5, -0.8], [0.5, -0.8], [0.5, 0.8], [-0.5, 0.8]]))
    (stop,) = Arrival(arm, arm.track[-1], 0).stops_before([pile])
    assert stop.place == 7 and stop.odds > 0.9
