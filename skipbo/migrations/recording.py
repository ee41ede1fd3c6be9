"""Recordings of versions 1 and 2, as the chunks of a present one.

Version 1 was a ZIP of a minute's pictures. Version 2 had "cues", in JSON, in place of the log.
"""

import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, get_args

from msgspec import convert

from referee import entries
from referee.entries import Options
from referee.files import read_member
from referee.observation import Observation, Point, Sighting, Stop, Top, Touch
from referee.problem import Problem
from skipbo.migrations import journal
from skipbo.settings import checked_choices
from skipbo.storage import chunks, game_log, recordings
from skipbo.storage.chunks import Chunk, ChunkFile
from skipbo.storage.game_log import RESTART_S, Begin, Entry, Manner, Outlines, Said
from skipbo.storage.summary import Standing, Summary, now
from vision.capture import jpeg
from vision.capture.tile_video import Encoder

ZIP_START, ZIPPED_DECK = b"PK", "deck.skipbo-deck"
MAX_FRAMES, MAX_SECONDS = 5000, 600
INTERRUPTED = b"interrupted"  # in the end of a recording that was to go on with its game
CARRIED_S = 0.5  # the usual time from one pile to the next, which version 2 did not keep
ACTIONS = {kind.__name__: kind for kind in (*get_args(entries.Correction), entries.Redo)}


class _Touch(NamedTuple):
    t: float
    miss: float
    origin: Point | None
    visits: int
    via: int  # the place where the hand had stopped just before, or 0
    several: float


def _observation(value: list[Any]) -> Observation:
    """A new view had a cue of its own."""
    _, t, sightings, hidden, blind, *_ = value
    seen = convert([t, [], hidden, blind], Observation)
    old = convert(sightings, list[tuple[int, Top | None, float, _Touch | None]])
    return seen._replace(sightings=tuple(Sighting(*s[:3], s[3] and _touch(s[3])) for s in old))


def _touch(old: _Touch) -> Touch:
    stops = (Stop(old.via, old.t - CARRIED_S, 1.0),) if old.via else ()
    return Touch(old.t, old.miss, old.origin, old.visits, stops=stops)


def from_version_one(path: Path, cleanup: ExitStack) -> Iterator[Chunk]:
    archive = cleanup.enter_context(zipfile.ZipFile(path))

    def member(name: str) -> bytes:
        return read_member(archive, name, chunks.MAX_CHUNK_MB, path)

    def picture(number: int) -> bytes:
        return Encoder().encoded(0, jpeg.decoded(member(f"frames/{number:04}.jpg"))) or b""

    report = json.loads(member("report.json"))
    if report["version"] > 1:
        raise Problem("newer_file", path=path)
    times = convert(report["times"], list[float])
    if len(times) > MAX_FRAMES or times[-1] - times[0] > MAX_SECONDS:
        raise Problem("report_too_long", path=path, frames=MAX_FRAMES, minutes=MAX_SECONDS // 60)
    begun = _beginning({"choices": report["choices"], "journal": report["before"]}, path)
    yield _log(0, [(times[0], entry) for entry in begun])
    if ZIPPED_DECK in archive.namelist():
        yield Chunk(chunks.DECK, 0, partial(member, ZIPPED_DECK))
    yield from (Chunk(chunks.PICTURE, t, partial(picture, n)) for n, t in enumerate(times))
    yield Chunk(chunks.END, 0, bytes)


def from_version_two(old: Iterable[Chunk], path: Path) -> Iterator[Chunk]:
    """After `MORE`, the same game goes on in a later session, whose clock started again."""
    count, last_t, shift = 0, 0.0, 0.0
    for chunk in old:
        if chunk.kind == b"MORE":
            shift = last_t + RESTART_S - chunk.t
        elif chunk.kind == b"CUES":
            cues = map(json.loads, game_log.unpacked(chunk.read()).splitlines())
            timed = [
                (t + shift, entry)
                for t, kind, value in cues
                for entry in _entries(kind, value, bool(shift), path)
            ]
            yield from [_log(count, timed)] if timed else []
            count, last_t = count + len(timed), max([last_t, *(t for t, _ in timed)])
        else:
            last_t = max(last_t, chunk.t + shift) if chunk.kind == chunks.PICTURE else last_t
            yield chunk._replace(t=chunk.t + shift)


def was_being_recorded(game: Summary, game_id: str) -> bool:
    """An earlier journal does not say. Its recording does, unless somebody stopped it."""
    if not game.order and (path := recordings.latest_of(game_id)):
        with suppress(Problem, ValueError, OSError), closing(ChunkFile(path)) as file:
            return all(c.read() == INTERRUPTED for c in file.chunks[-1:] if c.kind == chunks.END)
    return False


def _log(first: int, timed: list[tuple[float, Entry]]) -> Chunk:
    data = game_log.packed(first, [game_log.encoded(*each) for each in timed])
    return Chunk(chunks.LOG, 0, lambda: data)


def _entries(kind: str, value: Any, is_taken_up: bool, path: Path) -> list[Entry]:
    match kind:
        case "begin" if not is_taken_up:
            return _beginning(value, path)
        case "begin" | "look_afresh" | "forget_view":
            return [entries.NewView()]
        case "see":
            seen = _observation(value["seen"])
            return [entries.Pause() if value.get("paused") else entries.Resume(), seen]
        case "correct":
            action = ACTIONS[value[0]]
            fields = [field.lower() if isinstance(field, str) else field for field in value[1:]]
            return [convert(dict(zip(action.__struct_fields__, fields, strict=True)), action)]
        case "choose":
            return [convert(value, Manner)]
        case "rename":
            return [entries.Rename(tuple(value))]
        case "new_match":
            return [entries.NewMatch(now(), None)]
        case "finish":
            return [entries.End()]
        case "outlines":
            return [Outlines(dict(value["piles"]), value["flips"])]
        case "standing":
            points, game, wins = value
            return [Standing(points, wins, game)]
        case "line":
            return [Said(value)]
    raise ValueError(kind)


def _beginning(value: Any, path: Path) -> list[Entry]:
    choices = checked_choices(value["choices"], path)
    lines = [line for line in value.get("journal", ()) if line]
    saved = journal.summary_of(list(enumerate(lines, 1)), path) if lines else None
    begin = Begin(
        convert(choices, Options),
        choices.get("language", ""),
        choices.get("names", ()),
        entries.Join(**value["join"]) if value.get("join") else None,
        tuple({key: line[key] for key in line if key != journal.NOTES} for line in lines),
        saved.pile_map if saved else None,
    )
    return [begin, *_entries("choose", choices, False, path), *([saved.before] if saved else [])]
