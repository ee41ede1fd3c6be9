"""Starts the commands that look at pictures."""

import argparse

from referee.problem import Problem
from referee.referee import Options
from skipbo import decks
from skipbo.calibrate import calibrate
from skipbo.demo import script
from skipbo.doctor import doctor
from skipbo.language import Language
from skipbo.see import see
from skipbo.watch import Settings, watch
from vision.sources import open_source


def run(options: argparse.Namespace, language: Language) -> list[Problem]:
    """Returns the faults that did not stop the command."""
    match options.command, getattr(options, "action", None):
        case "see", _:
            return see(options.images, language, options.json, options.draw, options.deck)
        case "watch", _:
            watch(open_source(options.source), _settings(options, language, options.stock))
        case "demo", _:
            settings = _settings(options, language, options.stock or script.STOCK)
            watch(script.demo_film(), settings, "demo_intro")
        case "calibrate", _:
            calibrate(
                options.name, options.pictures, language, options.camera, not options.no_voice
            )
        case "doctor", _:
            doctor(options.source, language, not options.no_voice)
        case "decks", "remove":
            decks.remove_deck(options.name, language)
        case "decks", "export":
            decks.export_deck(options.name, options.file, language)
        case "decks", "import":
            decks.import_deck(options.file, options.name, language)
        case _:
            return decks.list_decks(language)
    return []


def _settings(options: argparse.Namespace, language: Language, stock: int | None) -> Settings:
    return Settings(
        language,
        Options(options.players, stock, options.partners),
        options.names,
        options.events,
        speaks=not options.no_voice,
        voice_out=options.voice_out,
        real_time=not options.no_page,
        deck=options.deck,
    )
