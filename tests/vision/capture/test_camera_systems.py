"""What each system tells of its cameras, through stand-ins for its libraries."""

import ctypes
import os
import sys
import threading
from contextlib import nullcontext
from ctypes import c_void_p
from types import SimpleNamespace

import cv2
import pytest

from referee.problem import Problem
from skipbo.language import Language
from tests.support.cameras import Capture, Webcam, plug_in
from vision.capture import sources
from vision.capture.cameras import camera, linux, macos, windows


@pytest.fixture
def sockets(monkeypatch):
    return plug_in(monkeypatch, named=False)


def complaint(name):
    with pytest.raises(Problem) as caught:
        sources.open_source(name)
    return Language("en").explain(caught.value)


@pytest.fixture
def on_linux(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(linux, "DEVICES", tmp_path)
    monkeypatch.setattr(linux, "DESCRIPTIONS", tmp_path / "sys")
    for number, name in ((0, "Built-in"), (1, "Built-in"), (10, "Caméra"), (11, "Caméra")):
        (tmp_path / f"video{number}").touch()
        folder = tmp_path / "sys" / f"video{number}"
        folder.mkdir(parents=True)
        (folder / "name").write_text(f"{name}\n", encoding="utf-8")
        (folder / "index").write_text(f"{number % 2}\n")


def test_linux_lists_its_cameras_without_opening_any(on_linux, sockets):
    sockets[0] = Webcam()
    assert sources.camera_names() == {0: "Built-in", 10: "Caméra"}
    assert (sources.list_cameras(), sockets[0].opened) == ([0, 10], 0)


def test_linux_tells_missing_from_busy_from_forbidden(on_linux, sockets, monkeypatch):
    assert "There is no camera 4" in complaint("4")
    assert "There is no camera 1" in complaint("1")
    assert "close any other program" in complaint("10")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "video group" in complaint("10")


class ComObject:
    """A real table of C functions, of which only the given ones exist."""

    def __init__(self, methods):
        self.table, self.functions = (c_void_p * 33)(), []
        for place, method in methods.items():
            prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[c_void_p] * method.__code__.co_argcount)
            self.functions.append(prototype(method))
            self.table[place] = ctypes.cast(self.functions[-1], c_void_p)
        self.instance = ctypes.pointer(self.table)
        self.address = ctypes.addressof(self.instance)


@pytest.fixture
def on_windows(monkeypatch):
    system = SimpleNamespace(denied=set(), released=[], asked=[])

    def release(this):
        system.released.append(this)
        return 0

    def set_guid(this, key, value):
        system.asked += [ctypes.string_at(key, 16), ctypes.string_at(value, 16)]
        return 0

    def device(name):
        def get_string(this, key, text, room, length):
            (ctypes.c_wchar * room).from_address(text).value = name
            return 0

        return ComObject({2: release, 12: get_string})

    attributes, devices = ComObject({2: release, 24: set_guid}), [device("HP"), device("Caméra")]
    array = (c_void_p * 2)(*(each.address for each in devices))

    def create(result, size):
        result._obj.value = attributes.address
        return 0

    def enumerate_devices(wanted, result, count):
        result._obj.contents, count._obj.value = c_void_p.from_buffer(array), len(devices)
        return 0

    library = SimpleNamespace(MFCreateAttributes=create, MFEnumDeviceSources=enumerate_devices)
    library.CoInitializeEx = library.CoUninitialize = library.CoTaskMemFree = lambda *_: 0
    registry = SimpleNamespace(HKEY_LOCAL_MACHINE="computer", HKEY_CURRENT_USER="user")
    registry.OpenKey = lambda hive, path: nullcontext((hive, path.rpartition("\\")[2]))
    registry.QueryValueEx = lambda key, _: ("Deny" if key in system.denied else "Allow", 1)
    monkeypatch.setattr(ctypes, "CDLL", lambda _: library)
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(sys, "platform", "win32")
    return system


def test_windows_names_its_cameras_and_nothing_is_leaked(on_windows):
    assert sources.camera_names() == {0: "HP", 1: "Caméra"}
    assert on_windows.asked == [windows.SOURCE_TYPE, windows.VIDEO_CAPTURE]
    assert len(set(on_windows.released)) == 3


def test_windows_opens_only_the_cameras_that_it_cannot_name(on_windows, sockets):
    sockets.update({number: Webcam() for number in range(4)})
    assert sources.list_cameras(in_use=2) == [0, 1, 2, 3]
    assert [(each.opened, each.released) for each in sockets.values()] == [(0, 0)] * 3 + [(1, 1)]


def test_a_camera_that_hangs_does_not_hold_up_the_list(on_windows, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: over.wait() and Capture(None))
    monkeypatch.setattr(camera, "PROBING_S", 0.05)
    assert sources.list_cameras() == [0, 1]
    over.set()


@pytest.mark.parametrize("switch", [("computer", "webcam"), ("user", "NonPackaged")])
def test_windows_tells_missing_from_busy_from_forbidden(on_windows, sockets, switch):
    sockets[1] = Webcam(habit="fails")  # Media Foundation opens a busy camera, and reads nothing.
    assert "There is no camera 2" in complaint("2")
    assert "close any other program" in complaint("1")
    on_windows.denied.add(switch)
    assert "let desktop apps use it" in complaint("0")


@pytest.mark.parametrize(("system", "place"), [("on_linux", 0), ("on_windows", -1)])
def test_the_format_is_set_where_the_back_end_keeps_it(request, sockets, system, place):
    request.getfixturevalue(system)
    sockets[0] = Webcam()
    sources.open_source("0").close()
    assert sockets[0].asked[place] == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))


@pytest.fixture
def on_macos(monkeypatch, sockets):
    """The user answers the prompt a few looks after it was put, and until then nothing opens."""
    system = SimpleNamespace(status=macos.ALLOWED, answers=[], asked_on=[])
    devices = [("b", "FaceTime"), ("a", "Caméra")]
    texts = {text: ctypes.create_string_buffer(text.encode()) for pair in devices for text in pair}

    def status():
        if system.asked_on and system.answers:
            system.status = system.answers.pop(0)
        return system.status or None  # as ctypes gives a null pointer

    def send(receiver, message, argument):
        return {
            b"stringWithUTF8String:": lambda: argument,
            b"authorizationStatusForMediaType:": status,
            b"devicesWithMediaType:": lambda: devices * (argument == b"vide"),
            b"count": lambda: len(receiver or ()),
            b"objectAtIndex:": lambda: receiver[argument],
            b"uniqueID": lambda: receiver[0],
            b"localizedName": lambda: receiver[1],
            b"UTF8String": lambda: ctypes.addressof(texts[receiver]),
        }[message]()

    def capture(number):
        if system.status == macos.NOT_ASKED:
            system.asked_on.append(threading.current_thread())
        return Capture(sockets.get(number) if system.status == macos.ALLOWED else None)

    objc = SimpleNamespace(objc_msgSend=send)
    objc.objc_getClass = objc.sel_registerName = lambda name: name
    objc.objc_autoreleasePoolPush = objc.objc_autoreleasePoolPop = lambda *_: 1
    monkeypatch.setattr(ctypes, "CDLL", lambda _: objc)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(camera, "PROMPT_POLL_S", 0)
    monkeypatch.setattr(sys, "platform", "darwin")
    return system


def test_macos_numbers_its_cameras_by_their_identifiers(on_macos):
    on_macos.status = macos.NOT_ASKED
    assert sources.camera_names() == {0: "Caméra", 1: "FaceTime"}
    assert (sources.list_cameras(), on_macos.asked_on) == ([0, 1], [])


def test_macos_is_asked_on_the_main_thread_and_its_answer_is_awaited(on_macos, sockets):
    sockets[0] = Webcam()
    on_macos.status, on_macos.answers = macos.NOT_ASKED, [macos.NOT_ASKED] * 5 + [macos.ALLOWED]
    sources.open_source("0").close()
    assert (on_macos.asked_on, sockets[0].opened) == ([threading.main_thread()], 1)


@pytest.mark.parametrize("answers", [[2], []], ids=["refused", "unanswered"])
def test_macos_tells_missing_from_busy_from_forbidden(on_macos, monkeypatch, answers):
    assert "There is no camera 2" in complaint("2")
    assert "close any other program" in complaint("1")
    monkeypatch.setattr(camera, "PROMPT_S", 0.05)
    on_macos.status, on_macos.answers = macos.NOT_ASKED, answers
    assert "Privacy & Security > Camera" in complaint("0")


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_cameras_still_work_where_the_system_will_not_tell(monkeypatch, sockets, platform):
    def missing(name):
        raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", missing)
    monkeypatch.setattr(windows, "is_forbidden", lambda: False)
    monkeypatch.setattr(sys, "platform", platform)
    sockets.update({0: Webcam(), 1: Webcam()})
    assert (sources.list_cameras(in_use=0), sockets[0].opened) == ([0, 1], 0)
    sources.open_source("0").close()
    assert "plugged in, unused, and allowed" in complaint("2")
