"""What Windows tells of its cameras: Media Foundation's list, and the privacy switches."""

import ctypes
import sys
from contextlib import ExitStack, suppress
from ctypes import POINTER, byref, c_void_p
from uuid import UUID

SOURCE_TYPE = UUID("c60ac5fe-252a-478f-a0ef-bc8fa5f7cad3").bytes_le
VIDEO_CAPTURE = UUID("8ac3587a-4ae7-42d8-99e0-0a6013eef90f").bytes_le
FRIENDLY_NAME = UUID("60d0e559-52f8-4fa2-bbce-acdb34a8ec01").bytes_le
RELEASE, GET_STRING, SET_GUID = 2, 12, 24  # places in IMFAttributes' table of methods
NAME_CHARACTERS = 256
CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


def camera_names() -> dict[int, str]:
    """In the order by which OpenCV numbers them. 64-bit Windows has one calling convention."""
    com, platform, media = (ctypes.CDLL(name) for name in ("ole32", "mfplat", "mf"))
    wanted, devices, count = c_void_p(), POINTER(c_void_p)(), ctypes.c_uint32()
    with ExitStack() as cleanup:
        if com.CoInitializeEx(None, 0) >= 0:  # It fails on a thread that has COM already.
            cleanup.callback(com.CoUninitialize)
        _check(platform.MFCreateAttributes(byref(wanted), 1))
        cleanup.callback(_call, wanted.value, RELEASE)
        _check(_call(wanted.value, SET_GUID, SOURCE_TYPE, VIDEO_CAPTURE))
        _check(media.MFEnumDeviceSources(wanted, byref(devices), byref(count)))
        cleanup.callback(com.CoTaskMemFree, devices)
        names = {}
        for number in range(count.value):
            name = ctypes.create_unicode_buffer(NAME_CHARACTERS)
            _call(devices[number], GET_STRING, FRIENDLY_NAME, name, NAME_CHARACTERS, None)
            _call(devices[number], RELEASE)
            names[number] = name.value
        return names


def _call(instance: int | None, method: int, *arguments: object) -> int:
    table = ctypes.cast(c_void_p(instance), POINTER(POINTER(c_void_p)))[0]
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[c_void_p] * (1 + len(arguments)))
    return int(prototype(table[method])(instance, *arguments))


def _check(result: int) -> None:
    if result < 0:
        raise OSError(result)


def is_forbidden() -> bool:
    """There is a switch for the computer, one for the account and one for desktop programs."""
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            for path in (CONSENT, rf"{CONSENT}\NonPackaged"):
                with suppress(OSError), winreg.OpenKey(hive, path) as key:
                    if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                        return True
    return False
