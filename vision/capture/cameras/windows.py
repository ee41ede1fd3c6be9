"""What Windows tells of its cameras: their names, and the privacy switches."""

import sys
from contextlib import suppress

import cv2

CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


def camera_names() -> dict[int, str]:
    """OpenCV tries a number in Media Foundation, then in DirectShow, which may know more."""
    from cv2_enumerate_cameras import enumerate_cameras

    back_ends = (cv2.CAP_DSHOW, cv2.CAP_MSMF)
    return {found.index: found.name for each in back_ends for found in enumerate_cameras(each)}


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
