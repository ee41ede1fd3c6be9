"""What can be played, where the piles lie for a player, reading aloud, and a first turn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import rules
from referee.api import Options, Referee
from referee.events import Event, Reminder, Topic
from referee.rules import WILD, Move, Source
from skipbo.commands import dispatch
from skipbo.language import Language
from skipbo.session.notifier import Notifier
from skipbo.session.terminal import Terminal
from skipbo.settings import Settings
from skipbo.speech import plays, recap, sound
from skipbo.speech.engine import Engine
from skipbo.speech.loudspeaker import OwnLoudspeaker
from skipbo.speech.narrator import Narrator, Talk
from tests.support.evening import Evening
from tests.support.listening import NAMES, said_in
from tests.support.scripted import Script, builds, discard

STOCK, DISCARD = Source.STOCK, Source.DISCARD
PILES = (1, 2, 3, 4)
cards = st.integers(1, WILD)


@st.composite
def tables(draw):
    partners = draw(st.sampled_from([(), rules.opposite_partners(4)]))
    table = rules.deal([draw(cards) for _ in range(4)], 5, partners=partners)
    for number in PILES:
        table = table.with_build(number, draw(st.integers(0, 11)))
        for seat in (1, 3):
            table = table.with_discard(seat, number, tuple(draw(st.lists(cards, max_size=2))))
    return table


@given(tables())
def test_every_play_that_is_offered_is_legal_and_none_is_missed(table):
    way, game = plays.way_to_a_stock(table, 1, PILES), rules.Game(table)
    assert [game.push(move) for move in way] == [None] * len(way)
    assert [move.source for move in way] == [DISCARD] * (len(way) - 1) + [STOCK] * bool(way)
    tops = [(seat, table.stock_tops[seat - 1], 0) for seat in range(1, 5)]
    tops += [(s, table.discard(s, n)[-1], n) for s in (1, 3) for n in PILES if table.discard(s, n)]
    moves = [
        Move(1, card, target, DISCARD if pile else STOCK, seat if seat != 1 else 0, pile)
        for seat, card, pile in tops
        for target in PILES
    ]
    legal = [move for move in moves if rules.judge(table, move) is None]
    assert (len(way) == 1) == any(move.source is STOCK for move in legal)
    fitting = plays.discards_that_fit(table, 1, PILES)
    assert set(fitting) <= set(legal)
    assert {move.card for move in fitting} == {m.card for m in legal if m.source is DISCARD}


def asked(script, language="en"):
    """What can I play?, and Repeat for whoever has the turn."""
    settings = Settings(Language(language), Options(stock=script.stock), read_to=(0, 1, 2))
    referee = Referee(settings.game)
    for seen in script.observations():
        referee.step(seen)
    now = referee.snapshot()
    narrator = Narrator(settings.language, NAMES, now.chairs)
    return [
        recap.what_to_play(now, narrator).spoken,
        recap.recap(now, narrator, settings, None).spoken,
    ]


def two_piles(players=2, **layout):
    """The first needs a three, and everybody's stock shows one."""
    script = Script(((9, 3),) * players, **layout)
    return script.turn(*builds(1, 1, 2), Move(1, 1, 2))


def test_a_pile_is_named_from_the_players_own_chair():
    assert asked(two_piles())[0] == "Your stock's three goes on the left pile."
    opposite = two_piles().lay(discard(1, 5))
    assert asked(opposite, "fr")[0] == "Le trois de ton stock va sur la série de droite."
    at_the_end = two_piles(3).lay(discard(1, 5)).turn(discard(2, 8))
    assert asked(at_the_end)[0] == "Your stock's three goes on the furthest pile."


def test_a_pile_that_no_word_picks_out_is_named_by_its_card():
    script = two_piles(around_the_draw_pile=True).lay(Move(1, 1, 3))
    assert asked(script)[0] == "Your stock's three goes on the two."


def test_discards_that_lead_to_the_stock_come_first_and_a_winning_card_is_said():
    script = Script(((4,), (9,))).turn(Move(1, 1, 1), discard(1, 2)).turn(discard(2, 8))
    script.turn(discard(1, WILD, 2)).turn(discard(2, 8, 2))
    answer, everything = asked(script)
    assert answer == (
        "The two on your discards goes on the one. Then the Skip-Bo, your stock's four. "
        "It is your last card!"
    )
    assert everything == (
        f"Your turn, Léa. {answer} Your stock shows a four. Your discards: two, Skip-Bo. "
        "The piles need a one or a two."
    )


def test_with_nothing_in_view_to_play_it_tells_what_to_look_for():
    assert asked(Script().turn(*builds(1, 1, 2)))[0] == (
        "In your hand, look for a one, a three or a Skip-Bo. "
        "If you have none, lay a card in front of you to end your turn."
    )
    assert asked(Script())[0].startswith("Whoever starts draws five cards.")
    assert "take back your nine" in asked(Script().turn(*builds(1, 1, 2, 9)))[0]


def test_reading_aloud_says_what_can_be_played_and_then_only_what_has_changed():
    script = Script(((9, 9, 9), (7, 3, 3))).turn(Move(1, 1, 1), discard(1, 5))
    script.turn(discard(2, 11)).turn(discard(1, 6, 2)).turn(discard(2, 4))
    script.turn(Move(1, 2, 1), discard(1, 8, 3)).turn(Move(2, 3, 1, STOCK, reveals=3))
    script.wait(2).lay(Move(2, 4, 1, DISCARD, pile=1))
    assert said_in(script, "fr", read_to=(1,))[1:] == [
        "À toi, Tom. Ton stock montre le trois. Il faut le un ou le deux.",
        "À toi, Tom. Rien n'a changé.",
        "À toi, Tom. Le trois de ton stock va sur le deux. Il faut le un ou le trois.",
        "Le quatre de tes défausses va sur le trois.",
        "Ton stock montre le trois.",
        "Dessous, il y a le onze.",
    ]


@pytest.mark.parametrize("talk", [Talk.FOULS, Talk.TURNS])
def test_a_beginner_is_talked_through_their_first_turn_and_no_other(talk):
    script = Script(((9, 9, 9), (7, 8, 3))).turn(Move(1, 1, 1), discard(1, 5))
    script.turn(Move(2, 2, 1)).wait(2).lay(Move(2, 3, 1, STOCK, reveals=8)).wait(2)
    script.lay(discard(2, 11)).turn(discard(1, 6, 2))
    end = "If you have none, lay a card in front of you to end your turn."
    turns = [" Your turn, Léa.", "Your turn, Tom."] if talk is Talk.TURNS else [""]
    assert said_in(script, beginners=(1,), talk=talk)[1:] == [
        "Your turn, Tom. Draw until you hold five cards. "
        f"In your hand, look for a one, a two or a Skip-Bo. {end}",
        "Your stock's three goes on the two.",
        "Turn up your stock's top card.",
        "In your hand, look for a one, a four or a Skip-Bo.",
        f"Well done, Tom.{turns[0]}",
        *turns[1:],
    ]


def test_a_card_taken_back_gets_a_chime_and_no_words(tmp_path, monkeypatch):
    monkeypatch.setattr(Engine, "warm_up", lambda _: None)
    monkeypatch.setattr(Engine, "speech", lambda _, text, __: (0, text.encode()))
    script = Script().turn(*builds(1, 1, 2)).regret(Move(1, 11, 1))
    with Evening(voice_out=tmp_path / "said") as evening:
        evening.deal(script.observations()).until().session.notifier.hear_out()
        assert ["said" in line for line in evening.result.of("cleared")] == [False]
    *_, call, last = (path.read_bytes() for path in sorted(tmp_path.glob("said/*")))
    assert b"take back" in call and last == sound.chime(sound.ALL_CLEAR, 1).wav


@pytest.mark.parametrize("is_wanted", [True, False])
def test_a_family_may_turn_off_the_reminders_about_drawing_and_no_other(is_wanted):
    settings = Settings(Language("en"), Options(), speaks=False, draw_reminder=is_wanted)
    notifier, spoken = Notifier(settings, Terminal(settings.language, None)), []
    for topic in (Topic.DRAW, Topic.EXTRA_DRAW, Topic.TURN_STOCK):
        event = Event(0, Reminder(topic, 1), (0, 1))
        notifier.tell(event, words := notifier.words_for(event, NAMES, None, None))
        spoken.append((bool(words.spoken), notifier.last_remark is event))
    assert spoken == [(is_wanted, is_wanted)] * 2 + [(True, True)]


def test_the_help_can_be_chosen_by_flags(skipbo, monkeypatch):
    started = []
    monkeypatch.setattr(dispatch, "watch", lambda _, settings, **__: started.append(settings))
    skipbo("watch", "--names", "Léa,Tom", "--beginners", "tom", "--no-draw-reminder")
    assert [(each.beginners, each.draw_reminder) for each in started] == [((1,), False)]


def test_a_screen_that_awaits_a_touch_is_named_when_no_sound_comes_out(monkeypatch):
    monkeypatch.setattr(Engine, "warm_up", lambda _: None)
    monkeypatch.setattr(OwnLoudspeaker, "play", lambda *_: False)
    with Evening(speaks=True) as evening:
        notifier = evening.act("needs_touch").session.notifier
        notifier.voice.chime()
        notifier.hear_out()
    assert list(notifier.warnings) == ["screen_needs_touch"]
