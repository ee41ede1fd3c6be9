"""The `skipbo` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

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
    # NumPy's products here are tiny, and its spare threads would spin between them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
    except OSError as error:
        return _complain([Problem.of_file(Path(error.filename or "."), error)], language)


def _complain(problems: Sequence[Problem], language: Language) -> int:
    for problem in problems:
        print(language.explain(problem), file=sys.stderr)
    return BAD_INPUT if problems else DONE


def _run(options: argparse.Namespace, language: Language) -> int:
    if options.command == "check":
        return FOUL_FOUND if print_verdict(options.game, language, options.json) else DONE
    # Imported late: `check` needs none of it, and a bare Linux lacks OpenCV's libraries.
    try:
        from skipbo.commands import run
    except ImportError as error:
        raise Problem("no_opencv", cause=str(error).partition(":")[0]) from error
    return _complain(run(options, language), language)
