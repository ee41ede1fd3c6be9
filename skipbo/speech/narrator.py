"""Puts the referee's events into words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from referee import events, rules
from referee.events import Event
from referee.rules import (
    NO_CARD,
    UNKNOWN,
    WILD,
    Card,
    Code,
    Entry,
    Foul,
    Move,
    Pass,
    Reveal,
    Source,
    Table,
)
from skipbo.language import Language


class Talk(StrEnum):
    """How much the voice says."""

    FOULS = "fouls"
    TURNS = "turns"
    MOVES = "moves"


ARTICLES = {1: "a_one", 8: "an_eight_or_eleven", 11: "an_eight_or_eleven"}
QUESTIONS = {Code.BURIED_CARD: "ask_buried", Code.OUT_OF_TURN: "ask_lent"}
PLAYS = {Source.HAND: "builds", Source.STOCK: "builds_stock", Source.DISCARD: "builds_discard"}


class Words(NamedTuple):
    shown: str
    spoken: str | None = None


class Narrator:
    def __init__(
        self,
        language: Language,
        names: Sequence[str] = (),
        chairs: tuple[int, ...] = (),
        talk: Talk = Talk.FOULS,
    ) -> None:
        self._language, self._say, self._names = language, language.say, names
        self._chairs, self._talk = chairs, talk

    def tell(self, event: Event, table_now: Table | None = None) -> Words:
        self._chairs = event.chairs
        match event.report:
            case events.Setup(table, joined, replaces):
                starts = self._say("starts", name=self.name(table.turn))
                dealt = self._deal(table)
                if replaces:
                    return Words(self._say("corrected", text=f"{dealt} {starts}"))
                return Words(dealt) if joined else Words(f"{dealt} {starts}", starts)
            case events.Written(entry, replaces, before):
                text = self.entry(entry)
                if replaces or before:
                    return Words(self._say("corrected", text=text))
                return Words(text, self._commentary(entry, table_now))
            case events.Retract(_, entry):
                return Words(self._say("withdrawn", text=self.entry(entry)))
            case events.Call(foul, move):
                spoken = f"{self.reason(foul)} {self._remedy(foul, move.source)}"
            case events.Question(foul, next_player_began, may_be_a_run):
                key = "ask_run" if may_be_a_run else QUESTIONS.get(foul.code, "ask_card")
                spoken = self._about("ask_discard" if next_player_began else key, foul)
            case events.StockQuestion(seat):
                spoken = self._say("ask_stock", name=self.name(seat))
            case events.Cleared(turn):
                spoken = self._say("cleared", name=self.name(turn))
            case events.Reminder(topic, seat):
                spoken = self._say(topic, name=self.name(seat))
            case events.Win(table):
                spoken = self.winner(table)
            case events.Notice(news, turn):
                spoken = self._say(news, name=self.name(turn))
        return Words(spoken, spoken)

    def _deal(self, table: Table) -> str:
        sizes = table.stock_left
        if len(set(sizes)) == 1:
            return self._say("table", players=table.players, stock=sizes[0])
        each = ", ".join(f"{self.name(seat)} {size}" for seat, size in enumerate(sizes, 1))
        return self._say("table_uneven", players=table.players, stock=each)

    def reason(self, foul: Foul) -> str:
        return self._about(foul.code, foul)

    def _about(self, key: str, foul: Foul) -> str:
        return self._say(
            key,
            name=self.name(foul.seat),
            other=self.name(foul.wronged),
            card=self._card(foul.card),
            due=self._card(foul.due),
        )

    def winner(self, table: Table) -> str:
        return self._say("win" if table.partners else "wins", name=self.team(table.winners))

    def score(self, table: Table, totals: Sequence[int]) -> str:
        """The game's points, then the match's if it has had other games. Totals go by seat."""
        points = rules.points(table)
        sentences = [self._say("scores", points=max(points))]
        if tuple(totals) != points:
            teams = {table.team(seat): total for seat, total in enumerate(totals, 1) if total}
            ranked = sorted(teams.items(), key=lambda team: -team[1])
            sentences += [self._say("has_points", name=self.team(t), points=n) for t, n in ranked]
        if totals[table.winners[0] - 1] >= rules.MATCH_POINTS:
            key = "win_match" if table.partners else "wins_match"
            sentences.append(self._say(key, name=self.team(table.winners)))
        return " ".join(sentences)

    def team(self, seats: Sequence[int]) -> str:
        first, *others = map(self.name, seats)
        return self._say("pair", first=first, second=others[0]) if others else first

    def _commentary(self, entry: Entry, table: Table | None) -> str | None:
        sentences = []
        if self._talk is Talk.MOVES and isinstance(entry, Reveal):
            sentences.append(self.entry(entry))
        elif self._talk is Talk.MOVES and isinstance(entry, Move):
            key = "discards" if entry.onto else PLAYS[entry.source]
            sentences.append(
                self._say(key, name=self.name(entry.seat), card=self._card(entry.card))
            )
        ends_turn = isinstance(entry, Pass) or (isinstance(entry, Move) and entry.onto)
        if ends_turn and table and self._talk is not Talk.FOULS:
            sentences.append(self._say("your_turn", name=self.name(table.turn)))
            sentences += self._openings(table) if self._talk is Talk.MOVES else []
        return " ".join(sentences) or None

    def _openings(self, table: Table) -> list[str]:
        """What a player who cannot see the table needs to know of it."""
        *others, cards = map(self._card, sorted({value + 1 for value in table.builds}))
        if others:
            cards = self._say("either", first=", ".join(others), second=cards)
        top = table.stock_tops[table.turn - 1]
        stock = [self._say("stock_shows", card=self._card(top))] if top > 0 else []
        return [*stock, self._say("piles_need", cards=cards)]

    def _remedy(self, foul: Foul, source: Source) -> str:
        if foul.code is Code.FIFTH_DISCARD:
            return self._say("onto_a_discard")
        return self._say(f"back_to_{source}")

    def entry(self, entry: Entry) -> str:
        if isinstance(entry, Table):
            return self._say("restated", name=self.name(entry.turn))
        name = self.name(entry.seat)
        if isinstance(entry, Pass):
            return self._say("passes", name=name)
        card = self._card(entry.card)
        if isinstance(entry, Reveal):
            key = "stock_empty" if entry.card == NO_CARD else "reveals"
            return self._say(key, name=name, card=card)
        if entry.onto:
            return self._say("discards", name=name, card=card)
        source = self._say(f"from_{entry.source}", pile=entry.pile)
        if entry.owner:
            source = self._say("lent", source=source, other=self.name(entry.owner))
        return self._say("plays", name=name, card=card, source=source, pile=entry.target)

    def name(self, seat: int) -> str:
        if not seat:
            return ""
        chair = self._chairs[seat - 1] if self._chairs else seat - 1
        given = self._names[chair] if chair < len(self._names) else ""
        return given or self._say("player", number=self._language.number(seat))

    def _card(self, card: Card) -> str:
        if card in (UNKNOWN, NO_CARD, WILD):
            return self._say("a_wild" if card == WILD else "a_card")
        key = ARTICLES.get(card, "a_number")
        return self._say(key, number=self._language.number(card))
