"""Runs `skipbo` with its film stepped by a test, rather than played in real time.

Each line of standard input is a time to play up to. Reaching it prints the line REACHED.
"""

import signal
import sys
from unittest import mock

from skipbo.cli import main
from skipbo.session.feed import FilmFeed

REACHED = "reached\n"


def stepped(feed, frames=FilmFeed.frames):
    allowed = feed.skip_to
    for frame in frames(feed):
        yield frame
        while frame.t >= allowed:
            print(end=REACHED, flush=True)
            allowed = float(sys.stdin.readline() or "inf")


def unpaced(feed, source, real_time, init=FilmFeed.__init__):
    init(feed, source, real_time=False)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    with mock.patch.multiple(FilmFeed, __init__=unpaced, frames=stepped):
        sys.exit(main())
