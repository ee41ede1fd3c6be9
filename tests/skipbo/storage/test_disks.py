"""A disk that is full or read-only: one sentence, and nothing stored is damaged."""

import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from referee import files
from referee.files import write_whole
from skipbo.speech.engine import Manner
from skipbo.speech.voice import Voice
from tests.support.drawn import laid_out, printed_cards, saved
from tests.support.paths import ROOT, SAMPLE_DECK, SAMPLE_RECORD
from tests.support.programs import needs_espeak, speak

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


@pytest.fixture
def spoil(monkeypatch):
    """From then on, a full disk takes ten bytes of a file, and a read-only one opens none."""
    usual = Path.open

    def spoil(code, files_spared=0):
        written = count(1)

        def fail(*_):
            raise OSError(code, os.strerror(code))

        def failing(path, mode="r", *arguments, **options):
            if "w" not in mode or next(written) <= files_spared:
                return usual(path, mode, *arguments, **options)
            if code == errno.EROFS:
                raise OSError(code, os.strerror(code), str(path))
            with usual(path, "wb") as file:
                file.write(bytes(10))
            return fail()

        monkeypatch.setattr(Path, "open", failing)

    return spoil


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "is read-only")],
)
def test_a_failed_write_is_explained_and_changes_nothing(skipbo, tmp_path, spoil, code, cause):
    photo = saved(tmp_path / "a.jpg", laid_out(printed_cards(), width=60))
    assert skipbo("decks", "import", SAMPLE_DECK, "d")[0] == 0
    before = contents(tmp_path)
    spoil(code)
    for command in (
        ["calibrate", "d", photo],
        ["decks", "import", SAMPLE_DECK, "e"],
        ["decks", "export", "d", tmp_path / "copy"],
        ["see", photo, "--draw", tmp_path],
        ["demo", "--no-page", "--voice-out", tmp_path],
    ):
        status, _, err = skipbo(*command)
        assert (status, err.count("\n"), cause in err) == (2, 1, True), command
        assert contents(tmp_path) == before, command


def test_a_deck_is_kept_even_if_its_picture_cannot_be(skipbo, tmp_path, spoil):
    photo = saved(tmp_path / "a.jpg", laid_out(printed_cards(), width=60))
    spoil(errno.ENOSPC, files_spared=1)
    status, out, _ = skipbo("calibrate", "d", photo)
    assert (status, "cannot save its picture" in out, "is full" in out) == (0, True, True)
    assert [path.suffix for path in contents(tmp_path / "home")] == [".skipbo-deck"]


@needs_espeak
@pytest.mark.parametrize(
    ("code", "warning"), [(errno.EDQUOT, "voice_disk_full"), (errno.EROFS, "voice_unwritable")]
)
def test_a_disk_that_fails_under_the_voice_is_named_and_tried_again(
    tmp_path, monkeypatch, spoil, code, warning
):
    warnings = []
    usual = Path.open

    def mend(key):
        warnings.append(key)
        monkeypatch.setattr(Path, "open", usual)

    voice = Voice(Manner("en"), mend, tmp_path)
    spoil(code)
    speak(voice, "Lost.", "Kept.")
    assert (warnings, [path.name for path in tmp_path.iterdir()]) == ([warning], ["002.wav"])


@needs_dev_full
def test_output_to_a_full_disk_gets_one_sentence():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "skipbo", "check", SAMPLE_RECORD]
        done = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "The disk that the output goes to is full.\n")


def test_threads_that_write_to_one_folder_do_not_share_a_draft(tmp_path):
    wanted = {tmp_path / str(number): bytes([number]) * 10**5 for number in range(40)}
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write_whole, wanted, wanted.values()))
    assert contents(tmp_path) == wanted


def test_a_file_that_windows_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    holds = [PermissionError(errno.EACCES, "held")] * 2

    def replace(draft, path):
        if holds:
            raise holds.pop()
        shutil.move(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(files, "HELD_PAUSES_S", (0, 0, 0))
    write_whole(tmp_path / "a", b"new")
    assert contents(tmp_path) == {tmp_path / "a": b"new"}
