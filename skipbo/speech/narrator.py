"""Puts the referee's events into words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from referee import events, rules
from referee.api import Snapshot
from referee.events import Event, Excuse
from referee.rules import NO_CARD, UNKNOWN, WILD, Card, Code, Entry, Foul, Move, Source, Table
from skipbo.language import Language
from skipbo.speech.speech_queue import Kind


class Talk(StrEnum):
    """How much the voice says."""

    FOULS = "fouls"
    TURNS = "turns"
    MOVES = "moves"


ARTICLES = {1: "a_one", 8: "an_eight_or_eleven", 11: "an_eight_or_eleven"}
KINDS: dict[type, Kind] = {
    events.Call: Kind.CALL,
    events.StockQuestion: Kind.QUESTION,
    events.Cleared: Kind.ALL_CLEAR,
    events.Win: Kind.WIN,
}


class Words(NamedTuple):
    shown: str
    spoken: str | None = None
    kind: Kind = Kind.NEWS
    answers: tuple[str, ...] = ()  # to a question: that all is well, and that it is not


class Narrator:
    def __init__(
        self, language: Language, names: Sequence[str] = (), chairs: tuple[int, ...] = ()
    ) -> None:
        self.language, self.say = language, language.say
        self._names, self._chairs = names, chairs

    def tell(self, event: Event) -> Words:
        """The players are named as they sat at the event."""
        return Narrator(self.language, self._names, event.chairs)._words(event.report)

    def _words(self, report: events.Report) -> Words:
        match report:
            case events.Setup(table, joined, replaces):
                starts = self.say("starts", name=self.name(table.turn))
                dealt = self._deal(table)
                if replaces:
                    return Words(self.say("corrected", text=f"{dealt} {starts}"))
                return Words(dealt) if joined else Words(f"{dealt} {starts}", starts)
            case events.Written(entry, replaces, before):
                text = self.entry(entry)
                return Words(self.say("corrected", text=text) if replaces or before else text)
            case events.Retract(_, entry):
                return Words(self.say("withdrawn", text=self.entry(entry)))
            case events.Call(foul, move, excuse):
                spoken = self._call(foul, move, excuse)
            case events.Question(foul, excuse):
                return self._question(foul, excuse)
            case events.StockQuestion(seat):
                spoken = self.say("ask_stock", name=self.name(seat))
            case events.Cleared(turn):
                spoken = self.say("cleared", name=self.name(turn))
            case events.Reminder(topic, seat, card):
                spoken = self.say(topic, name=self.name(seat), card=self.card(card))
            case events.Win(table):
                spoken = self.winner(table)
            case events.Notice(news, turn):
                spoken = self.say(news, name=self.name(turn))
        return Words(spoken, spoken, KINDS.get(type(report), Kind.NEWS))

    def _deal(self, table: Table) -> str:
        sizes = table.stock_left
        if len(set(sizes)) == 1:
            return self.say("table", players=table.players, stock=sizes[0])
        each = ", ".join(f"{self.name(seat)} {size}" for seat, size in enumerate(sizes, 1))
        return self.say("table_uneven", players=table.players, stock=each)

    def _call(self, foul: Foul, move: Move, excuse: Excuse) -> str:
        """The remedy, then the reason."""
        if excuse is Excuse.TURN_WAS_OVER:
            return self._about("forgot_discard", foul)
        card = self._whose("the" if move.owner else "your", foul.card)
        key = "take_back" if move.source is Source.HAND else "put_back"
        remedy = self.say(key, name=self.name(foul.seat), card=card)
        why = "why_second_discard" if excuse is Excuse.FIRST_DISCARD else f"why_{foul.code}"
        return f"{remedy} {self._about(why, foul)}"

    def _question(self, foul: Foul, excuse: Excuse) -> Words:
        """The referee cannot hear an answer, so each says what to do, and with which card."""
        key = f"ask_{excuse}"
        spoken = self._about(key, foul, why=self._about(f"why_{foul.code}", foul))
        answers = self._about(f"{key}_is_fine", foul), self._about(f"{key}_is_not", foul)
        return Words(spoken, spoken, Kind.QUESTION, answers)

    def _whose(self, whose: str, card: Card) -> str:
        kind = "card" if card in (UNKNOWN, NO_CARD) else "number"
        return self.say(f"{whose}_{kind}", number=self.value(card))

    def describe(self, code: Code, seat: int, card: str) -> str:
        """For somebody who looks back at a game, and has no card to take back."""
        key = "fouls_with" if card else "fouls_unread"
        return self.say(key, name=self.name(seat), foul=self.say(f"was_{code}"), card=card)

    def reason(self, foul: Foul) -> str:
        described = self.describe(foul.code, foul.seat, self.card(foul.card))
        return f"{described} {self._about(f'why_{foul.code}', foul)}"

    def _about(self, key: str, foul: Foul, why: str = "") -> str:
        due = self.card(foul.due)
        return self.say(
            key,
            name=self.name(foul.seat),
            other=self.name(foul.wronged),
            yours=self._whose("your", foul.card),
            due=due,
            needed=self.say("or_a_wild", due=due) if foul.due == 1 else due,
            why=why,
        )

    def winner(self, table: Table) -> str:
        return self.say("win" if table.partners else "wins", name=self.team(table.winners))

    def score(self, table: Table, totals: Sequence[int]) -> str:
        """The game's points, then the match's if it has had other games. Totals go by seat."""
        points = rules.points(table)
        sentences = [self.say("scores", points=max(points))]
        if tuple(totals) != points:
            teams = {table.team(seat): total for seat, total in enumerate(totals, 1) if total}
            ranked = sorted(teams.items(), key=lambda team: -team[1])
            sentences += [self.say("has_points", name=self.team(t), points=n) for t, n in ranked]
        if totals[table.winners[0] - 1] >= rules.MATCH_POINTS:
            key = "win_match" if table.partners else "wins_match"
            sentences.append(self.say(key, name=self.team(table.winners)))
        return " ".join(sentences)

    def games_won(self, table: Table, wins: Sequence[int]) -> str:
        """`wins` go by seat."""
        teams = {table.team(seat): count for seat, count in enumerate(wins, 1) if count}
        ranked = sorted(teams.items(), key=lambda team: -team[1])
        tally = ", ".join(f"{self.team(team)} {count}" for team, count in ranked)
        return self.say("games_won", tally=tally) if sum(teams.values()) > 1 else ""

    def team(self, seats: Sequence[int]) -> str:
        first, *others = map(self.name, seats)
        return self.say("pair", first=first, second=others[0]) if others else first

    def open_call(self, now: Snapshot) -> Words | None:
        call = now.open_call
        return call and self.tell(Event(call.t, call.report, now.chairs))

    def move(self, move: Move, after: Table) -> str:
        """In as few words as will do. Whose turn it is has been said."""
        card = self.value(move.card)
        if move.onto:
            return self.say("read_discard", card=card)
        if move.card == WILD:
            value = self.value(after.build(move.target) or rules.HIGHEST)
            card = self.say("read_wild", number=value)
        card = capitalised(card)
        return self.say("read_from_stock", card=card) if move.source is Source.STOCK else f"{card}."

    def entry(self, entry: Entry) -> str:
        if isinstance(entry, Table):
            return self.say("restated", name=self.name(entry.turn))
        name = self.name(entry.seat)
        if isinstance(entry, rules.Pass):
            return self.say("passes", name=name)
        card = self.card(entry.card)
        if isinstance(entry, rules.Reveal):
            key = "stock_empty" if entry.card == NO_CARD else "reveals"
            return self.say(key, name=name, card=card)
        if entry.onto:
            return self.say("discards", name=name, card=card)
        source = self.say(f"from_{entry.source}", pile=entry.pile)
        if entry.owner:
            source = self.say("lent", source=source, other=self.name(entry.owner))
        return self.say("plays", name=name, card=card, source=source, pile=entry.target)

    def name(self, seat: int) -> str:
        if not seat:
            return ""
        chair = self._chairs[seat - 1] if self._chairs else seat - 1
        given = self._names[chair] if chair < len(self._names) else ""
        return given or self.say("player", number=self.language.number(seat))

    def value(self, card: Card) -> str:
        """A wild goes by the name that a child can read on it."""
        if card in (UNKNOWN, NO_CARD, WILD):
            return self.say("skip_bo" if card == WILD else "a_card")
        return self.language.number(card)

    def card(self, card: Card) -> str:
        if card in (UNKNOWN, NO_CARD, WILD):
            return self.say("a_wild" if card == WILD else "a_card")
        return self.say(ARTICLES.get(card, "a_number"), number=self.value(card))


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
