"""Puts the referee's events into words."""

from collections.abc import Sequence
from typing import NamedTuple

from referee import events
from referee.events import Event
from referee.rules import (
    NO_CARD,
    UNKNOWN,
    WILD,
    Card,
    Code,
    Entry,
    Foul,
    Pass,
    Reveal,
    Source,
    Table,
)
from skipbo.language import Language


class Words(NamedTuple):
    shown: str
    spoken: str | None = None


class Narrator:
    def __init__(self, language: Language, names: Sequence[str] = ()) -> None:
        self._language, self._say, self._names = language, language.say, names
        self._chairs: tuple[int, ...] = ()

    def tell(self, event: Event) -> Words:
        self._chairs = event.chairs
        match event.report:
            case events.Setup(table):
                starts = self._say("starts", name=self._name(table.turn))
                dealt = self._say("table", players=table.players, stock=table.stock_left[0])
                return Words(f"{dealt} {starts}", starts)
            case events.Written(entry, replaces, before):
                text = self._entry(entry)
                return Words(self._say("corrected", text=text) if replaces or before else text)
            case events.Retract(_, entry):
                return Words(self._say("withdrawn", text=self._entry(entry)))
            case events.Call(foul, move):
                spoken = f"{self.reason(foul)} {self._remedy(foul, move.source)}"
            case events.Question(foul, next_player_began):
                key = "ask_discard" if next_player_began else "ask_card"
                spoken = self._say(key, name=self._name(foul.seat), other=self._name(foul.wronged))
            case events.Cleared(turn):
                spoken = self._say("cleared", name=self._name(turn))
            case events.Reminder(topic, seat):
                spoken = self._say(topic, name=self._name(seat))
            case events.Win(table):
                spoken = self.winner(table)
            case events.Notice(news):
                spoken = self._say(news)
        return Words(spoken, spoken)

    def reason(self, foul: Foul) -> str:
        return self._say(
            foul.code,
            name=self._name(foul.seat),
            other=self._name(foul.wronged),
            card=self._card(foul.card),
            due=self._card(foul.due),
        )

    def winner(self, table: Table) -> str:
        names = [self._name(seat) for seat in table.winners]
        if len(names) == 1:
            return self._say("wins", name=names[0])
        return self._say("win", name=self._say("pair", first=names[0], second=names[1]))

    def _remedy(self, foul: Foul, source: Source) -> str:
        if foul.code is Code.FIFTH_DISCARD:
            return self._say("onto_a_discard")
        return self._say(f"back_to_{source}")

    def _entry(self, entry: Entry) -> str:
        if isinstance(entry, Table):
            return self._say("restated", name=self._name(entry.turn))
        name = self._name(entry.seat)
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
            source = self._say("lent", source=source, other=self._name(entry.owner))
        return self._say("plays", name=name, card=card, source=source, pile=entry.target)

    def _name(self, seat: int) -> str:
        if not seat:
            return ""
        chair = self._chairs[seat - 1] if self._chairs else seat - 1
        given = self._names[chair] if chair < len(self._names) else ""
        return given or self._say("player", number=self._language.number(seat))

    def _card(self, card: Card) -> str:
        if card in (UNKNOWN, NO_CARD, WILD):
            return self._say("a_wild" if card == WILD else "a_card")
        key = "an_eight_or_eleven" if card in (8, 11) else "a_number"
        return self._say(key, number=self._language.number(card))
