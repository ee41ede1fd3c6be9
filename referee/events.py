"""What the referee reports. Each event is one line of the events file."""

from enum import StrEnum
from typing import NamedTuple

from referee.record import codec
from referee.record.jsonl import Line
from referee.rules import UNKNOWN, Card, Entry, Foul, Move, Table


class Setup(NamedTuple):
    table: Table
    joined: bool = False  # the game was already in progress
    replaces: int = 0  # a line number


class Written(NamedTuple):
    entry: Entry
    replaces: int = 0  # line numbers
    before: int = 0
    after: Table | None = None  # the table that it leads to


class Retract(NamedTuple):
    line: int
    entry: Entry


class Excuse(StrEnum):
    """What would make a suspected card fine. A question asks about just that."""

    RIGHT_CARD = "card"
    RUN = "run"  # the numbers that it skips lie under it
    FROM_THE_HAND = "buried"  # and not from under a discard
    TURN_WAS_OVER = "discard"  # the player before had discarded
    FIRST_DISCARD = "second_discard"  # the one before it was none
    LENT_ARM = "lent"  # it was laid for the player whose turn it is


class Call(NamedTuple):
    foul: Foul
    move: Move
    excuse: Excuse  # that was ruled out


class Question(NamedTuple):
    foul: Foul
    excuse: Excuse


class StockQuestion(NamedTuple):
    """The stock has gone from the table, though by the count it had cards left."""

    seat: int


class Cleared(NamedTuple):
    turn: int
    is_answered: bool = False  # a person settled the question, and no card was taken back


class Topic(StrEnum):
    DRAW = "draw"
    EXTRA_DRAW = "extra_draw"
    TURN_STOCK = "turn_stock"
    FINISHED_PILE = "finished_pile"
    PLAY_STOCK = "play_stock"
    KEPT_CARD = "kept_card"
    COVERED_STOCK = "covered_stock"
    COVERED_DRAW_PILE = "covered_draw_pile"


class Reminder(NamedTuple):
    topic: Topic
    seat: int
    card: Card = UNKNOWN  # that was kept, if it is only one


class Win(NamedTuple):
    table: Table


class News(StrEnum):
    CANNOT_SEE = "cannot_see"
    CAN_SEE = "can_see"
    NO_STOCKS = "no_stocks"
    GOING_QUIET = "going_quiet"
    NO_PARTNERS = "no_partners"
    TAKEN_UP = "taken_up"
    TABLE_MOVED_ON = "table_moved_on"
    OTHER_TABLE = "other_table"
    OVERRULED = "overruled"
    NOTED = "noted"
    UNDONE = "undone"
    JOINED = "joined"
    FOUND_UNDER_WAY = "found_under_way"
    WIN_WITHDRAWN = "win_withdrawn"
    LOST = "lost"
    FOUND_AGAIN = "found_again"
    FEW_FRAMES = "few_frames"


class Notice(NamedTuple):
    news: News
    seat: int = 0  # whose turn it is, if that is part of the news


Report = (
    Setup | Written | Retract | Call | Question | StockQuestion | Cleared | Reminder | Win | Notice
)


class Event(NamedTuple):
    t: float
    report: Report
    chairs: tuple[int, ...]  # by seat: whose name it is, counted from 0


def event_line(event: Event, said: str | None = None) -> Line:
    line = _report_line(event.report)
    spoken = {"said": said} if said else {}
    return {"type": line["type"], "t": round(event.t, 2)} | line | spoken


def _report_line(report: Report) -> Line:
    match report:
        case Setup(table, _, replaces):
            return codec.setup_line(table) | ({"replaces": replaces} if replaces else {})
        case Written(entry, replaces, before):
            repairs = {"replaces": replaces, "before": before}
            return codec.entry_line(entry) | {k: line for k, line in repairs.items() if line}
        case Retract(line, _):
            return {"type": "retract", "line": line}
        case Call(foul):
            card = codec.card_value(foul.card)
            return {"type": "foul", "code": foul.code.value, "seat": foul.seat, "card": card}
        case Question(foul):
            card = codec.card_value(foul.card)
            return {"type": "ask", "code": foul.code.value, "seat": foul.seat, "card": card}
        case StockQuestion(seat):
            return {"type": "ask", "topic": "stock_empty", "seat": seat}
        case Cleared(_, is_answered):
            return {"type": "cleared"} | ({"answered": True} if is_answered else {})
        case Reminder(topic, seat):
            return {"type": "remind", "topic": topic.value, "seat": seat}
        case Win(table):
            return {"type": "win", "winner": codec.winner_value(table)}
        case Notice(news):
            return {"type": "notice", "news": news.value}
