"""Waits for the next deal: after a win, or at the start if a won game's cards still lie there."""

from referee.observation import Observation
from referee.rules import Table
from skipbo.session.eyes import Eyes
from skipbo.session.game import Game
from skipbo.session.last_game import LastGame
from skipbo.session.next_deal import NextDeal


class BetweenGames:
    def __init__(self, last_game: LastGame | None = None) -> None:
        self.last_game = last_game
        self.next_deal: NextDeal | None = None  # while it is awaited
        self.is_dealing_again = False  # The won table has been cleared, so hands may be held.

    def is_dealt(self, seen: Observation, game: Game, eyes: Eyes) -> bool:
        """Takes each observation in turn."""
        if (won := game.result or self._left_lying(seen, game, eyes)) is None:
            self.next_deal = None
            return False
        tops, outlines = eyes.cards.tops, eyes.pipeline.outlines()
        self.next_deal = self.next_deal or NextDeal(won.players, tops, outlines)
        if seen.is_new_view:
            self.next_deal.forget_looks()
        if game.result:
            self.is_dealing_again = self.next_deal.is_cleared(tops, outlines)
        return self.next_deal.is_dealt(seen.t, tops, outlines)

    def look_again(self) -> None:
        self.next_deal = None
        self.last_game = self.last_game and LastGame(self.last_game.journal)

    def _left_lying(self, seen: Observation, game: Game, eyes: Eyes) -> Table | None:
        last = self.last_game
        if not (last and last.journal.summary.is_won) or game.is_under_way:
            return None
        is_there = self.next_deal or last.is_on_the_table(eyes.cards.tops, seen.t)
        return last.journal.summary.table if is_there else None
