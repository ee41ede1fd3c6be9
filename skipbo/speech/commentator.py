"""What is said of legal play: whose turn it is, a player's own cards, and the moves."""

from referee.api import Role, Snapshot
from referee.events import Event, Retract, Setup, Written
from referee.rules import Move, Reveal, Source, Table
from skipbo.speech.narrator import Narrator, Talk
from skipbo.speech.speech_queue import Kind


class Commentator:
    def __init__(self) -> None:
        self.turns = 0  # counts them, so that what was to be said in an earlier one is dropped
        self._mover: int | None = None  # a chair
        self._down_to_one: set[int] = set()  # likewise

    def remark(
        self, event: Event, now: Snapshot, narrator: Narrator, talk: Talk, read_to: tuple[int, ...]
    ) -> tuple[str | None, Kind]:
        """`read_to` are the chairs whose cards are read out."""
        report, table = event.report, now.table
        sentences: list[str] = []
        kind = Kind.MOVE
        if isinstance(report, Setup) and not report.replaces:
            self._mover, self._down_to_one = now.chairs[report.table.turn - 1], set()
        if isinstance(report, Written) and report.after and not (report.replaces or report.before):
            entry, table = report.entry, report.after
            if isinstance(entry, Move) and talk is Talk.MOVES:
                sentences.append(narrator.move(entry, table))
            if isinstance(entry, Reveal) and entry.card > 0:
                is_theirs = entry.seat == table.turn and now.chairs[entry.seat - 1] in read_to
                if is_theirs or talk is Talk.MOVES:
                    sentences.append(narrator.stock_card(entry.card))
                    kind = Kind.NEWS if is_theirs else kind
            if isinstance(entry, Move) and self._leaves_one_card(entry, table, now):
                sentences.append(narrator.last_card(entry.source_seat))
                kind = Kind.NEWS
        if isinstance(report, Written | Retract) and self._is_a_new_turn(table, now):
            if self._mover in read_to:  # They are waiting for it, so it comes without the move.
                sentences = [narrator.turn(table.turn), narrator.cards_of(table.turn, table)]
                kind = Kind.TURN
            elif talk is not Talk.FOULS:
                sentences.append(narrator.turn(table.turn))
                kind = Kind.TURN
        return " ".join(sentences) or None, kind

    def _is_a_new_turn(self, table: Table, now: Snapshot) -> bool:
        """The record can be some moves behind, and a turn that is already over is no news."""
        if table.winners or table.turn != now.table.turn:
            return False
        mover, self._mover = self._mover, now.chairs[table.turn - 1]
        self.turns += mover != self._mover
        return mover != self._mover

    def _leaves_one_card(self, move: Move, table: Table, now: Snapshot) -> bool:
        """Said once, since a stock that was dealt too long stays at one. Never of a guess."""
        if move.source is not Source.STOCK:
            return False
        seat = move.source_seat
        chair, stocks = now.chairs[seat - 1], now.piles.values()
        if table.stock_left[seat - 1] != 1:
            self._down_to_one.discard(chair)
            return False
        is_unsure = any(p.unsure for p in stocks if (p.role, p.seat) == (Role.STOCK, seat))
        is_news = chair not in self._down_to_one
        self._down_to_one.add(chair)
        return is_news and not is_unsure
