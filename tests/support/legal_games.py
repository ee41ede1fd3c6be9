"""Whole legal games, for property-based tests."""

from random import Random

from hypothesis import strategies as st

from benchmarks.simulation.players import Players

games = st.tuples(st.integers(0, 10**6), st.integers(2, 6), st.integers(1, 12), st.booleans())


def played(seed, seats, stock, partners):
    players = Players(Random(seed), seats, stock, partners)
    start, moves, drawn = players.table, [], 0
    while not players.table.winners:
        if players.table.turn != drawn or not players.hands[drawn - 1]:
            drawn = players.table.turn
            players.draw()
        moves.append(players.choose())
        players.make(moves[-1])
    return start, moves, players
