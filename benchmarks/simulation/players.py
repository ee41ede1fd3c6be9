"""A shuffled deck, and players who choose legal moves or fouls from it."""

from collections.abc import Iterator
from random import Random

from referee import rules
from referee.rules import HAND_SIZE, HIGHEST, MAX_PILES, NO_CARD, WILD, Card, Code, Move, Source

DECK = [*range(1, HIGHEST + 1)] * 12 + [WILD] * 18


class Players:
    def __init__(self, rng: Random, players: int, stock: int, partners: bool = False) -> None:
        self._rng = rng
        self._deck: list[Card] = []
        self.stocks = [[self._card() for _ in range(stock)] for _ in range(players)]
        self.hands: list[list[Card]] = [[] for _ in range(players)]
        teams = rules.opposite_partners(players) if partners else ()
        self.table = rules.deal([cards[-1] for cards in self.stocks], stock, 1, teams)

    def _card(self) -> Card:
        if not self._deck:
            self._deck = self._rng.sample(DECK, len(DECK))
        return self._deck.pop()

    def draw(self) -> None:
        hand = self.hands[self.table.turn - 1]
        hand += [self._card() for _ in range(HAND_SIZE - len(hand))]

    def make(self, move: Move) -> None:
        if move.source is Source.HAND:
            self.hands[move.seat - 1].remove(move.card)
        elif move.source is Source.STOCK:
            self.stocks[move.source_seat - 1].pop()
        self.table = rules.apply(self.table, move)

    def conceivable(self, seat: int) -> Iterator[Move]:
        """Every way for the seat to lay a card that it can pick up, legal or not."""
        table = self.table
        sources = [Move(seat, card, 0) for card in sorted(set(self.hands[seat - 1]))]
        for holder, stock in enumerate(self.stocks, 1):
            owner = holder if holder != seat else 0
            if stock:
                reveals = stock[-2] if len(stock) > 1 else NO_CARD
                sources.append(Move(seat, stock[-1], 0, Source.STOCK, owner, reveals=reveals))
            for number, pile in enumerate(table.discards[holder - 1], 1):
                if pile:
                    sources.append(Move(seat, pile[-1], 0, Source.DISCARD, owner, number))
        for move in sources:
            yield from (move._replace(target=n) for n in _targets(table.builds))
            for onto in range(1, table.players + 1):
                if not move.owner and (onto == seat or move.source is Source.HAND):
                    numbers = _targets(table.discards[onto - 1])
                    yield from (
                        move._replace(target=n, onto=onto) for n in numbers if n != move.pile
                    )

    def choose(self) -> Move:
        table, rng = self.table, self._rng
        legal = [move for move in self.conceivable(table.turn) if not rules.judge(table, move)]
        plays = [move for move in legal if not move.onto]
        from_stock = [move for move in plays if move.source is Source.STOCK]
        if from_stock or (plays and rng.random() < 0.85):
            return rng.choice(from_stock or plays)
        discards = [move for move in legal if move.onto]
        alike = [m for m in discards if table.discard(m.seat, m.target)[-1:] == (m.card,)]
        return rng.choice(alike if alike and rng.random() < 0.8 else discards)

    def run_from(self, move: Move) -> list[Move]:
        """The move, and the cards of the hand that can follow it onto its pile."""
        run, hand, table = [move], list(self.hands[move.seat - 1]), self.table
        while move.source is Source.HAND and not move.onto:
            hand.remove(run[-1].card)
            table = rules.apply(table, run[-1])
            due = table.build(move.target) + 1
            card = next((card for card in (due, WILD) if card in hand), None)
            if due == 1 or card is None:
                break
            run.append(move._replace(card=card))
        return run

    def blunder(self) -> Move | None:
        """A foul of a kind drawn evenly, and one that a camera could in principle see."""
        table, rng = self.table, self._rng
        by_code: dict[Code, list[Move]] = {}
        if buried := list(self._covered_plays()):
            by_code[Code.BURIED_CARD] = buried
        others = [seat for seat in range(1, table.players + 1) if seat != table.turn]
        for seat in (table.turn, rng.choice(others)):
            for move in self.conceivable(seat):
                foul = rules.judge(table, move)
                if foul and self._is_plain(move, foul.code):
                    by_code.setdefault(foul.code, []).append(move)
        return rng.choice(by_code[rng.choice(sorted(by_code))]) if by_code else None

    def _covered_plays(self) -> Iterator[Move]:
        """Covered discards that would fit a building pile."""
        table, seat = self.table, self.table.turn
        for number, pile in enumerate(table.discards[seat - 1], 1):
            for card in sorted(set(pile) - set(pile[-1:])):
                for target in _targets(table.builds):
                    if not rules.judge(table, Move(seat, card, target)):
                        yield Move(seat, card, target, Source.DISCARD, pile=number)

    def _is_plain(self, move: Move, code: Code) -> bool:
        table = self.table
        if code in (Code.OUT_OF_TURN, Code.FOREIGN_PILE):
            mover = move.onto or move.source_seat
            return not rules.judge(
                table._replace(turn=mover), move._replace(seat=mover, owner=0)
            ) and (code is Code.FOREIGN_PILE or mover == move.seat)
        if code is Code.DISCARD_MOVED:
            # A lone card moved to an empty place is a pile pushed aside.
            return bool(table.discard(move.onto, move.target))
        return move.target <= MAX_PILES or code in (Code.FIFTH_BUILD, Code.FIFTH_DISCARD)


def _targets(piles: tuple[object, ...]) -> list[int]:
    """The piles in use, and the first free place."""
    used = [number for number, pile in enumerate(piles, 1) if pile]
    return [*used, next(n for n in range(1, len(piles) + 2) if n not in used)][: MAX_PILES + 1]
