"""An evening during which nobody touches the computer."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from wakepy import keep

from referee.rules import Move
from skipbo.language import Language
from skipbo.session import wake_lock
from skipbo.session.terminal import Terminal
from skipbo.session.wake_lock import WakeLock
from tests.support.hosted import Reel, eventually, film_of, hosted
from tests.support.scripted import Script


@pytest.fixture
def desktop(monkeypatch):
    """Stands in for wakepy's two modes, and holds the name of the one that is on."""
    desktop = SimpleNamespace(held=set(), refused=set())

    def mode(name):
        @contextmanager
        def held(on_fail):
            desktop.held |= {name} - desktop.refused
            yield SimpleNamespace(active=name in desktop.held)
            desktop.held.discard(name)

        return held

    for name in ("presenting", "running"):
        monkeypatch.setattr(keep, name, mode(name))
    monkeypatch.setattr(wake_lock, "LOOK_EVERY_S", 0.01)
    return desktop


def test_a_game_goes_on_awake_while_the_terminal_is_blocked(desktop, monkeypatch):
    clicked_away = threading.Event()

    class Console(io.StringIO):
        def write(self, text):
            clicked_away.wait()
            return super().write(text)

    monkeypatch.setattr(sys, "stdout", console := Console())
    game = Script().turn(Move(1, 1, 1), Move(1, 10, 1))
    with hosted(reel := Reel(film_of(game)), names=("Léa", "Tom")) as remote:
        try:
            reel.run_to()
            assert remote.state["call"] and console.getvalue() == ""
            assert eventually(lambda: desktop.held) == {"presenting"}
        finally:
            clicked_away.set()
    assert "take back your ten" in console.getvalue()
    eventually(lambda: not desktop.held)


def test_a_table_left_for_long_lets_the_computer_sleep_until_play_goes_on(desktop, monkeypatch):
    now, moves = [0.0], []
    monkeypatch.setattr(wake_lock, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def minutes_pass():
        now[0] += 60
        return len(moves)

    desktop.refused.add("presenting")
    with closing(WakeLock(minutes_pass, pytest.fail)):
        eventually(lambda: now[0] > wake_lock.IDLE_S and not desktop.held)
        monkeypatch.setattr(wake_lock, "IDLE_S", float("inf"))
        moves.append("a card")
        assert eventually(lambda: desktop.held) == {"running"}


@pytest.mark.parametrize(
    ("setting", "warnings"), [("WAKEPY_FAKE_SUCCESS", []), ("WAKEPY_FORCE_FAILURE", ["may_sleep"])]
)
def test_wakepy_itself_is_asked_and_its_refusal_is_told(monkeypatch, setting, warnings):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv(setting, "yes")
    monkeypatch.setenv("DISPLAY", ":0")
    warned, looks = [], []
    monkeypatch.setattr(wake_lock, "LOOK_EVERY_S", 0.01)
    with closing(WakeLock(lambda: looks.append(1), warned.append)):
        eventually(lambda: warned or len(looks) > 1)
    assert warned == warnings


def test_a_printers_fault_is_not_lost():
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    with ThreadPoolExecutor(1) as printer:
        terminal = Terminal(Language("en"), None, printer, ClosedPipe())
        terminal.show(0, "Léa starts.", False)
        with pytest.raises(BrokenPipeError):
            terminal.close()
