"""The `skipbo` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from referee.problem import Problem
from skipbo.arguments import chosen_language, parse
from skipbo.check import print_verdict
from skipbo.language import Language

DONE, FOUL_FOUND, BAD_INPUT = 0, 1, 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console cannot show every name.
    language = chosen_language(arguments)
    try:
        return _run(parse(arguments or ["--help"], language), language)
    except Problem as problem:
        return _complain([problem], language)
    except KeyboardInterrupt:
        return DONE
    except BrokenPipeError:
        # Whatever read our output has gone; Python would fail again flushing it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE


def _complain(problems: Sequence[Problem], language: Language) -> int:
    for problem in problems:
        print(language.say(problem.key, **problem.details), file=sys.stderr)
    return BAD_INPUT if problems else DONE


def _run(options: argparse.Namespace, language: Language) -> int:
    if options.command == "check":
        return FOUL_FOUND if print_verdict(options.game, language, options.json) else DONE
    # Imported late: `check` needs none of it, and a bare Linux lacks OpenCV's libraries.
    try:
        from skipbo.see import see
    except ImportError as error:
        raise Problem("no_opencv", cause=str(error).partition(":")[0]) from error
    if options.command == "see":
        return _complain(see(options.images, language, options.json, options.draw), language)
    _referee(options, language)
    return DONE


def _referee(options: argparse.Namespace, language: Language) -> None:
    from referee.referee import Options
    from skipbo.demo import script
    from skipbo.watch import Settings, watch
    from vision.sources import open_source

    is_demo = options.command == "demo"
    stock = options.stock or (script.STOCK if is_demo else None)
    settings = Settings(
        language,
        Options(options.players, stock, options.partners),
        options.names,
        options.events,
        speaks=not options.no_voice,
        voice_out=options.voice_out,
        real_time=not options.no_page,
    )
    if is_demo:
        watch(script.demo_film(), settings, "demo_intro")
    else:
        watch(open_source(options.source), settings)
