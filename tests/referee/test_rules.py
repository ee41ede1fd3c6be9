import pytest
from hypothesis import given

from referee import rules
from referee.rules import NO_CARD, WILD, Code, Game, Move, Pass, Source
from tests.support.legal_games import games, played

STOCK, DISCARD = Source.STOCK, Source.DISCARD


def crowded():
    table = rules.deal([5, 6, 7, 8], 10, partners=rules.opposite_partners(4))
    piles = ((9, 2), (3,), (4,), (5,))
    return table._replace(builds=(1, 4, 6, 8), discards=(piles,) * 4)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Move(1, 2, 1), None),
        (Move(1, WILD, 2), None),
        (Move(1, rules.UNKNOWN, 2, DISCARD, pile=1), None),
        (Move(1, 7, 3, STOCK, owner=3), None),
        (Move(1, 2, 1, DISCARD, owner=3, pile=1), None),
        (Move(1, 3, 1), Code.WRONG_NUMBER),
        (Move(1, 5, 1, STOCK, onto=1), Code.STOCK_DISCARDED),
        (Move(1, 2, 2, DISCARD, pile=1, onto=1), Code.DISCARD_MOVED),
        (Move(1, 9, 4, DISCARD, pile=1), Code.BURIED_CARD),
        (Move(1, 1, 5), Code.FIFTH_BUILD),
        (Move(1, 1, 5, onto=1), Code.FIFTH_DISCARD),
        (Move(1, 1, 1, onto=3), Code.FOREIGN_PILE),
        (Move(1, 2, 1, DISCARD, owner=2, pile=1), Code.FOREIGN_PILE),
        (Move(3, 2, 1), Code.OUT_OF_TURN),
        (Pass(2), Code.OUT_OF_TURN),
        # Several rules broken at once: turn, then pile, then source, then fifth pile, then value.
        (Move(2, 9, 5, DISCARD, owner=1, pile=1), Code.OUT_OF_TURN),
        (Move(1, 9, 5, DISCARD, owner=2, pile=1), Code.FOREIGN_PILE),
        (Move(1, 9, 5, DISCARD, pile=1), Code.BURIED_CARD),
        (Move(1, 5, 5, STOCK, onto=1), Code.STOCK_DISCARDED),
        (Move(1, 9, 5), Code.FIFTH_BUILD),
    ],
)
def test_each_move_gets_its_verdict(move, code):
    foul = rules.judge(crowded(), move)
    assert (foul and foul.code) == code


def test_a_pile_starts_at_one_and_frees_its_place_at_twelve():
    table = crowded()._replace(builds=(11, 4, 6, 8))
    table = rules.apply(table, Move(1, WILD, 1))
    assert table.builds == (0, 4, 6, 8)
    assert rules.judge(table, Move(1, 2, 1)) == rules.Foul(Code.BAD_START, 1, 2, due=1)


def test_only_an_empty_stock_wins_whatever_the_count():
    short = rules.apply(rules.deal([1, 2], 1), Move(1, 1, 1, STOCK, reveals=4))
    long = rules.apply(rules.deal([1, 2], 30), Move(1, 1, 1, STOCK, reveals=NO_CARD))
    assert (short.winners, short.stock_left) == ((), (1, 1))
    assert (long.winners, long.stock_left) == ((1,), (0, 30))


def test_partners_win_only_together():
    table = crowded().with_stock(1, NO_CARD, 0)
    assert table.winners == ()
    assert table.with_stock(3, NO_CARD, 0).winners == (1, 3)


@given(games)
def test_undo_retraces_every_table(game):
    start, moves, _ = played(*game)
    replay, tables = Game(start), []
    for move in moves:
        tables.append(replay.table)
        assert replay.push(move) is None
    for table in reversed(tables):
        replay.undo()
        assert replay.table == table
    with pytest.raises(IndexError):
        replay.undo()


@given(games)
def test_no_card_is_made_or_lost(game):
    start, moves, players = played(*game)
    end = players.table
    built = sum(not move.onto for move in moves)
    from_hands = sum(move.source is Source.HAND for move in moves)
    in_discards = sum(len(pile) for seat in end.discards for pile in seat)
    assert from_hands + sum(start.stock_left) == built + in_discards + sum(end.stock_left)
    assert sum(end.builds) % 12 == built % 12
    assert end.stock_left == tuple(map(len, players.stocks))


def test_a_foul_changes_nothing():
    game = Game(crowded())
    assert game.push(Move(1, 9, 1)).due == 2
    assert game.table == crowded()
