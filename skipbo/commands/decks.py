"""`skipbo decks`: lists, removes, exports and imports taught decks."""

from argparse import Namespace
from pathlib import Path

from calibration.deck_file import deck_bytes, read_deck
from referee.files import write_whole
from referee.problem import Problem
from skipbo.language import Language
from skipbo.storage.decks import SUFFIX, DeckStore, deck_name
from vision.recognition.templates import Deck


def manage_decks(options: Namespace, language: Language) -> list[Problem]:
    """Returns what is wrong with any deck that could not be listed."""
    store = DeckStore()
    match options.action:
        case "remove":
            store.remove(options.name)
            print(language.say("deck_removed", name=options.name))
        case "restore":
            store.restore(options.name)
            print(language.say("deck_restored", name=options.name))
        case "export":
            _export(store.load(options.name), options.file, language)
        case "import":
            _import(read_deck(options.file), options.name, language)
        case _:
            decks, problems = store.load_all()
            print("\n".join(deck.name for deck in decks) or language.say("no_decks"))
            return problems
    return []


def _export(deck: Deck, file: Path, language: Language) -> None:
    if file.is_dir():
        file /= f"deck{SUFFIX}"
    if file.exists():
        raise Problem("file_exists", path=file)
    write_whole(file, deck_bytes(deck))
    print(language.say("deck_exported", name=deck.name, path=file))


def _import(deck: Deck, name: str | None, language: Language) -> None:
    store, name = DeckStore(), deck_name(name or deck.name)
    if store.has(name):
        raise Problem("deck_exists", name=name)
    store.save(Deck(name, deck.samples))
    print(language.say("deck_imported", name=name))
