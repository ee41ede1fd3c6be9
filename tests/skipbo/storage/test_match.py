"""Points from game to game."""

from datetime import timedelta

import pytest

from referee import rules
from skipbo.language import Language
from skipbo.speech.narrator import Narrator
from skipbo.storage.journal import read_journal
from skipbo.storage.match import MatchScore
from skipbo.storage.notes import now
from skipbo.storage.scoreboard import Scoreboard
from tests.support.paths import SAMPLES


def match_score(names, before, hours_ago=0):
    notes = read_journal(SAMPLES / "journal-v1.jsonl").notes
    written = now() - timedelta(hours=hours_ago)
    table = rules.deal([1, 1], 7).with_stock(1, rules.NO_CARD, 0)
    return MatchScore(notes._replace(names=names, points_before=before, written=written), table)


@pytest.mark.parametrize(
    ("last", "names", "points"),
    [
        (match_score(("Léa", "Tom"), (0, 30), 500), ("tom", "Léa"), (30, 60)),
        (match_score((), (0, 30), 1), ("Léa", "Tom"), (60, 30)),
        (match_score((), (0, 30), 20), (), (0, 0)),
        (match_score(("Léa", "Tom"), (0, 30)), ("Léa", "Zoé"), (0, 0)),
        (match_score(("Léa", "Tom"), (440, 30)), ("Léa", "Tom"), (0, 0)),
    ],
)
def test_points_follow_the_same_players_up_to_five_hundred(last, names, points):
    assert Scoreboard([last]).before_a_game(names, last.table).points == points


def test_the_end_of_a_match_is_spoken_and_partners_score_together():
    table = rules.deal([1] * 4, 6, partners=rules.opposite_partners(4))
    table = table.with_stock(2, rules.NO_CARD, 0).with_stock(4, rules.NO_CARD, 0)
    assert rules.points(table) == (0, 85, 0, 85)
    assert Narrator(Language("en"), "ABCD").score(table, (40, 505, 40, 505)) == (
        "That is 85 points. B and D: 505 points. A and C: 40 points. B and D win the match!"
    )
