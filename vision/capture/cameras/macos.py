"""What AVFoundation tells of the cameras, asked through PyObjC."""

import threading
from contextlib import suppress
from typing import Any

NOT_ASKED, ALLOWED = 0, 3  # of AVAuthorizationStatus


def _framework() -> Any:
    import AVFoundation

    return AVFoundation


def permission() -> int | None:
    with suppress(ImportError):
        av = _framework()
        return int(av.AVCaptureDevice.authorizationStatusForMediaType_(av.AVMediaTypeVideo))
    return None


def refresh_cameras() -> None:
    """The list of cameras changes only while the main thread's run loop runs."""
    if threading.current_thread() is threading.main_thread():
        with suppress(ImportError):
            av = _framework()
            av.NSRunLoop.currentRunLoop().runUntilDate_(av.NSDate.date())


def camera_names() -> dict[int, str]:
    """The very list that OpenCV numbers. cv2-enumerate-cameras leaves some kinds out of its own."""
    av = _framework()
    kinds = (av.AVMediaTypeVideo, av.AVMediaTypeMuxed)
    devices = [each for kind in kinds for each in av.AVCaptureDevice.devicesWithMediaType_(kind)]
    devices.sort(key=lambda device: str(device.uniqueID()))
    return {number: str(device.localizedName()) for number, device in enumerate(devices)}
