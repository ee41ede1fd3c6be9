"""Starts the commands that look at pictures."""

import argparse
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.api import Options
from referee.problem import Problem
from skipbo.commands import decks
from skipbo.commands.calibrate import calibrate
from skipbo.commands.doctor import doctor
from skipbo.commands.see import see
from skipbo.commands.watch import watch
from skipbo.demo import script
from skipbo.language import Language
from skipbo.recording.file import Recording, is_recording
from skipbo.session.camera_lock import claimed
from skipbo.settings import MANNERS, Settings, following_the_players, with_choices
from skipbo.storage import preferences
from skipbo.storage.bug_report import BugReport, is_report
from skipbo.storage.decks import DeckStore
from vision.capture.sources import camera_number, open_source

# The flags that are named unlike their choices.
FLAGS = {"language": "lang", "camera": "source", "link": "phone", "stocks": "stock"}
UNSET = (None, False, ())


def run(options: argparse.Namespace, language: Language) -> list[Problem]:
    """Returns the faults that did not stop the command."""
    match options.command, getattr(options, "action", None):
        case "see", _:
            return see(options.images, language, options.json, options.draw, options.deck)
        case "watch", _:
            return _watch(options, language)
        case "demo", _:
            options.stock = options.stock or (script.STOCK,)
            settings = _with_manners(_settings(options, language), options)
            watch(script.demo_film(), settings, "demo_intro")
        case "calibrate", _:
            calibrate(
                options.name, options.pictures, language, options.camera, not options.no_voice
            )
        case "doctor", _:
            doctor(options.source or "0", language, not options.no_voice)
        case "decks", "remove":
            decks.remove_deck(options.name, language)
        case "decks", "restore":
            decks.restore_deck(options.name, language)
        case "decks", "export":
            decks.export_deck(options.name, options.file, language)
        case "decks", "import":
            decks.import_deck(options.file, options.name, language)
        case _:
            return decks.list_decks(language)
    return []


def _watch(options: argparse.Namespace, language: Language) -> list[Problem]:
    name, settings = options.source, _settings(options, language)
    if name is not None and is_recording(Path(name)):
        recording = Recording(Path(name))
        watch(recording, _with_defaults(settings, recording.choices, options))
        return [Problem("recording_cut_short", path=name)] * recording.is_cut_short
    if name is not None and is_report(Path(name)):
        report = BugReport(Path(name))
        watch(report, _with_defaults(settings, report.choices, options))
    elif options.no_page:
        with claimed(name or "0"):
            source = open_source(name or "0")
            watch(source, replace(settings, camera=name if source.is_live else None))
    elif name is None or camera_number(name) is not None or "://" in name:
        remembered, problems = preferences.recall()
        try:
            if remembered.get("deck"):
                DeckStore().load(remembered["deck"])
        except Problem:  # A damaged one is named when the session looks through them all.
            del remembered["deck"]
        settings = _with_defaults(replace(settings, camera=name), remembered, options)
        watch(None, replace(settings, camera=settings.camera or "0"), problems=tuple(problems))
    else:
        watch(open_source(name), _with_manners(settings, options))
    return []


def _with_manners(settings: Settings, options: argparse.Namespace) -> Settings:
    remembered = {} if options.no_page else preferences.recall()[0]
    return _with_defaults(settings, {k: v for k, v in remembered.items() if k in MANNERS}, options)


def _with_defaults(
    settings: Settings, choices: Mapping[str, Any], options: argparse.Namespace
) -> Settings:
    """Whatever was typed on the command line comes first."""
    if options.names:
        old = choices.get("names", ())
        choices = {**choices, **following_the_players(choices, old, options.names, False)}
    typed = {key for key in choices if getattr(options, FLAGS.get(key, key), None) not in UNSET}
    return with_choices(settings, {k: v for k, v in choices.items() if k not in typed})


def _settings(options: argparse.Namespace, language: Language) -> Settings:
    sizes = options.stock
    stock, stocks = (sizes[0], ()) if len(sizes) == 1 else (None, sizes)
    return Settings(
        language,
        Options(options.players, stock, options.partners, stocks, tuple(options.allow or ())),
        options.names,
        options.events,
        speaks=not options.no_voice,
        voice_out=options.voice_out,
        real_time=not options.no_page,
        deck=options.deck,
        tips=options.tips,
        read_to=options.read_to,
        points=options.points or None,
        resume=options.resume,
        record=options.record,
        afresh=getattr(options, "afresh", False),
        page=not options.no_page,
        port=options.port,
        link=options.phone,
        link_was_typed=options.phone is not None,
    )
