"""Starts the commands that look at pictures."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee import rules
from referee.api import Options
from referee.problem import Problem
from skipbo.commands.arguments import PLAYER_FLAGS
from skipbo.commands.calibrate import calibrate
from skipbo.commands.decks import manage_decks
from skipbo.commands.doctor import doctor
from skipbo.commands.see import Viewer
from skipbo.commands.watch import watch
from skipbo.demo import script
from skipbo.language import Language
from skipbo.recording.file import Recording, is_recording
from skipbo.settings import MANNERS, Settings, following_the_players, with_choices
from skipbo.storage import preferences
from skipbo.storage.decks import DeckStore, deck_name
from skipbo.storage.preferences import FIRST_CAMERA
from vision.capture.sources import is_live


def run(options: argparse.Namespace, language: Language) -> list[Problem]:
    """Returns the faults that did not stop the command."""
    match options.command:
        case "see":
            return Viewer(language, options.json, options.draw, options.deck).see(options.images)
        case "watch":
            return _watch(options, language)
        case "demo":
            options.stock = options.stock or (script.STOCK,)
            settings = _settings(options, language, _manners(options))
            watch(script.demo_film(), settings, "demo_intro")
        case "calibrate":
            calibrate(
                options.name, options.pictures, language, options.camera, not options.no_voice
            )
        case "doctor":
            doctor(options.source, language, not options.no_voice)
        case "decks":
            return manage_decks(options, language)
    return []


def _watch(options: argparse.Namespace, language: Language) -> list[Problem]:
    name = options.source
    if name is not None and is_recording(Path(name)):
        recording = Recording(Path(name))
        watch(recording, _settings(options, language, recording.choices))
        return [recording.flaw] if recording.flaw else []
    if name is not None and not is_live(name):
        watch(name, _settings(options, language, _manners(options)))
    elif options.no_page:
        watch(name or FIRST_CAMERA, replace(_settings(options, language, {}), camera=name))
    else:
        remembered, problems = preferences.recall()
        try:
            if remembered.get("deck"):
                DeckStore().load(remembered["deck"])
        except Problem:  # A damaged one is named when the session looks through them all.
            del remembered["deck"]
        settings = _settings(options, language, remembered)
        settings = replace(settings, camera=name or settings.camera or FIRST_CAMERA)
        watch(None, settings, problems=tuple(problems))
    return []


def _manners(options: argparse.Namespace) -> dict[str, Any]:
    remembered = {} if options.no_page else preferences.recall()[0]
    return {key: value for key, value in remembered.items() if key in MANNERS}


def _settings(
    options: argparse.Namespace, language: Language, choices: Mapping[str, Any]
) -> Settings:
    """Whatever was typed on the command line comes ahead of the `choices`."""
    if options.names:
        old = choices.get("names", ())
        choices = {**choices, **following_the_players(choices, old, options.names, False)}
    settings = Settings(
        language,
        Options(),
        events=options.events,
        speaks=not options.no_voice,
        voice_out=options.voice_out,
        real_time=not options.no_page,
        resume=options.resume,
        record=options.record,
        afresh=getattr(options, "afresh", False),
        page=not options.no_page,
        port=options.port,
        link_was_typed=options.phone is not None,
    )
    settings = with_choices(settings, {**choices, **_typed_choices(options)})
    for choice, flag in PLAYER_FLAGS.items():
        if wanted := getattr(options, choice):
            settings = with_choices(settings, {choice: _chairs(flag, wanted, settings)})
    return settings


def _typed_choices(options: argparse.Namespace) -> dict[str, Any]:
    typed = {
        "language": options.lang,
        "names": options.names or None,
        "players": options.players,
        "partners": options.partners or None,
        "allow": options.allow,
        "deck": None if options.deck is None else deck_name(options.deck),
        "points": options.points or None,
        "draw_reminder": False if options.no_draw_reminder else None,
        "link": options.phone,
    }
    choices = {key: value for key, value in typed.items() if value is not None}
    if sizes := options.stock:
        choices["stock"], choices["stocks"] = (sizes[0], ()) if len(sizes) == 1 else (None, sizes)
    return choices


def _chairs(flag: str, wanted: Sequence[str], settings: Settings) -> tuple[int, ...]:
    """Each is one of the names, or a place in their order."""
    players = settings.game.players or rules.MAX_PLAYERS
    known = {str(chair + 1): chair for chair in range(players)}
    known |= {name.casefold(): chair for chair, name in enumerate(settings.names[:players]) if name}
    for name in wanted:
        if name.casefold() not in known:
            raise Problem("unknown_player", flag=flag, value=repr(name))
    return tuple(sorted({known[name.casefold()] for name in wanted}))
