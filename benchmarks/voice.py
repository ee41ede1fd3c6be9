"""The voice on the busiest film, in real time: how soon a foul is heard, and what is dropped."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.speed import BUSIEST_FILM, own_home
from referee.api import Options
from referee.record.jsonl import Line, read_lines
from skipbo.language import Language
from skipbo.session.feed import FilmFeed
from skipbo.session.notifier import Notifier
from skipbo.session.session import Session
from skipbo.session.terminal import Terminal
from skipbo.settings import Settings
from skipbo.speech.narrator import Talk
from skipbo.speech.sound import Sound
from skipbo.speech.speech_queue import URGENT, Kind
from skipbo.speech.voice import Voice
from vision.capture.video_file import VideoFile

NAMES = ("Léa", "Mamie", "Tom", "Papa")
READ_TO = 1  # a chair


class Heard(NamedTuple):
    start: float
    seconds: float
    text: str
    kind: Kind
    is_whole: bool


class Listener:
    """Stands in for the loudspeaker, and takes as long as it would."""

    def __init__(self, voice: Voice) -> None:
        self._voice, self.heard = voice, list[Heard]()

    def play(self, sound: Sound, broken_off: threading.Event) -> bool:
        start, sentence = time.monotonic(), self._voice.speaking
        is_whole = not broken_off.wait(sound.seconds)
        if sentence:
            seconds = time.monotonic() - start
            self.heard.append(Heard(start, seconds, sentence.text, sentence.kind, is_whole))
        return True


def voice(data: Path) -> Iterator[str]:
    """In French, which is the longer, with every move read out and one player read to."""
    film = data / BUSIEST_FILM
    truth = [line for _, line in read_lines(film.with_suffix(".truth.jsonl"))]
    game = Options(stock=truth[0]["stock"])
    settings = Settings(Language("fr"), game, NAMES, talk=Talk.MOVES, read_to=(READ_TO,))
    shown = []  # each frame's time on the wall, and in the film
    with (
        own_home(),
        redirect_stdout(StringIO()),
        closing(VideoFile(film)) as source,
        closing(Notifier(settings, Terminal(settings.language, None))) as notifier,
    ):
        assert notifier.voice
        notifier.prefer(listener := Listener(notifier.voice))
        session = Session(settings, notifier, None)
        for frame in filter(None, FilmFeed(source, real_time=True).frames()):
            shown.append((time.monotonic(), frame.t))
            session.see(frame, source)
        notifier.hear_out()
        snapshot = session.game.referee.snapshot()
        session.game.close()
    assert snapshot
    yield from figures(truth, listener.heard, shown, snapshot.chairs.index(READ_TO) + 1)


def figures(
    truth: Sequence[Line], heard: Sequence[Heard], shown: Sequence[tuple[float, float]], seat: int
) -> Iterator[str]:
    walls, ts = np.transpose(shown)

    def between(start: float, end: float, kinds: Sequence[Kind]) -> list[Heard]:
        low, high = np.interp([start, end], ts, walls)
        return [each for each in heard if low <= each.start <= high and each.kind in kinds]

    speech = sum(each.seconds for each in heard)
    yield f"{ts[-1]:.0f} s of film took {np.ptp(walls):.0f} s, with {speech:.0f} s of speech"
    fouls = [line for line in truth if line["type"] == "foul"]
    told = [(f, said[0]) for f in fouls if (said := between(f["t"], f["undone"], URGENT))]
    yield f"{len(told)} of {len(fouls)} fouls heard, {sum(h.is_whole for _, h in told)} to the end"
    for name, kinds in (("fouls", URGENT), ("calls alone", [Kind.CALL])):
        delays = [h.start - np.interp(f["t"], ts, walls) for f, h in told if h.kind in kinds]
        if delays:
            median = f"median {np.median(delays):.2f} s, worst {max(delays):.2f}"
            yield f"release to first sound, {len(delays)} {name}: {median}"
    longest = max((each.seconds for each in heard if each.kind is Kind.CALL), default=0)
    yield f"longest call: {longest:.1f} s"
    name, turns = NAMES[READ_TO], list(_turns(truth, seat))
    read = [[h for h in between(*turn, [Kind.TURN]) if name in h.text] for turn in turns]
    whole = sum(any(each.is_whole for each in turn) for turn in read)
    yield f"{sum(map(bool, read))} of {len(turns)} turns of theirs read out, {whole} to the end"


def _turns(truth: Sequence[Line], seat: int) -> Iterator[tuple[float, float]]:
    """From the discard before each to its last move."""
    moves = [line for line in truth if line["type"] in ("play", "discard")]
    start = 0.0
    for move in moves:
        if move["type"] == "discard" or move is moves[-1]:
            if move["seat"] == seat and start:
                yield start, move["t"]
            start = move["t"]
