"""`skipbo check`: prints the verdict on a game record."""

import json
from pathlib import Path

from referee.record.check import check
from referee.record.codec import winner_value
from skipbo.language import Language
from skipbo.speech.narrator import Narrator
from skipbo.storage.journal import whole_lines


def print_verdict(path: Path, language: Language, as_json: bool) -> bool:
    """Returns whether the record holds a foul."""
    table, foul, line = check(whole_lines(path))
    narrator = Narrator(language)
    if as_json:
        fault = foul and {
            "code": foul.code.value,
            "line": line,
            "seat": foul.seat,
            "reason": narrator.reason(foul),
        }
        verdict = {"winner": winner_value(table), "stock_left": table.stock_left, "foul": fault}
        print(json.dumps(verdict))
        return foul is not None
    if foul:
        print(language.say("foul_at", line=line, reason=narrator.reason(foul)))
    else:
        outcome = narrator.winner(table) if table.winners else language.say("unfinished")
        print(language.say("no_foul", outcome=outcome))
    if table.players:
        print(language.say("stocks_left", counts=", ".join(map(str, table.stock_left))))
    return foul is not None
