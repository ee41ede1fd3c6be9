"""Referees simulated games, and scores the events against their truth."""

import math
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from random import Random

from benchmarks.simulation.game import SimulatedGame, any_family, any_habits, any_table, play
from benchmarks.simulation.observer import Faults, Observer
from referee.events import event_line
from referee.observation import Observation
from referee.record import codec
from referee.record.check import check, read_game
from referee.record.jsonl import Line
from referee.referee import Options, Referee
from referee.rules import Move

MOVE_FIELDS = ("type", "seat", "from", "card")
LATEST_WORD_S = 5
ASKING_S = 12.0  # more at the end, for a win that has to be asked about


def referee_lines(observations: Iterable[Observation], options: Options) -> list[Line]:
    referee = Referee(options)
    events = [event for observation in observations for event in referee.observe(observation)]
    return [event_line(event) for event in events + referee.finish()]


def random_game(
    seed: int, troubled: bool, family: bool = False
) -> tuple[SimulatedGame, list[Observation], Options]:
    """A troubled game adds blind spells, standing fouls, take-backs and a wrong stock size."""
    rng = Random(seed)
    layout, manner = any_table(rng)
    stock, partners = rng.choice((5, 10, 10, 15)), layout.players in (4, 6) and rng.random() < 0.4
    habits = any_habits(rng, troubled)
    if family:
        layout, manner, habits = any_family(rng, layout, manner, habits)
    played = play(rng, layout, manner, habits, stock, partners)
    played.stage.t += ASKING_S
    screen = rng.choice((math.inf, rng.uniform(-2, 2)))
    observer = Observer(played, rng, Faults(), mirror=rng.random() < 0.1, screen=screen)
    said = stock + rng.choice((-3, 0, 5)) * troubled
    return played, list(observer.observations()), Options(stock=said, partners=partners)


def score(truth: list[Line], lines: list[Line]) -> Counter[str]:
    """A foul counts as caught only with the right seat and code."""
    counts = Counter(games=1, reminders=sum(line["type"] == "remind" for line in lines))
    counts.update(_moves(truth, lines))
    counts.update(_fouls(truth, lines))
    counts.update(_winner(truth, lines))
    return counts


def _moves(truth: list[Line], lines: list[Line]) -> dict[str, int]:
    """The covered cards of a run cannot be seen, so a wild there counts as the number due."""
    moves = [m | {"card": m.get("covered_as", m["card"])} for m in truth if "from" in m]
    entries = read_game(enumerate(lines, 1))[1]
    told = [codec.entry_line(entry) for _, entry in entries if isinstance(entry, Move)]
    sequences = [[tuple(m[field] for field in MOVE_FIELDS) for m in ms] for ms in (moves, told)]
    blocks = SequenceMatcher(None, sequences[0], sequences[1], False).get_matching_blocks()
    return {"moves": max(len(moves), len(told)), "moves_right": sum(b.size for b in blocks)}


def _fouls(truth: list[Line], lines: list[Line]) -> Counter[str]:
    """A question catches only a foul that looks like a legal move."""
    counts, said = Counter[str](), [line for line in lines if line["type"] in ("foul", "ask")]
    for foul in (line for line in truth if line["type"] == "foul"):
        meanwhile = [s for s in said if foul["began"] <= s["t"] <= foul["undone"]]
        theirs = [s for s in meanwhile if s["seat"] == foul["seat"]]
        named = [s["type"] for s in theirs if s.get("code") == foul["code"]]
        is_caught = "foul" in named or ("ask" in named and foul["looks_legal"])
        counts.update(fouls=1, fouls_caught=int(is_caught), fouls_mentioned=int(bool(meanwhile)))
        said = [s for s in said if s not in theirs and not (s in meanwhile and s["type"] == "ask")]
    counts["false_calls"] = sum(line["type"] == "foul" for line in said)
    counts["needless_questions"] = len(said) - counts["false_calls"]
    return counts


def _winner(truth: list[Line], lines: list[Line]) -> dict[str, int]:
    verdict, last_move = check(enumerate(lines, 1)), [m for m in truth if "from" in m][-1]
    wins = [line for line in lines if line["type"] == "win"]
    winner, began = truth[-1]["winner"], last_move["began"]
    right = [win for win in wins if win["winner"] == winner and win["t"] >= began]
    is_right = bool(right) and codec.winner_value(verdict.table) == winner
    # A win in a blind spell begins, for the referee, when the view returns.
    latest = (truth[-1].get("began") or began) + LATEST_WORD_S + 2
    return {
        "records_accepted": int(verdict.foul is None),
        "winners_right": int(is_right),
        "winners_late": int(is_right and right[0]["t"] > latest),
        "winners_wrong": len(wins) - len(right),
    }
