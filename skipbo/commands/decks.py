"""`skipbo decks`: lists, removes, exports and imports taught decks."""

from pathlib import Path

from calibration.deck_file import deck_bytes, read_deck
from referee.files import write_whole
from referee.problem import Problem
from skipbo.language import Language
from skipbo.storage.decks import SUFFIX, DeckStore, deck_name
from vision.recognition.templates import Deck


def list_decks(language: Language) -> list[Problem]:
    decks, problems = DeckStore().load_all()
    print("\n".join(deck.name for deck in decks) or language.say("no_decks"))
    return problems


def remove_deck(name: str, language: Language) -> None:
    DeckStore().remove(name)
    print(language.say("deck_removed", name=name))


def restore_deck(name: str, language: Language) -> None:
    DeckStore().restore(name)
    print(language.say("deck_restored", name=name))


def export_deck(name: str, file: Path, language: Language) -> None:
    deck = DeckStore().load(name)
    if file.is_dir():
        file /= f"deck{SUFFIX}"
    if file.exists():
        raise Problem("file_exists", path=file)
    write_whole(file, deck_bytes(deck))
    print(language.say("deck_exported", name=deck.name, path=file))


def import_deck(file: Path, name: str | None, language: Language) -> None:
    store, deck = DeckStore(), read_deck(file)
    name = deck_name(name or deck.name)
    if store.has(name):
        raise Problem("deck_exists", name=name)
    store.save(Deck(name, deck.samples))
    print(language.say("deck_imported", name=name))
