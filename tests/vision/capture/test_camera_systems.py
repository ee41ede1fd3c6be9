"""What each system tells of its cameras, through stand-ins for its libraries."""

import os
import sys
import threading
import time
from contextlib import closing, nullcontext
from types import SimpleNamespace

import cv2
import pytest

from referee.problem import Problem
from skipbo.language import Language
from skipbo.session import phone_camera
from skipbo.session.feed import CameraFeed
from skipbo.settings import checked_choices
from skipbo.storage import preferences
from tests.support.cameras import Capture, Webcam, plug_in
from tests.support.damage import stored
from tests.support.hosted import hosted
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


@pytest.fixture
def on_windows(monkeypatch):
    system = SimpleNamespace(denied=set())
    system.cameras = {cv2.CAP_MSMF: ["HP", "Caméra"], cv2.CAP_DSHOW: ["Caméra", "HP"]}

    def enumerate_cameras(back_end):
        named = enumerate(system.cameras[back_end])
        return [SimpleNamespace(index=index, name=name) for index, name in named]

    library = SimpleNamespace(enumerate_cameras=enumerate_cameras)
    registry = SimpleNamespace(HKEY_LOCAL_MACHINE="computer", HKEY_CURRENT_USER="user")
    registry.OpenKey = lambda hive, path: nullcontext((hive, path.rpartition("\\")[2]))
    registry.QueryValueEx = lambda key, _: ("Deny" if key in system.denied else "Allow", 1)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", library)
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", system.cameras.__contains__)
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(sys, "platform", "win32")
    return system


def test_windows_names_its_cameras_as_opencv_numbers_them_and_opens_none(on_windows, sockets):
    on_windows.cameras[cv2.CAP_DSHOW].append("Virtual")
    sockets[2] = Webcam()
    assert sources.camera_names() == {0: "HP", 1: "Caméra", 2: "Virtual"}
    assert (sources.list_cameras(), sockets[2].opened) == ([0, 1, 2], 0)


@pytest.mark.parametrize("is_the_bundle", [False, True])
def test_windows_opens_the_camera_that_it_names(on_windows, sockets, monkeypatch, is_the_bundle):
    cameras, opened = on_windows.cameras, []
    cameras[cv2.CAP_DSHOW].insert(0, "Virtual")
    usable = [cv2.CAP_DSHOW] if is_the_bundle else [cv2.CAP_MSMF, cv2.CAP_DSHOW]

    def capture(index, back_end=cv2.CAP_ANY):
        tried = [each for each in usable if back_end in (cv2.CAP_ANY, each)]
        opened.append(next(cameras[each][index] for each in tried if index < len(cameras[each])))
        return Capture(Webcam())

    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", usable.__contains__)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    for number in sources.camera_names():
        sources.open_source(str(number)).close()
    assert opened == list(sources.camera_names().values())
    assert sorted(opened) == ["Caméra", "HP", "Virtual"]


@pytest.mark.parametrize("stored_as", [None, b'{"version":2,"camera":"0"}', "chosen"])
def test_another_camera_never_opens_in_place_of_the_remembered_one(monkeypatch, stored_as):
    def start():
        feed = CameraFeed(preferences.recall()[0].get("camera", "0"))
        with closing(feed.frames()) as frames:
            next(frames)
        return feed

    sockets, usb, laptop = plug_in(monkeypatch), Webcam("USB (HD)"), Webcam("Laptop")
    sockets.update({0: usb, 1: laptop})
    if stored_as == "chosen":
        preferences.remember(checked_choices({"camera": 0}, 1))
    elif stored_as:
        stored("settings.json", stored_as)
    start()
    sockets[0] = sockets.pop(1)
    assert "“USB (HD)” is not there" in Language("en").explain(start().problem)
    sockets[1] = usb
    assert (start().problem, usb.opened, laptop.opened) == (None, 2, 0)
    assert preferences.usual_webcam() == "1 (USB (HD))"


def test_the_page_asks_for_a_camera_when_the_remembered_one_is_gone(monkeypatch):
    laptop = plug_in(monkeypatch)[0] = Webcam("Laptop")
    with hosted(None, camera="0 (USB)") as remote:
        state = remote.until(lambda state: state["no_camera"])
        assert "choose another" in state["trouble"]
        assert (state["choices"]["camera"], laptop.opened) == (None, 0)
        remote.act("choose", camera="0")
        remote.until(lambda state: state["picture"])


def test_a_camera_that_hangs_does_not_hold_up_the_list(on_windows, monkeypatch):
    over = threading.Event()
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: over.wait() and Capture(None))
    monkeypatch.setattr(camera, "PROBING_S", 0.05)
    assert sources.list_cameras(in_use=1) == [1]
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
    system = SimpleNamespace(status=macos.ALLOWED, answers=[], asked_on=[], unnoticed=[])
    devices = {"video": [("b", "FaceTime")], "muxed": [("a", "Caméra")]}

    def status(kind):
        if system.asked_on and system.answers:
            system.status = system.answers.pop(0)
        return system.status

    def listed(kind):
        return [SimpleNamespace(uniqueID=i.lower, localizedName=n.strip) for i, n in devices[kind]]

    def run_loop(date):
        while system.unnoticed and threading.current_thread() is threading.main_thread():
            sockets[len(devices["video"]) + 1] = webcam = system.unnoticed.pop()
            devices["video"].append(("c", webcam.name))

    def capture(number, back_end):
        if system.status == macos.NOT_ASKED:
            system.asked_on.append(threading.current_thread())
        return Capture(sockets.get(number) if system.status == macos.ALLOWED else None)

    framework = SimpleNamespace(
        AVMediaTypeVideo="video",
        AVMediaTypeMuxed="muxed",
        AVCaptureDevice=SimpleNamespace(
            authorizationStatusForMediaType_=status, devicesWithMediaType_=listed
        ),
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: SimpleNamespace(runUntilDate_=run_loop)),
        NSDate=SimpleNamespace(date=time.time),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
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


@pytest.mark.parametrize("in_use", ["0", "2", "phone"])
def test_macos_finds_a_camera_that_is_plugged_in_late(on_macos, sockets, monkeypatch, in_use):
    sockets[0] = Webcam()
    monkeypatch.setattr(phone_camera, "SILENT_AFTER_S", 0)
    with closing(CameraFeed(in_use).frames()) as frames:
        next(frames)
        on_macos.unnoticed.append(Webcam("Late"))
        assert sources.list_cameras() == [0, 1]
        next(frames)
        assert sources.camera_names()[2] == "Late"
        if in_use == "2":
            assert next(filter(None, frames)).image is not None


@pytest.mark.parametrize("answers", [[2], []], ids=["refused", "unanswered"])
def test_macos_tells_missing_from_busy_from_forbidden(on_macos, monkeypatch, answers):
    assert "There is no camera 2" in complaint("2")
    assert "close any other program" in complaint("1")
    monkeypatch.setattr(camera, "PROMPT_S", 0.05)
    on_macos.status, on_macos.answers = macos.NOT_ASKED, answers
    assert "Privacy & Security > Camera" in complaint("0")


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_cameras_still_work_where_the_system_will_not_tell(monkeypatch, sockets, platform):
    for library in ("AVFoundation", "cv2_enumerate_cameras"):
        monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.setattr(windows, "is_forbidden", lambda: False)
    monkeypatch.setattr(sys, "platform", platform)
    sockets.update({0: Webcam(), 1: Webcam()})
    assert (sources.list_cameras(in_use=0), sockets[0].opened) == ([0, 1], 0)
    sources.open_source("0").close()
    assert "plugged in, unused, and allowed" in complaint("2")
