"""Referees simulated games, and scores the events against their truth."""

import math
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from random import Random

from benchmarks.simulation.game import SimulatedGame, any_habits, any_table, play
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


def referee_lines(observations: Iterable[Observation], options: Options) -> list[Line]:
    referee = Referee(options)
    events = [event for observation in observations for event in referee.observe(observation)]
    return [event_line(event) for event in events + referee.finish()]


def random_game(seed: int, troubled: bool) -> tuple[SimulatedGame, list[Observation], Options]:
    """A troubled game adds blind spells, standing fouls, take-backs and a wrong stock size."""
    rng = Random(seed)
    layout, manner = any_table(rng)
    stock, partners = rng.choice((5, 10, 10, 15)), layout.players in (4, 6) and rng.random() < 0.4
    played = play(rng, layout, manner, any_habits(rng, troubled), stock, partners)
    screen = rng.choice((math.inf, rng.uniform(-2, 2)))
    observer = Observer(played, rng, Faults(), mirror=rng.random() < 0.1, screen=screen)
    said = stock + rng.choice((-3, 0, 5)) * troubled
    return played, list(observer.observations()), Options(stock=said, partners=partners)


def score(truth: list[Line], lines: list[Line]) -> Counter[str]:
    moves = [line for line in truth if line["type"] in ("play", "discard")]
    entries = read_game(enumerate(lines, 1))[1]
    told = [codec.entry_line(entry) for _, entry in entries if isinstance(entry, Move)]
    sequences = [[tuple(m[field] for field in MOVE_FIELDS) for m in ms] for ms in (moves, told)]
    blocks = SequenceMatcher(None, sequences[0], sequences[1], False).get_matching_blocks()
    counts = Counter(games=1, moves=max(len(moves), len(told)))
    counts["moves_right"] = sum(block.size for block in blocks)
    calls = [line for line in lines if line["type"] == "foul"]
    questions = [line for line in lines if line["type"] == "ask"]
    for foul in (line for line in truth if line["type"] == "foul"):
        answers = calls + questions * (foul["code"] == "out_of_turn")
        call: Line = next((c for c in answers if foul["began"] <= c["t"] <= foul["undone"]), {})
        calls = [other for other in calls if other is not call]
        named = (call.get("code"), call.get("seat")) == (foul["code"], foul["seat"])
        counts.update(fouls=1, fouls_called=int(bool(call)), fouls_named=int(named))
        if foul["code"] == "buried_card":
            asked = any(foul["began"] <= ask["t"] <= foul["undone"] for ask in questions)
            counts.update(buried=1, buried_asked=int(asked))
    verdict = check(enumerate(lines, 1))
    wins = [line for line in lines if line["type"] == "win"]
    # A win in a blind spell begins, for the referee, when the view returns.
    latest = (truth[-1].get("began") or moves[-1]["began"]) + LATEST_WORD_S + 2
    is_right = codec.winner_value(verdict.table) == truth[-1]["winner"]
    is_right = is_right and bool(wins) and wins[0]["t"] >= moves[-1]["began"]
    counts.update(
        false_calls=len(calls),
        questions=len(questions),
        reminders=sum(line["type"] == "remind" for line in lines),
        records_accepted=int(verdict.foul is None),
        winners_right=int(is_right),
        winners_late=int(is_right and wins[0]["t"] > latest),
    )
    return counts
