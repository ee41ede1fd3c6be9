"""Scores a referee's events against a simulated game's truth, as the test films are scored."""

from collections import Counter
from difflib import SequenceMatcher

from referee.record import codec
from referee.record.check import check, read_game
from referee.record.jsonl import Line
from referee.rules import Move

MOVE_FIELDS = ("type", "seat", "from", "card")
LATEST_WIN_S = 7  # from when the winner reaches for the last card
BY_KIND = ("fouls_called", "fouls_noticed", "fouls")


class Scorecard:
    """`counts` add up over games. Those of one kind of foul are named as "fouls_called/twin".

    A foul is called with the right player, card and reason, while the card lies there. It is
    noticed if it is called or asked about in any words. It is caught if it is called, or looks
    legal and the right player is asked the right thing. A call that names the wrong player is
    false, which is stricter than the films' score.
    """

    def __init__(self, truth: list[Line], lines: list[Line]) -> None:
        self.counts = Counter(games=1, reminders=len(_of(lines, "remind")))
        self.misses: list[tuple[float, str]] = []  # each with its time
        self._truth, self._lines = truth, lines
        self._moves()
        self._fouls()
        self._lapses()
        self._winner()
        self.misses.sort()

    def _miss(self, what: str, line: Line) -> None:
        self.misses.append((time_of(line), f"{what} {line}"))

    def _count_as_misses(self, name: str, lines: list[Line]) -> None:
        self.counts[name] = len(lines)
        for line in lines:
            self._miss(name.removesuffix("s").replace("_", " "), line)

    def _moves(self) -> None:
        """The covered cards of a run cannot be seen, so a wild there counts as the number due."""
        moves = [m | {"card": m.get("covered_as", m["card"])} for m in self._truth if "from" in m]
        told = [
            codec.entry_line(entry) | {"t": self._lines[number - 1].get("t", 0)}
            for number, entry in read_game(enumerate(self._lines, 1))[1]
            if isinstance(entry, Move)
        ]
        true, said = ([tuple(m[f] for f in MOVE_FIELDS) for m in ms] for ms in (moves, told))
        self.counts.update(moves=max(len(moves), len(told)), moves_right=0)
        for tag, i, i_end, j, j_end in SequenceMatcher(None, true, said, False).get_opcodes():
            if tag == "equal":
                self.counts["moves_right"] += i_end - i
                continue
            for move in moves[i:i_end]:
                self._miss("missed move", move)
            for move in told[j:j_end]:
                self._miss("invented move", move)

    def _fouls(self) -> None:
        fouls, calls = _of(self._truth, "foul"), _of(self._lines, "foul")
        questions, unfounded = _of(self._lines, "ask"), list(calls)
        for foul in fouls:
            said = [line for line in calls + questions if _is_about(line, foul)]
            theirs = [line for line in said if line["seat"] == foul["seat"]]
            named = {line["type"] for line in theirs if line.get("code") == foul["code"]}
            is_called = "foul" in named
            for name, count in zip(BY_KIND, (is_called, bool(said), True), strict=True):
                self.counts.update({name: int(count), f"{name}/{foul['kind']}": int(count)})
            has_a_number = any(line["type"] == "foul" and line["card"] for line in theirs)
            self.counts["fouls_called_with_no_number"] += is_called and not has_a_number
            self.counts["fouls_caught"] += is_called or ("ask" in named and foul["looks_legal"])
            if not is_called:
                self._miss("noticed but not called" if said else "passed in silence", foul)
            if call := next((line for line in theirs if line in unfounded), None):
                unfounded.remove(call)
        self._count_as_misses("false_calls", unfounded)
        needless = [q for q in questions if not any(_is_during(q, foul) for foul in fouls)]
        self._count_as_misses("needless_questions", needless)

    def _lapses(self) -> None:
        lapses = _of(self._truth, "lapse")
        reminders = [line for line in _of(self._lines, "remind") if line["topic"] == "draw"]
        self.counts.update(lapses=len(lapses), lapses_reminded=0)
        for lapse in lapses:
            due = [r for r in reminders if r["seat"] == lapse["seat"] and _is_during(r, lapse)]
            reminders = [reminder for reminder in reminders if reminder not in due]
            self.counts["lapses_reminded"] += bool(due)
            if not due:
                self._miss("not reminded", lapse)
        self._count_as_misses("false_reminders", reminders)

    def _winner(self) -> None:
        verdict, end = check(enumerate(self._lines, 1)), self._truth[-1]
        began = [move for move in self._truth if "from" in move][-1]["began"]
        wins = _of(self._lines, "win")
        right = [win for win in wins if win["winner"] == end["winner"] and win["t"] >= began]
        is_right = bool(right) and codec.winner_value(verdict.table) == end["winner"]
        # A win in a blind spell begins, for the referee, when the view returns.
        is_late = is_right and right[0]["t"] > (end.get("began") or began) + LATEST_WIN_S
        self.counts.update(
            records_accepted=int(verdict.foul is None),
            winners_right=int(is_right),
            winners_late=int(is_late),
            winners_wrong=len(wins) - len(right),
        )
        if is_late or not is_right or wins != right:
            self._miss(f"wins told {wins}, for", end)


def by_kind(counts: Counter[str]) -> dict[str, tuple[int, ...]]:
    """For each kind of foul: called, noticed, and how many there were."""
    kinds = sorted({name.partition("/")[2] for name in counts} - {""})
    return {kind: tuple(counts[f"{name}/{kind}"] for name in BY_KIND) for kind in kinds}


def time_of(line: Line) -> float:
    return float(line.get("t") or line.get("began") or 0)


def _of(lines: list[Line], kind: str) -> list[Line]:
    return [line for line in lines if line["type"] == kind]


def _is_during(said: Line, slip: Line) -> bool:
    return bool(slip["began"] <= said["t"] <= slip["undone"])


def _is_about(said: Line, foul: Line) -> bool:
    """Not if it names another card, such as the one that a take-back uncovers."""
    return _is_during(said, foul) and said.get("card") in (None, foul["card"])
