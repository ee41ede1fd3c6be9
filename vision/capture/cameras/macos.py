"""What AVFoundation tells of the cameras, asked through the Objective-C runtime."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

AVFOUNDATION = "/System/Library/Frameworks/AVFoundation.framework/AVFoundation"
RUNTIME = "/usr/lib/libobjc.A.dylib"
NOT_ASKED, ALLOWED = 0, 3  # of AVAuthorizationStatus
VIDEO, VIDEO_WITH_SOUND = b"vide", b"muxx"


class _Runtime:
    def __init__(self) -> None:
        ctypes.CDLL(AVFOUNDATION)
        self.objc = objc = ctypes.CDLL(RUNTIME)
        for function, arguments in (
            (objc.objc_getClass, 1),
            (objc.sel_registerName, 1),
            (objc.objc_msgSend, 3),
            (objc.objc_autoreleasePoolPush, 0),
            (objc.objc_autoreleasePoolPop, 1),
        ):
            function.restype, function.argtypes = ctypes.c_void_p, [ctypes.c_void_p] * arguments

    def send(self, receiver: int, message: bytes, argument: int | bytes = 0) -> int:
        return self.objc.objc_msgSend(receiver, self.objc.sel_registerName(message), argument) or 0

    def ask(self, question: bytes, media: bytes) -> int:
        kind = self.send(self.objc.objc_getClass(b"NSString"), b"stringWithUTF8String:", media)
        return self.send(self.objc.objc_getClass(b"AVCaptureDevice"), question, kind)

    def text(self, device: int, attribute: bytes) -> str:
        address = self.send(self.send(device, attribute), b"UTF8String")
        return ctypes.string_at(address).decode(errors="replace") if address else ""


@contextmanager
def _runtime() -> Iterator[_Runtime]:
    runtime = _Runtime()
    pool = runtime.objc.objc_autoreleasePoolPush()
    try:
        yield runtime
    finally:
        runtime.objc.objc_autoreleasePoolPop(pool)


def permission() -> int | None:
    try:
        with _runtime() as runtime:
            return runtime.ask(b"authorizationStatusForMediaType:", VIDEO)
    except OSError:
        return None


def camera_names() -> dict[int, str]:
    """OpenCV numbers these two kinds together, in the order of their identifiers."""
    cameras = []
    with _runtime() as runtime:
        for media in (VIDEO, VIDEO_WITH_SOUND):
            devices = runtime.ask(b"devicesWithMediaType:", media)
            for index in range(runtime.send(devices, b"count")):
                device = runtime.send(devices, b"objectAtIndex:", index)
                cameras.append([runtime.text(device, a) for a in (b"uniqueID", b"localizedName")])
    return {number: name for number, (_, name) in enumerate(sorted(cameras))}
