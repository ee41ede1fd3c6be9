"""What Linux tells of its cameras."""

import os
from contextlib import suppress
from pathlib import Path

DEVICES, DESCRIPTIONS = Path("/dev"), Path("/sys/class/video4linux")


def camera_names() -> dict[int, str]:
    numbers = (device.name.removeprefix("video") for device in DEVICES.glob("video*"))
    names = {}
    for number in sorted(int(number) for number in numbers if number.isdecimal()):
        # A webcam has a second device, of index 1, that gives no picture.
        if _described(number, "index") in ("0", ""):
            names[number] = _described(number, "name")
    return names


def _described(number: int, attribute: str) -> str:
    with suppress(OSError):
        file = DESCRIPTIONS / f"video{number}" / attribute
        return file.read_text(encoding="utf-8", errors="replace").strip()
    return ""


def is_forbidden(number: int) -> bool:
    device = DEVICES / f"video{number}"
    return device.exists() and not os.access(device, os.R_OK | os.W_OK)
