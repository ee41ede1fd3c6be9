"""Games won or points to 500, and the choices that belong to one player."""

import json
import shutil
from contextlib import closing
from datetime import timedelta

import pytest

from referee import rules
from referee.api import Options
from skipbo.language import Language
from skipbo.session.notifier import Notifier
from skipbo.session.session import Session
from skipbo.session.terminal import Terminal
from skipbo.settings import Settings, following_the_players
from skipbo.speech.narrator import Narrator
from skipbo.storage import preferences
from skipbo.storage.journal import read_journal
from skipbo.storage.match import MatchScore
from skipbo.storage.notes import notes_value, now, parse_notes
from skipbo.storage.scoreboard import Scoreboard
from tests.support.damage import stored
from tests.support.paths import SAMPLES

NAMES = ("Léa", "Tom")
OLD_GAME = read_journal(SAMPLES / "journal-v1.jsonl")
DEAL = rules.deal([1, 1], 7)
OWN = {"stocks": (10, None), "tips": (0,), "read_to": (1,)}


def won_by_lea(**changes):
    pile_map = OLD_GAME.notes.pile_map._replace(chairs=(0, 1))
    notes = OLD_GAME.notes._replace(names=NAMES, pile_map=pile_map, **changes)
    return MatchScore(notes, DEAL.with_stock(1, rules.NO_CARD, 0))


def counts_points(earlier=None, finished=(), **choices):
    settings = Settings(Language("en"), Options(), NAMES, speaks=False, **choices)
    notifier = Notifier(settings, Terminal(settings.language, None))
    with closing(Session(settings, notifier, None, earlier, Scoreboard(finished))) as session:
        return bool(session.settings.points)


def test_a_new_family_counts_games_and_one_that_played_to_500_still_does():
    assert not counts_points()
    assert counts_points(finished=[won_by_lea()])
    assert counts_points(earlier=OLD_GAME._replace(path=None))
    assert not counts_points(finished=[won_by_lea()], points=False)
    later = won_by_lea(counts_points=False, written=now() + timedelta(1))
    assert not counts_points(finished=[later, won_by_lea()])


def test_settings_of_version_one_keep_their_points_and_their_reading_once_saved_again():
    stored("settings.json", b'{"version":1,"talk":"moves"}')
    preferences.remember({"stock": 5})
    choices = preferences.recall()[0]
    assert (choices["points"], choices["read_to"]) == (True, tuple(range(6)))


def test_a_new_familys_settings_do_not_turn_the_points_on():
    preferences.remember({"stock": 5})
    assert preferences.recall() == ({"stock": 5}, [])


def test_settings_of_version_two_open_whole():
    sample = SAMPLES / "settings-v2.json"
    shutil.copy(sample, stored("settings.json", b""))
    choices, problems = preferences.recall()
    whole = {"version": 2} | json.loads(json.dumps(choices))
    assert (whole, problems) == (json.loads(sample.read_bytes()), [])


def test_games_won_follow_the_names_and_outlast_points_that_nobody_counts():
    score = won_by_lea(points_before=(480, 0), wins_before=(3, 1), counts_points=False)
    assert parse_notes(notes_value(score.notes), 2, 1) == score.notes
    assert Scoreboard([score]).before_a_game(NAMES[::-1], DEAL).wins == (1, 4)
    assert score.outcome(Narrator(Language("fr"), NAMES)) == "Parties gagnées : Léa 4, Tom 1."
    match_won = won_by_lea(points_before=(480, 0), wins_before=(3, 1))
    assert Scoreboard([match_won]).before_a_game(NAMES, DEAL).wins == (0, 0)
    assert won_by_lea(counts_points=False).outcome(Narrator(Language("en"), NAMES)) == ""


@pytest.mark.parametrize(
    ("names", "are_renamed", "stocks", "tips", "read_to"),
    [
        (("tom", "Léa"), True, (None, 10), (1,), (0,)),
        (("Lea", "Tom"), True, (10, None), (0,), (1,)),
        (("Zoé", "Tom"), False, (None, None), (), (1,)),
        (("Zoé", "Léa"), True, (None, 10), (1,), ()),
    ],
)
def test_a_players_own_choices_change_chairs_with_them(names, are_renamed, stocks, tips, read_to):
    own = OWN | following_the_players(OWN, NAMES, names, are_renamed)
    assert (own["stocks"][:2], own["tips"], own["read_to"]) == (stocks, tips, read_to)
