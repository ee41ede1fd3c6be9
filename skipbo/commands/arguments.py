"""The command line's grammar, and the checks on what was typed."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

from referee import rules
from referee.problem import Problem
from referee.record.codec import MAX_STOCK, SHOWN_CHARACTERS, foul_codes
from skipbo.language import LANGUAGES, Language, system_language
from skipbo.names import checked_names

COMMANDS = ("watch", "demo", "see", "check", "calibrate", "decks", "doctor")
MAX_PORT = 65535


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem("bad_command", cause=" ".join(message.split()))


def chosen_language(arguments: Sequence[str]) -> Language:
    """Found ahead of the rest, since help and errors are in that language too."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES)
    try:
        return Language(parser.parse_known_args(arguments)[0].lang or system_language())
    except Problem:
        return Language(system_language())


def parse(arguments: Sequence[str], language: Language) -> argparse.Namespace:
    say = language.say
    parser = _Parser(prog="skipbo", description=say("help"), allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    watch, demo, see, check, calibrate, decks, doctor = _add_commands(commands, COMMANDS, language)
    for viewer in (watch, doctor):
        viewer.add_argument("source", nargs="?", metavar="SOURCE", help=say("help_source"))
    for game in (watch, demo):
        _add_game_flags(game, language)
    watch.add_argument("--afresh", action="store_true", help=say("help_afresh"))
    see.add_argument("images", nargs="+", metavar="IMAGE")
    see.add_argument("--draw", type=Path, metavar="DIR", help=say("help_draw"))
    check.add_argument("game", type=Path, metavar="GAME.jsonl")
    calibrate.add_argument("name", metavar="NAME")
    calibrate.add_argument(
        "pictures", nargs="*", type=Path, metavar="PHOTO", help=say("help_photo")
    )
    calibrate.add_argument("--camera", default="0", metavar="SOURCE", help=say("help_source"))
    for printer in (see, check):
        printer.add_argument("--json", action="store_true", help=say("help_json"))
    for reader in (watch, demo, see):
        reader.add_argument("--deck", metavar="NAME", help=say("help_deck"))
    for speaker in (watch, demo, calibrate, doctor):
        speaker.add_argument("--no-voice", action="store_true", help=say("help_no_voice"))
    _add_deck_actions(decks, language)
    options = parser.parse_args(_with_a_command(arguments))
    if options.command in ("watch", "demo"):
        _check_seats(options)
        options.tips = _chairs("--tips", options.tips, options)
        options.read_to = _chairs("--read-to", options.read_to, options)
    return options


def _with_a_command(arguments: Sequence[str]) -> Sequence[str]:
    """With none, as after a double-click, it is `watch`."""
    words = set(arguments)
    if words & set(COMMANDS) or (arguments and not arguments[0].startswith("-")):
        return arguments
    return ["--help"] if words & {"-h", "--help"} else ["watch", *arguments]


def _add_commands(
    group: "argparse._SubParsersAction[Any]", names: Sequence[str], language: Language
) -> Iterator[argparse.ArgumentParser]:
    for name in names:
        purpose = language.say(f"help_{name}")
        added = group.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.add_argument(
            "--lang", type=str.lower, choices=LANGUAGES, help=language.say("help_lang")
        )
        yield added


def _add_deck_actions(parser: argparse.ArgumentParser, language: Language) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    names = ("list", "remove", "restore", "export", "import")
    _, removing, restoring, exporting, importing = _add_commands(actions, names, language)
    for named in (removing, restoring, exporting):
        named.add_argument("name", metavar="NAME")
    for copying in (exporting, importing):
        copying.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("name", nargs="?", metavar="NAME")


def _add_game_flags(parser: argparse.ArgumentParser, language: Language) -> None:
    say, add = language.say, parser.add_argument
    players = _number("--players", rules.MIN_PLAYERS, rules.MAX_PLAYERS)
    add("--players", type=players, metavar="N", help=say("help_players"))
    add("--stock", type=_stock_sizes, default=(), metavar="N[,N...]", help=say("help_stock"))
    codes = ", ".join(rules.Code)
    add("--allow", type=_fouls, metavar="CODE,...", help=say("help_allow", codes=codes))
    add("--tips", type=_listed, default=(), metavar="NAME,...", help=say("help_tips"))
    add("--read-to", type=_listed, default=(), metavar="NAME,...", help=say("help_read_to"))
    add("--names", type=_names, default=(), metavar='"Léa,Tom"', help=say("help_names"))
    add("--partners", action="store_true", help=say("help_partners"))
    add("--points", action="store_true", help=say("help_points"))
    add("--events", type=Path, metavar="FILE", help=say("help_events"))
    add("--voice-out", type=Path, metavar="DIR", help=say("help_voice_out"))
    add("--no-page", action="store_true", help=say("help_no_page"))
    add("--port", type=_number("--port", 0, MAX_PORT), metavar="N", help=say("help_port"))
    add("--phone", nargs="?", const="", metavar="ADDRESS", help=say("help_phone"))
    add("--record", action="store_true", help=say("help_record"))
    add("--resume", action="store_true", help=say("help_resume"))


def _number(flag: str, low: int, high: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        digits = text.strip()
        if not (digits.isdecimal() and len(digits) < 10 and low <= int(digits) <= high):
            value = repr(text[:SHOWN_CHARACTERS])
            raise Problem("bad_number", flag=flag, low=low, high=high, value=value)
        return int(digits)

    return convert


def _listed(text: str) -> list[str]:
    return text.rstrip(", \t\r\n").split(",")


def _names(text: str) -> tuple[str, ...]:
    return checked_names(_listed(text))


def _stock_sizes(text: str) -> tuple[int, ...]:
    return tuple(map(_number("--stock", 1, MAX_STOCK), _listed(text)))


def _fouls(text: str) -> list[rules.Code]:
    codes: list[rules.Code] = []
    for typed in filter(str.strip, _listed(text)):
        try:
            codes += foul_codes([typed.replace("-", "_")])
        except ValueError:
            value = repr(typed[:SHOWN_CHARACTERS])
            raise Problem("bad_foul_code", value=value, codes=", ".join(rules.Code)) from None
    return [code for code in rules.Code if code in codes]


def _chairs(flag: str, typed: Sequence[str], options: argparse.Namespace) -> tuple[int, ...]:
    """Each is one of the names, or a place in their order."""
    known = {str(chair + 1): chair for chair in range(options.players or rules.MAX_PLAYERS)}
    known |= {name.casefold(): chair for chair, name in enumerate(options.names) if name}
    wanted = checked_names(list(typed))
    for name in wanted:
        if name.casefold() not in known:
            raise Problem("unknown_player", flag=flag, value=repr(name))
    return tuple(sorted({known[name.casefold()] for name in wanted}))


def _check_seats(options: argparse.Namespace) -> None:
    if options.players and len(options.names) > options.players:
        raise Problem("too_many_names", names=len(options.names), players=options.players)
    sizes, most = len(options.stock), options.players or rules.MAX_PLAYERS
    if sizes > 1 and not (options.players or len(options.names)) <= sizes <= most:
        players = most if sizes > most else options.players or len(options.names)
        raise Problem("uneven_stocks", sizes=sizes, players=players)
    if options.players and options.partners and not rules.opposite_partners(options.players):
        raise Problem("odd_partners")
    if options.no_page and options.phone is not None:
        raise Problem("phone_needs_page")
