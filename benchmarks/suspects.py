"""Every card that the referee suspects in a game, with whether it really was a foul."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.reliability import reliability
from benchmarks.simulation.films import filmed
from benchmarks.simulation.replay import score
from benchmarks.simulation.untidy import untidy_film, untidy_game
from referee.api import End, Options, Referee
from referee.events import event_line
from referee.inference.trust import Signs, Suspect
from referee.observation import Observation
from referee.record import codec
from referee.record.jsonl import Line
from referee.verdicts.policy import SURE_OF_ITS_FACE
from vision.pipeline import Pipeline

DECIDED_S = 2.5  # after a card is seen: what comes later is too late to speak on
WORTH_A_THOUGHT = 0.02  # nearly every card has some odds below these


class Case(NamedTuple):
    of_any: float  # the beliefs' own odds
    by_player: float
    signs: Signs | None
    ceiling: float
    given: float  # the probability that the policy was given, of a foul by that player
    was_theirs: bool
    was_any: bool


Judged = tuple[Counter[str], list[Case]]  # a game's score, and its suspects


def untidy_game_cases(seed: int, is_careful: bool = False) -> Judged:
    played, seen, options = untidy_game(seed, is_careful=is_careful)
    return judged(played.truth, seen, options)


def untidy_film_cases(seed: int, data: Path | None) -> Judged:
    played, artwork, camera, options = untidy_film(seed, data)
    pipeline, frames = Pipeline(), filmed(played, artwork, camera)
    seen = (pipeline.observe(t, image) for t, image in frames if image is not None)
    return judged(played.truth, seen, options)


def judged(truth: list[Line], observations: Iterable[Observation], options: Options) -> Judged:
    """Each suspect is taken as it stood when the referee spoke or let it go."""
    referee, lines = Referee(options), list[Line]()
    suspects: dict[tuple[int, int], tuple[float, Suspect]] = {}
    for observation in observations:
        lines += map(event_line, referee.step(observation))
        if (suspect := referee.suspect) and suspect.suspicion.of_any > WORTH_A_THOUGHT:
            foul = suspect.suspicion.foul
            if observation.t - foul.t <= DECIDED_S:
                suspects[foul.identity] = observation.t, suspect
    lines += map(event_line, referee.step(End()))
    fouls = [line for line in truth if line["type"] == "foul"]
    return score(truth, lines), [_case(t, suspect, fouls) for t, suspect in suspects.values()]


def _case(t: float, suspect: Suspect, fouls: Sequence[Line]) -> Case:
    own = suspect.suspicion
    card, seat = codec.card_value(own.foul.move.card), own.foul.foul.seat
    lying = [f for f in fouls if f["began"] <= t <= f["undone"]]
    lying = [f for f in lying if f["card"] == card or own.of_its_face < SURE_OF_ITS_FACE]
    was_theirs = any(foul["seat"] == seat for foul in lying)
    given = suspect.tempered().by_player
    odds = own.of_any, own.by_player
    return Case(*odds, suspect.signs, suspect.ceiling, given, was_theirs, bool(lying))


def reliability_of(cases: Iterable[Case]) -> Iterator[str]:
    return reliability("fouls", [(case.given, case.was_theirs) for case in cases])
