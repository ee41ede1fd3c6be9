"""Everything that a player hears or sees, as (English, French)."""

from skipbo.catalogue.computer import COMPUTER
from skipbo.catalogue.decks import DECKS
from skipbo.catalogue.page import PAGE
from skipbo.catalogue.problems import PROBLEMS
from skipbo.catalogue.recordings import RECORDINGS
from skipbo.catalogue.screens import SCREENS
from skipbo.catalogue.session import SESSION
from skipbo.catalogue.shown import SHOWN
from skipbo.catalogue.spoken import NUMBER_WORDS, RESPELLINGS, SPOKEN
from skipbo.catalogue.usage import USAGE
from skipbo.catalogue.view import VIEW

__all__ = ["CATALOGUE", "NUMBER_WORDS", "PARTS", "RESPELLINGS", "SPOKEN"]

PARTS = (SPOKEN, SHOWN, DECKS, VIEW, PROBLEMS, RECORDINGS, SESSION, PAGE, SCREENS, USAGE, COMPUTER)
CATALOGUE = {key: texts for part in PARTS for key, texts in part.items()}
