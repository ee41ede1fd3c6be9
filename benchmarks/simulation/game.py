"""One simulated game at a family table, with its truth in the format of the test films."""

import cmath
from dataclasses import dataclass, field, replace
from random import Random

from benchmarks.simulation import gestures
from benchmarks.simulation.belongings import Belongings, Keeping
from benchmarks.simulation.players import Players
from benchmarks.simulation.scattered import any_scattered_table
from benchmarks.simulation.tables import OPEN_HAND, CrosswiseStage, FamilyLayout, any_family_table
from referee import rules
from referee.events import skipped_cards
from referee.inference.belief import BACK
from referee.record import codec
from referee.record.jsonl import Line
from referee.rules import Code, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import ASIDE, DRAW, Layout, Spot
from skipbo.demo.stage import SLIDE, TOSS, Manner, Stage, Throw

LISTENING_S, BLIND_S, THINKING_S, ENDING_S = 5.0, 10.0, 200.0, 6.0
MAX_MOVES = 5000
KEEPING_WEIGHTS = (4, 2, 1, 1, 2, 0)


@dataclass(frozen=True)
class Habits:
    """Chances a move, unless said otherwise."""

    fouls: float = 0.06
    left_standing: float = 0.0  # a foul
    second_thoughts: float = 0.0
    offers: float = 0.0
    straightening: float = 0.0
    pushing: float = 0.0
    long_thinks: float = 0.0
    blind_spells: float = 0.0
    finished_piles: str = "face down"  # or "face up", or "left"
    still_dealing: bool = False
    tosses: float = 0.0
    slides: float = 0.0
    hands: tuple[Keeping, ...] = ()  # by seat
    props: int = 0  # how many
    sips: float = 0.0  # a prop is picked up and put back
    dealt_in_view: bool = False
    late_stocks: frozenset[int] = frozenset()  # the seats that turn theirs up at their first turn
    runs: float = 0.0  # where the hand holds one
    crosswise_wilds: bool = False
    lent_arms: float = 0.0
    peeks: float = 0.0  # under a discard, or through the stock
    meddling: float = 0.0  # another player points, draws early, or clears a finished pile
    early_fouls: bool = False  # the first move may be one


@dataclass
class SimulatedGame:
    stage: Stage
    truth: list[Line] = field(default_factory=list)
    blind: list[tuple[float, float]] = field(default_factory=list)

    def is_blind(self, t: float) -> bool:
        return any(start <= t < end for start, end in self.blind)


def any_table(rng: Random) -> tuple[Layout, Manner]:
    players = rng.choice((2, 2, 2, 3, 3, 4, 4, 5, 6))
    layout = Layout(
        players,
        pitch=rng.uniform(1.15, 1.4),
        depth=rng.uniform(2.0, 2.6),
        around_the_draw_pile=rng.random() < 0.3,
        to_the_right=rng.random() < 0.2,
        first_chair=rng.randrange(players),
    )
    quick = rng.random() < 0.4
    manner = Manner(
        pace=rng.uniform(0.55, 0.75) if quick else rng.uniform(0.8, 1.3),
        pause_s=rng.uniform(-0.1, 0.2) if quick else rng.uniform(0.3, 1.0),
        mess=rng.uniform(0.03, 0.08),
        fans=rng.random() < 0.5,
    )
    return layout, manner


def any_habits(rng: Random, troubled: bool) -> Habits:
    return Habits(
        offers=0.03,
        straightening=0.03,
        pushing=0.004,
        long_thinks=0.002,
        finished_piles=rng.choice(("face down", "face up", "left")),
        still_dealing=rng.random() < 0.2,
        left_standing=0.25 * troubled,
        second_thoughts=0.02 * troubled,
        blind_spells=0.012 * troubled,
        tosses=rng.choice((0.0, 0.1, 0.3)),
        slides=rng.choice((0.0, 0.1, 0.2)),
        hands=tuple(rng.choices(list(Keeping), KEEPING_WEIGHTS, k=rules.MAX_PLAYERS)),
        props=rng.randrange(5),
        sips=0.02,
    )


def any_family(
    rng: Random, layout: Layout, manner: Manner, habits: Habits, is_evening: bool = False
) -> tuple[FamilyLayout, Manner, Habits]:
    """Adds each of a family's ways at random, so that most games have several.

    An evening has most of them at once, at a table with no plan.
    """
    table = (any_scattered_table if is_evening else any_family_table)(rng, layout)
    seats = range(1, layout.players + 1)

    def now_and_then(chance: float) -> float:
        return chance * (rng.random() < (0.6 if is_evening else 0.35))

    hands = tuple(
        Keeping.SPREAD_FACE_UP if seat not in table.stock_behind and rng.random() < 0.1 else keeping
        for seat, keeping in enumerate(habits.hands, 1)
    )
    is_late = now_and_then(1)
    habits = replace(
        habits,
        hands=hands,
        still_dealing=False,
        dealt_in_view=bool(now_and_then(1)),
        late_stocks=frozenset(seat for seat in seats if is_late and rng.random() < 0.7),
        runs=now_and_then(0.7),
        crosswise_wilds=bool(now_and_then(1)),
        lent_arms=now_and_then(0.15),
        peeks=now_and_then(0.08),
        meddling=now_and_then(0.15),
        early_fouls=True,
    )
    has_room = not table.stock_behind and Keeping.SPREAD_FACE_UP not in hands[: layout.players]
    return table, replace(manner, fans=manner.fans and has_room), habits


def play(
    rng: Random, layout: Layout, manner: Manner, habits: Habits, stock: int, partners: bool = False
) -> SimulatedGame:
    stage = (CrosswiseStage if habits.crosswise_wilds else Stage)(layout, manner, rng)
    game = _Game(rng, stage, habits, Players(rng, layout.players, stock, partners))
    game.run()
    return game.played


class _Game:
    def __init__(self, rng: Random, stage: Stage, habits: Habits, players: Players) -> None:
        self.rng, self.stage, self.habits, self.players = rng, stage, habits, players
        self.played = SimulatedGame(stage, [codec.setup_line(players.table)])
        self.left_in_place: set[Spot] = set()
        self.belongings = Belongings(stage, rng, habits.hands, habits.props)
        self.opening = players.table
        self.face_down = set(habits.late_stocks)

    def happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def by_habit(self, chance: float) -> bool:
        """Draws no number for a habit that the table lacks, so its other games stay the same."""
        return bool(chance) and self.happens(chance)

    def other_than(self, seat: int) -> int:
        return (
            seat + self.rng.randrange(self.stage.layout.players - 1)
        ) % self.stage.layout.players + 1

    def turn_up_late(self, seat: int) -> None:
        if seat in self.face_down:
            self.face_down.remove(seat)
            actors.turn_up(self.stage, seat, seat, self.players.stocks[seat - 1][-1])

    def run(self) -> None:
        players, stage, drawn = self.players, self.stage, 0
        self.deal()
        while not players.table.winners and len(self.played.truth) < MAX_MOVES:
            seat = players.table.turn
            if seat != drawn or not players.hands[seat - 1]:
                drawn = seat
                for owner in players.table.team(seat):
                    self.turn_up_late(owner)
                self.belongings.begin_turn(seat)
                players.draw()
                actors.draw(stage, seat)
                self.belongings.note_hand(seat, players.hands[seat - 1])
            has_begun = len(self.played.truth) > 1 or self.habits.early_fouls
            if has_begun and not self.played.is_blind(stage.t - 3):
                self.fidget(seat)
                if not self.played.is_blind(stage.t) and self.happens(self.habits.fouls):
                    self.foul()
                    continue
            self.move(players.choose())
        truth = self.played.truth
        in_view = max([truth[-1]["began"], *(end for _, end in self.played.blind)])
        stage.t = max(stage.t, in_view) + ENDING_S
        winner = codec.winner_value(players.table)
        truth.append({"type": "expect", "winner": winner, "t": stage.t, "began": in_view})

    def deal(self) -> None:
        stocks = self.players.stocks
        dealt = [
            [*cards[:-1], BACK] if self.habits.still_dealing or seat in self.face_down else cards
            for seat, cards in enumerate(stocks, 1)
        ]
        (gestures.deal_in_view if self.habits.dealt_in_view else actors.deal)(self.stage, dealt)
        for seat, stock in enumerate(stocks, 1):
            if self.habits.still_dealing:
                self.stage.t += self.rng.uniform(0.5, 2.5)
                actors.turn_up(self.stage, seat, seat, stock[-1])
        self.stage.t += 3

    def fidget(self, seat: int) -> None:
        stage, habits, rng = self.stage, self.habits, self.rng
        piles = [s for s, cards in stage.piles.items() if cards and s.seat in (0, seat)]
        piles = [spot for spot in piles if spot.kind != OPEN_HAND]
        if self.happens(habits.offers):
            stage.reach_in(seat, rng.choice(self.players.hands[seat - 1]))
            stage.go(stage.top_of(rng.choice(piles)) + cmath.rect(0.3, rng.uniform(0, 7)), 0.6)
            stage.withdraw()
        if self.happens(habits.straightening):
            self.handle(seat, rng.choice(piles), 0j)
        stock = Spot("stock", seat)
        if self.happens(habits.pushing) and stock in piles:
            self.handle(seat, stock, stage.layout.outward(seat) * -0.9j)
        if self.by_habit(habits.peeks):
            own = [spot for spot in piles if spot.kind in ("discard", "stock")]
            if own and (spot := rng.choice(own)) == stock:
                gestures.count_stock(stage, seat)
            elif own:
                gestures.look_under(stage, seat, spot)
        if self.by_habit(habits.meddling):
            gestures.point_at(stage, self.other_than(seat), rng.choice(piles))
        if habits.props and self.happens(habits.sips):
            self.belongings.use_a_prop()
        if self.happens(habits.long_thinks):
            stage.t += THINKING_S
        if self.happens(habits.blind_spells) and min(self.players.table.stock_left) > 2:
            stage.t += 1
            self.played.blind.append((stage.t, stage.t + BLIND_S))

    def handle(self, seat: int, spot: Spot, by: complex) -> None:
        self.stage.reach_in(seat)
        self.stage.go(self.stage.top_of(spot), 0.5)
        self.stage.push(spot, by)
        self.stage.go(self.stage.top_of(spot), 0.1)
        self.stage.withdraw()

    def make_room(self, move: Move) -> None:
        target = actors.target_spot(move)
        if target in self.left_in_place:
            self.left_in_place.remove(target)
            actors.set_aside(self.stage, move.seat, target, face_up=False)

    def lay(self, move: Move) -> Line:
        self.make_room(move)
        began = self.stage.t
        return {"began": round(began, 2), "t": round(actors.lay(self.stage, move, self.throw()), 2)}

    def dig(self, move: Move) -> Line:
        """A covered discard is pulled out and played, then tucked back in."""
        self.make_room(move)
        pile = self.players.table.discard(move.seat, move.pile)
        depth = max(depth for depth, card in enumerate(pile) if card == move.card)
        began, landed = self.stage.t, actors.dig_out(self.stage, move, depth)
        self.stage.t += LISTENING_S
        undone = actors.bury_again(self.stage, move, depth)
        self.stage.t += 1
        return {"began": round(began, 2), "t": round(landed, 2), "undone": undone}

    def throw(self) -> Throw | None:
        chances = ((TOSS, self.habits.tosses), (SLIDE, self.habits.slides))
        return next((throw for throw, chance in chances if chance and self.happens(chance)), None)

    def move(self, move: Move) -> None:
        if move.source is Source.HAND and self.happens(self.habits.second_thoughts):
            self.lay(move)
            self.stage.t += 1.5
            actors.take_back(self.stage, move)
            return
        if move.onto and self.by_habit(self.habits.meddling):
            actors.draw(self.stage, self.players.table.after(move.seat))
        run = self.players.run_from(move) if self.by_habit(self.habits.runs) else [move]
        self.belongings.pick_out(move.seat, [m.card for m in run if m.source is Source.HAND])
        times = self.lay_legally(run)
        for each in run[:-1]:
            due = self.players.table.build(each.target) + 1
            self.played.truth.append(codec.entry_line(each) | times | {"covered_as": due})
            self.players.make(each)
        self.played.truth.append(codec.entry_line(run[-1]) | times)
        self.settle(run[-1])

    def lay_legally(self, run: list[Move]) -> Line:
        move, stage = run[0], self.stage
        if len(run) == 1 and (move.onto or not self.by_habit(self.habits.lent_arms)):
            return self.lay(move)
        self.make_room(move)
        began = stage.t
        if len(run) > 1:
            landed = gestures.lay_run(stage, run)
        elif move.owner:
            landed = actors.lay(stage, move._replace(seat=move.owner, owner=0))
        else:
            landed = gestures.hand_over(stage, move, self.other_than(move.seat))
        return {"began": round(began, 2), "t": round(landed, 2)}

    def settle(self, move: Move) -> None:
        self.players.make(move)
        if move.reveals > 0 and self.by_habit(self.habits.peeks):
            gestures.count_stock(self.stage, move.source_seat, move.reveals)
        elif move.reveals > 0:
            actors.turn_up(self.stage, move.seat, move.source_seat, move.reveals)
        hand, turn = self.players.hands[move.seat - 1], self.players.table.turn
        self.belongings.note_hand(move.seat, hand, is_turn_over=turn != move.seat)
        if move.onto or self.players.table.build(move.target) or self.players.table.winners:
            return
        if self.habits.finished_piles == "left":
            self.left_in_place.add(actors.target_spot(move))
            return
        face_up = self.habits.finished_piles == "face up"
        by = self.other_than(move.seat) if self.by_habit(4 * self.habits.meddling) else move.seat
        actors.set_aside(self.stage, by, actors.target_spot(move), face_up)
        if len(self.stage.piles[ASIDE]) == 3:
            self.stage.reach_in(move.seat)
            self.stage.take(ASIDE)
            self.stage.set(ASIDE, ())
            self.stage.hold(BACK)
            self.stage.drop(DRAW)
            self.stage.withdraw()

    def foul(self) -> None:
        move = self.players.blunder()
        foul = move and rules.judge(self.players.table, move)
        if (
            not move
            or not foul
            or (move.source is Source.STOCK and move.source_seat in self.face_down)
        ):
            return
        if foul.code is Code.OUT_OF_TURN and self.players.table == self.opening:
            return  # Whoever is first seen to move may just as well have the turn.
        card = codec.card_value(move.card)
        line = {"type": "foul", "code": foul.code.value, "seat": move.seat, "card": card}
        is_asked = foul.code in (Code.OUT_OF_TURN, Code.BURIED_CARD) or skipped_cards(foul, move)
        line |= {"looks_legal": bool(is_asked)}
        if foul.code is Code.BURIED_CARD:
            self.played.truth.append(line | self.dig(move))
            return
        line |= self.lay(move)
        self.stage.t += LISTENING_S
        may_stand = foul.code in (Code.WRONG_NUMBER, Code.STOCK_DISCARDED) and move.reveals >= 0
        if may_stand and self.happens(self.habits.left_standing):
            self.played.truth.append(line | {"undone": self.stage.t, "stands": True})
            self.settle(move)
        else:
            self.played.truth.append(line | {"undone": actors.take_back(self.stage, move)})
            self.stage.t += 1
