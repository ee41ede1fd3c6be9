"""The bundle's program: `skipbo`, or its speech engine, since there is no Python to run that."""

import os
import sys
from contextlib import suppress

from skipbo.speech import speak_once
from skipbo.speech.engine import AS_THE_ENGINE


def restore_the_library_path() -> None:
    """On Linux, the browser and the sound player would otherwise load the bundle's libraries."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = usual
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # Our own child then sets it again.


def main(arguments: list[str]) -> int:
    if sys.platform == "linux":
        restore_the_library_path()
    if arguments[:1] == [AS_THE_ENGINE]:
        return speak_once.main(float(arguments[1]))
    # Imported late: each sentence starts another engine.
    from multiprocessing import freeze_support

    from skipbo import cli

    freeze_support()  # On macOS, the progress bar's lock starts this program as its helper.
    status = cli.main()
    if status and not arguments and sys.platform == "win32":
        with suppress(EOFError, KeyboardInterrupt):
            input("[Enter / Entrée]")  # After a double-click, the window would close unread.
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
