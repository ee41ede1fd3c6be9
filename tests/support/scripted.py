"""Small hand-made games for the inference, as faultless observations."""

import cmath
from math import inf
from random import Random

from benchmarks.simulation.game import SimulatedGame
from benchmarks.simulation.observer import FAULTLESS, Observer
from benchmarks.simulation.replay import referee_lines
from benchmarks.simulation.stage import Manner, Stage
from referee.api import Options
from referee.inference.evidence_queue import EvidenceQueue
from referee.inference.log import Log, Seen
from referee.observation import FACES, Carried, Pose, Sighting, Top
from referee.record.check import check, read_game
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Layout

STOCKS = ((7, 7, 8, 9), (3, 11, 12, 10))


def builds(seat, *cards, pile=1):
    return [Move(seat, card, pile) for card in cards]


def discard(seat, card, pile=1):
    return Move(seat, card, pile, onto=seat)


def mark(game):
    """A still moment, when somebody goes to the page."""
    return game.wait(4).stage.t - 0.1


def carry(game, seat, source, target=None):
    """With no target, the card goes to the hand."""
    game.stage.reach_in(seat)
    game.stage.take(source)
    if target:
        game.stage.drop(target)
    game.stage.withdraw()
    return game


def won_at_once(other=5):
    return Script(((1,), (other, other))).turn(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD))


def down_to_a_two(other=(5, 5, 5)):
    """The first player has played two of three stock cards, and is to play their 2 on a 1."""
    game = Script(((2, WILD, WILD), other))
    game.turn(Move(1, WILD, 2, Source.STOCK, reveals=WILD))
    game.lay(Move(1, WILD, 2, Source.STOCK, reveals=2), discard(1, 11, 2))
    return game.turn(discard(2, 11, 2)).turn(Move(1, 1, 1))


def two_card_game():
    """Gives its observations, and a moment in it. The first player wins 35 points."""
    game = Script(((3, 2), (8, 8))).turn(Move(1, 1, 1), Move(1, 2, 1, Source.STOCK, reveals=3))
    middle = mark(game)
    return game.wait(6).lay(Move(1, 3, 1, Source.STOCK, reveals=NO_CARD)).observations(), middle


def lying(place, face, x, y, angle=0.0):
    across = cmath.rect(1, angle)
    pose = Pose((x, y), (across.real, across.imag), (-1.5 * across.imag, 1.5 * across.real))
    return Sighting(place, Top(place, tuple(float(f == face) for f in range(1, FACES + 1)), pose))


def log_of(observations):
    log, queue = Log(), EvidenceQueue()
    for observation in observations:
        for batch in queue.sort(observation):
            log.append(Seen(observation.t, batch))
    return log


def with_sighting(seen, t, sighting):
    index = next(i for i, o in enumerate(seen) if o.t >= t)
    seen[index] = seen[index]._replace(sightings=(*seen[index].sightings, sighting))
    return seen


def with_each_sighting(seen, changed, since=-inf, until=inf):
    return [
        o._replace(sightings=tuple(map(changed, o.sightings))) if since < o.t < until else o
        for o in seen
    ]


def misread(observations, card, as_card):
    def swapped(sighting):
        if not sighting.top or sighting.top.face != card:
            return sighting
        odds = tuple(float(face == as_card) for face in range(1, 15))
        return sighting._replace(top=sighting.top._replace(odds=odds))

    return with_each_sighting(observations, swapped)


def blurred(observations, chances, in_flight=0):
    """The likeliest of these faces reads with those chances, and as `in_flight` in the fingers."""
    odds = tuple(chances.get(face, 0.0) for face in range(1, FACES + 1))

    def unclear(seen):
        if not (seen.top and seen.top.face == max(chances, key=chances.get)):
            return seen
        touch = seen.touch and seen.touch._replace(brought=Carried(1.0, in_flight))
        return seen._replace(top=seen.top._replace(odds=odds), touch=touch)

    return with_each_sighting(observations, unclear)


def with_place_hidden(seen, place, since, until):
    for i, o in enumerate(seen):
        if since < o.t < until:
            others = tuple(s for s in o.sightings if s.place != place)
            seen[i] = o._replace(sightings=others, hidden=(*o.hidden, (place, o.t)))
    return seen


def place_showing(seen, face):
    return next(s.place for o in seen for s in o.sightings if s.top and s.top.face == face)


class Script:
    def __init__(self, stocks=STOCKS, manner=None, table=None, **layout):
        self.stage = Stage(table or Layout(len(stocks), **layout), manner or Manner(), Random(1))
        self.played, self.stock = SimulatedGame(self.stage), len(stocks[0]) if stocks else None
        actors.deal(self.stage, stocks)
        self.wait(2)

    def wait(self, seconds):
        self.stage.t += seconds
        return self

    def turn(self, *moves):
        actors.draw(self.stage, moves[0].seat)
        return self.lay(*moves)

    def lay(self, *moves):
        for move in moves:
            actors.lay(self.stage, move)
            if move.reveals > 0:
                actors.turn_up(self.stage, move.seat, move.source_seat, move.reveals)
        return self

    def regret(self, move):
        self.lay(move).wait(5)
        actors.take_back(self.stage, move)
        return self

    def observations(self):
        self.wait(5)
        return list(Observer(self.played, Random(1), FAULTLESS).observations())

    def refereed(self, observations=None, **options):
        options = Options(**{"stock": self.stock} | options)
        return Result(referee_lines(observations or self.observations(), options))


class Result:
    def __init__(self, lines):
        self.lines = lines
        self.table, self.foul, _ = check(enumerate(lines, 1))
        self.moves = [e for _, e in read_game(enumerate(lines, 1))[1] if isinstance(e, Move)]

    def of(self, kind):
        return [line for line in self.lines if line["type"] == kind]

    def spoken_of(self, *fields):
        """Those fields of each call and question."""
        said = [line for line in self.lines if line["type"] in ("foul", "ask")]
        return [tuple(line[field] for field in fields) for line in said]

    @property
    def remarks(self):
        kinds = ("foul", "ask", "cleared", "remind", "notice")
        said = [line for line in self.lines if line["type"] in kinds]
        names = [s.get("code") or s.get("topic") or s.get("news") or s["type"] for s in said]
        return ["ask" if s["type"] == "ask" else name for s, name in zip(said, names, strict=True)]
