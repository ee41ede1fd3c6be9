"""Tries the archive as a family would: `python -m bundling.smoke_test [ARCHIVE]`.

It is unpacked into a path with spaces and accents, and run with no Python on the PATH.
"""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib import request

from bundling.archive import ARCHIVE, FOLDER, MAX_MB, PROGRAM, ROOT

PATIENCE_S = 900.0  # The demo lasts a minute and a half, but far longer on a busy machine.
LOOK_EVERY_S = 1.0
HELPERS = ("afconvert", "caffeinate", "cat", "defaults")  # what the referee calls on macOS
INHERITED = ("SYSTEMROOT", "WINDIR", "TEMP", "TMP", "TMPDIR", "HOME", "USERPROFILE")
FOULS_IN_THE_DEMO = 3


def check(what: str, holds: object) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)


class Bundle:
    def __init__(self, archive: Path, place: Path) -> None:
        shutil.unpack_archive(archive, place)
        self.place, self.folder = place, place / FOLDER
        (path := place / "bin").mkdir()
        for helper in filter(None, map(shutil.which, HELPERS if os.name == "posix" else ())):
            (path / Path(helper).name).symlink_to(helper)
        self._environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self._environment |= {"PATH": str(path), "SKIPBO_HOME": str(place / "home")}
        self._environment |= {"BROWSER": "cat"}  # Any program but a browser.

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [str(self.folder / PROGRAM), *arguments],
            cwd=self.place,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            errors="replace",
        )

    def output(self, *arguments: str) -> Any:
        return json.loads(self.start(*arguments, "--json").communicate(timeout=PATIENCE_S)[0])


def fetched(url: str, body: bytes | None = None) -> bytes:
    own_certificate = ssl.create_default_context()
    own_certificate.check_hostname, own_certificate.verify_mode = False, ssl.CERT_NONE
    handlers = (request.ProxyHandler({}), request.HTTPSHandler(context=own_certificate))
    with request.build_opener(*handlers).open(url, body, PATIENCE_S) as answer:
        return bytes(answer.read())


def with_its_page(program: subprocess.Popen[str], visit: Callable[[str], None]) -> None:
    watchdog = threading.Timer(PATIENCE_S, program.kill)
    watchdog.start()
    try:
        addresses = (re.search(r"http://\S+", line) for line in program.stdout or ())
        url = next((found[0] for found in addresses if found), "")
        check("it gives its page's address", url)
        visit(url)
        fetched(f"{url}api/order", b'{"do": "quit"}')
        program.communicate()
        check("it stops when the page says so", program.returncode == 0)
    finally:
        watchdog.cancel()
        program.kill()


def state_when(url: str, condition: Callable[[Any], object]) -> Any:
    while not condition(state := json.loads(fetched(f"{url}api/state"))):
        time.sleep(LOOK_EVERY_S)
    return state


def try_a_double_click(bundle: Bundle) -> None:
    def visit(url: str) -> None:
        check("with no command, it is ready to set up", state_when(url, bool)["setting_up"])
        check("it lists the cameras", "cameras" in json.loads(fetched(f"{url}api/cameras")))
        fetched(f"{url}api/order", b'{"do": "choose", "link": "127.0.0.1"}')
        link = state_when(url, lambda state: state["link"]["url"])["link"]["url"]
        check("it draws the QR code", b"<svg" in fetched(f"{url}api/code"))
        check("the phone link serves the page", b"main.js" in fetched(link))

    with_its_page(bundle.start(), visit)


def try_the_demo(bundle: Bundle) -> None:
    events, voice = bundle.place / "events.jsonl", bundle.place / "voix"

    def lines() -> list[Any]:
        return [json.loads(line) for line in events.read_text(encoding="utf-8").splitlines()]

    def visit(url: str) -> None:
        check("the page's scripts are there", b"import" in fetched(f"{url}main.js"))
        state = state_when(url, lambda state: state.get("result") or state["ended"])
        check("the page names the winner", state.get("result") and state["players"][0]["won"])
        check("the page shows the table", fetched(f"{url}api/picture")[:2] == b"\xff\xd8")
        said = sum("said" in line for line in lines())
        state = state_when(url, lambda s: s["warnings"] or len(list(voice.glob("*.wav"))) >= said)
        check(f"there is no warning {state['warnings']}", not state["warnings"])

    flags = ["--lang", "en", "--port", "0", "--events", str(events), "--voice-out", str(voice)]
    with_its_page(bundle.start("demo", *flags), visit)
    check(
        "it calls the fouls", sum(each["type"] == "foul" for each in lines()) == FOULS_IN_THE_DEMO
    )
    check("its record is legal", bundle.output("check", str(events))["winner"] == 1)
    with wave.open(str(min(voice.glob("*.wav")))) as sound:
        check("it speaks", len(set(sound.readframes(sound.getnframes()))) > 100)


def main(archive: Path) -> None:
    size_mb = archive.stat().st_size / 1e6
    check(f"{archive.name} has {size_mb:.0f} MB, under {MAX_MB}", size_mb < MAX_MB)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bundle = Bundle(archive, Path(scratch, "Jeux d'été de Zoé"))
        for name in ("python", "numpy", "onnxruntime", "opencv-python-headless", "pi_heif"):
            check(f"{name} has its licence", any(bundle.folder.glob(f"licences/{name}/*")))
        photo = ROOT / "tests" / "samples" / "three-and-seven.heic"
        cards = {card["card"] for card in bundle.output("see", str(photo))["cards"]}
        check("it reads an iPhone's photo", cards == {3, 7})
        try_a_double_click(bundle)
        try_the_demo(bundle)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ARCHIVE)
