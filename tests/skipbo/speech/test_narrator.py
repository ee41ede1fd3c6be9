"""What is said during a game."""

from itertools import product

import pytest

from benchmarks.simulation.untidy import untidy_game
from referee.api import Referee
from referee.events import Call, Event, Excuse, Question
from referee.rules import WILD, Code, Foul, Move, Source
from skipbo.demo import actors
from skipbo.language import LANGUAGES, Language
from skipbo.speech import sound
from skipbo.speech.engine import Engine, Manner
from skipbo.speech.narrator import Narrator, Talk
from tests.support.evening import Evening
from tests.support.listening import NAMES, said_in
from tests.support.programs import needs_espeak
from tests.support.scripted import STOCKS, Script, builds, discard

STOCK, DISCARD = Source.STOCK, Source.DISCARD
LONGEST_CALL_S = 4.5


def test_what_is_read_out_is_in_the_record():
    with Evening(names=("A", "B"), read_to=(1,)) as evening:
        evening.deal(Script().turn(Move(1, 1, 1), discard(1, 5)).observations()).until()
        assert [line["said"] for line in evening.result.lines if "said" in line] == [
            "A starts.",
            "Your turn, B. Your stock shows a ten. The piles need a one or a two.",
        ]


def two_rounds():
    script = Script(((7, 7, 4, 2), (3, 11, 12, 10))).turn(Move(1, 1, 1), discard(1, 5))
    script.turn(discard(2, 9)).turn(Move(1, 2, 1, STOCK, reveals=4), Move(1, WILD, 1))
    return script.lay(discard(1, WILD, 2)).turn(discard(2, 6)).wait(1)


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({}, ""),
        ({"talk": Talk.TURNS}, "|À toi, Tom.|À toi, Léa.|À toi, Tom.|À toi, Léa."),
        (
            {"talk": Talk.MOVES},
            "|Un.|Défausse cinq. À toi, Tom.|Défausse neuf. À toi, Léa.|Deux du stock."
            "|Stock : quatre.|Skip-Bo pour le trois.|Défausse Skip-Bo. À toi, Tom."
            "|Défausse six. À toi, Léa.",
        ),
    ],
)
def test_the_voice_says_as_much_as_was_chosen(choices, said):
    assert "|".join(said_in(two_rounds(), "fr", **choices)) == f"Léa commence.{said}"


def test_a_call_gives_the_remedy_then_the_reason():
    script = Script().turn(*builds(1, 1, 2)).regret(Move(1, 11, 1)).regret(Move(1, 9, 2, STOCK))
    assert said_in(script, "fr")[1:] == [
        "Léa, reprends ton onze. Il faut un trois.",
        "Léa, remets ton neuf. Il faut le un ou un Skip-Bo.",
    ]


@pytest.mark.parametrize("stocks", [STOCKS, (*STOCKS, (4, 4, 6, 6))], ids=["two", "three"])
def test_a_double_discard_is_put_to_whoever_made_it(stocks):
    script = Script(stocks).turn(discard(1, 5))
    for seat in range(2, len(stocks) + 1):
        script.turn(discard(seat, 8))
    script.turn(Move(1, 1, 1), discard(1, 3, 2)).wait(1).regret(discard(1, 12, 3))
    assert said_in(script)[1] in (
        "Léa, take back your twelve. You already discarded.",
        "Léa, one discard only. If that makes two, take back your twelve.",
    )


@pytest.mark.parametrize("stocks", [STOCKS, (*STOCKS, (4, 4, 6, 6))], ids=["two", "three"])
def test_a_forgotten_discard_is_put_to_whoever_forgot(stocks):
    script = Script(stocks).turn(discard(1, 5)).turn(discard(2, 2))
    script = script.turn(discard(3, 8)) if len(stocks) > 2 else script
    actors.draw(script.turn(Move(1, 1, 1)).stage, 2)
    said = said_in(script.regret(Move(2, 2, 1, DISCARD, pile=1)))[1]
    assert said in (
        "Léa, discard first. Tom, take back your two.",
        "Léa, did you discard? If not, Tom, take back your two.",
    )


def test_one_card_left_is_said_once_even_if_the_stock_was_longer():
    script = Script(((9, 3, 2, 1), (3, 11, 12, 10)))
    script.turn(*(Move(1, card, 1, STOCK, reveals=top) for card, top in ((1, 2), (2, 3), (3, 9))))
    script.stock = 3
    assert said_in(script) == ["Léa starts.", "Léa has one card left!"]


def longest_calls(language):
    """With no names, and the cards that take longest to say."""
    narrator = Narrator(language)
    for code in Code:
        source = STOCK if code in (Code.STOCK_DISCARDED, Code.DISCARD_MOVED) else Source.HAND
        card = WILD if language.code == "fr" and code is not Code.WRONG_NUMBER else 11
        foul = Foul(code, 4, card, due=1 if code is Code.BAD_START else 7, wronged=6)
        yield narrator.tell(
            Event(0, Call(foul, Move(4, card, 1, source), Excuse.RIGHT_CARD), ())
        ).spoken
    yours = language.say("your_number", number=language.number(11))
    yield language.say("forgot_discard", name="Tom", other="Léa", yours=yours)


@pytest.mark.parametrize(
    ("foul", "excuse", "question", "answers"),
    [
        (
            Foul(Code.WRONG_NUMBER, 1, 5, due=4),
            Excuse.RUN,
            "Léa, it needs a four. If there is none under your five, take it back.",
            ("There is a four under it", "There is none"),
        ),
        (
            Foul(Code.BAD_START, 1, 2, due=1),
            Excuse.RUN,
            "Léa, it needs a one or a Skip-Bo. If there is none under your two, take it back.",
            ("There is a one under it", "There is none"),
        ),
        (
            Foul(Code.OUT_OF_TURN, 2, 3, wronged=1),
            Excuse.TURN_WAS_OVER,
            "Léa, did you discard? If not, Tom, take back your three.",
            ("Léa has discarded", "Léa forgot"),
        ),
        (
            Foul(Code.WRONG_NUMBER, 1, 7, due=8),
            Excuse.RIGHT_CARD,
            "Léa, careful. It needs an eight. If it is a mistake, take back your seven.",
            ("The card is right", "It is a mistake"),
        ),
    ],
)
def test_a_question_says_what_to_do_and_has_its_own_answers(foul, excuse, question, answers):
    words = Narrator(Language("en"), NAMES).tell(Event(0, Question(foul, excuse), ()))
    assert (words.spoken, words.answers) == (question, answers)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_call_and_question_names_its_card_for_a_player_who_has_moved_on(code):
    narrator, nine = Narrator(Language(code), NAMES), Language(code).number(9)
    for kind, excuse in product(Code, Excuse):
        foul = Foul(kind, 1, 9, due=4, wronged=2)
        for report in (Call(foul, Move(1, 9, 1), excuse), Question(foul, excuse)):
            assert nine in narrator.tell(Event(0, report, ())).spoken


@needs_espeak
@pytest.mark.parametrize("code", LANGUAGES)
def test_no_call_outlasts_a_childs_attention(code):
    language = Language(code)

    def seconds(text):
        speech = Engine().speech(language.for_the_voice(text), Manner(code))[1]
        return sound.mixed(speech, sound.ALERT, 1).seconds

    lengths = {text: seconds(text) for text in longest_calls(language)}
    assert {text: s for text, s in lengths.items() if not 2 < s <= LONGEST_CALL_S} == {}


def test_the_page_shows_a_question_as_it_was_asked_though_play_has_gone_on():
    """Here a card is lent, and the turn passes while the question is open."""
    _, observations, options = untidy_game(16)
    referee, narrator = Referee(options), Narrator(Language("en"), NAMES)
    asked, shown = set(), set()
    for observation in observations[:500]:
        reports = [e for e in referee.step(observation) if isinstance(e.report, Call | Question)]
        asked |= {narrator.tell(event) for event in reports}
        if (now := referee.snapshot()) and now.open_call:
            shown.add(narrator.open_call(now))
    assert shown == asked != set()
