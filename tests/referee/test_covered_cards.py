"""A discard that is pulled from under another, and the innocent moves that look like it."""

import pytest

from benchmarks.simulation import handling
from benchmarks.simulation.stage import Manner
from referee.entries import Accept, Confirm, SetCard
from referee.events import Event, Excuse, Question
from referee.inference.belief import Role
from referee.rules import Code, Foul, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.language import Language
from skipbo.speech.narrator import Narrator
from tests.support.scripted import Script, builds, discard, mark, with_sighting
from tests.support.sitting import Sitting

PILE, DUG, FROM_HAND = Spot("discard", 1, 1), Move(1, 3, 1, Source.DISCARD, pile=1), Move(1, 3, 1)


def with_a_covered_three(fans=True):
    """Seat 1 is to play on a 2, and has a 12 on its 3."""
    script = Script(manner=Manner(fans=fans)).turn(*builds(1, 1, 2), discard(1, 3))
    script.turn(discard(2, 9)).turn(discard(1, 12)).turn(discard(2, 8))
    actors.draw(script.stage, 1)
    return script


def dug_out(fans=True):
    script = with_a_covered_three(fans)
    handling.dig_out(script.stage, DUG, 0)
    return script.wait(4)


def tidied_then_laid(target):
    script = with_a_covered_three()
    script.stage.reach_in(1, 3)
    script.stage.go(script.stage.top_of(PILE), 0.5)
    script.stage.push(PILE, 0j)
    script.stage.drop(target)
    script.stage.withdraw()
    return script.wait(4)


@pytest.mark.parametrize("fans", [True, False])
@pytest.mark.parametrize("goes_back_under", [True, False])
def test_it_is_called_and_cleared(fans, goes_back_under):
    script = dug_out(fans)
    if goes_back_under:
        handling.bury_again(script.stage, DUG, 0)
    else:
        actors.take_back(script.stage, DUG)
    result = script.wait(2).lay(FROM_HAND).refereed()
    assert (result.remarks, result.foul) == (["buried_card", "cleared"], None)
    assert result.table.discard(1, 1) == ((3, 12) if goes_back_under else (12, 3))


def test_it_is_called_though_its_pile_is_seen_after_the_one_it_went_to():
    script = with_a_covered_three()
    began, landed = script.stage.t, handling.dig_out(script.stage, DUG, 0)
    seen = script.observations()
    shifted = next(
        s for o in seen if o.t > began for s in o.sightings if s.top and s.top.face == 12
    )
    seen = [o._replace(sightings=tuple(s for s in o.sightings if s is not shifted)) for o in seen]
    assert script.refereed(with_sighting(seen, landed + 0.7, shifted)).remarks == ["buried_card"]


def test_the_question_says_what_to_do():
    question = Question(Foul(Code.BURIED_CARD, 1, 3), Excuse.FROM_THE_HAND)
    assert "put it back" in Narrator(Language("en")).tell(Event(0, question, (0, 1))).spoken


def test_a_pile_tidied_on_the_way_accuses_nobody_and_play_goes_on():
    result = tidied_then_laid(Spot("build", 0, 1)).lay(discard(1, 7, 2)).refereed()
    assert (result.remarks, result.moves[-2:]) == ([], [FROM_HAND, discard(1, 7, 2)])
    result = tidied_then_laid(Spot("discard", 1, 2)).refereed()
    assert (result.remarks, result.moves[-1]) == ([], discard(1, 3, 2))


def test_a_card_laid_again_is_not_called():
    script = tidied_then_laid(Spot("build", 0, 1))
    actors.take_back(script.stage, FROM_HAND)
    result = script.lay(FROM_HAND, discard(1, 7, 2)).refereed()
    assert (result.of("foul"), result.table.build(1)) == ([], 3)


def test_yes_on_the_page_means_from_the_hand_and_no_is_the_foul():
    sitting = Sitting(dug_out().observations()).until().correct(Accept())
    assert (sitting.result.moves[-1], sitting.result.table.discard(1, 1)) == (FROM_HAND, (3, 12))
    sitting = Sitting(dug_out().observations()).until().correct(Confirm())
    assert sitting.result.remarks[-1] == "buried_card"


@pytest.mark.parametrize(
    ("role", "shown", "card", "pile"),
    [(Role.BUILD, 3, 4, (4, 12)), (Role.DISCARD, 12, 11, (3, 11))],
)
def test_correcting_either_card_leaves_the_other_in_the_record(role, shown, card, pile):
    sitting = Sitting(dug_out().observations()).until()
    assert (
        sitting.correct(SetCard(sitting.place(role, shown), card)).result.table.discard(1, 1)
        == pile
    )


def test_it_is_still_followed_after_a_restart():
    script = dug_out()
    asked = mark(script)
    handling.bury_again(script.wait(6).stage, DUG, 0)
    sitting = Sitting(script.observations()).until(asked)
    result = sitting.take_over(sitting.past()).until().result
    assert result.remarks == ["buried_card", "taken_up", "ask", "cleared"]
    assert result.table.discard(1, 1) == (3, 12)


def test_a_covered_card_that_ends_on_another_discard_pile_is_accepted_as_a_discard():
    script = dug_out()
    script.stage.reach_in(1)
    script.stage.take(Spot("build", 0, 1))
    script.stage.drop(Spot("discard", 1, 2))
    script.stage.withdraw()
    table = Sitting(script.observations()).until().correct(Accept()).result.table
    assert (table.builds, table.discard(1, 2)) == ((2, 0, 0, 0), (3,))
