"""The folder that `--voice-out` fills, with one numbered WAV file a sentence."""

from contextlib import suppress
from pathlib import Path

from referee.files import write_whole
from referee.problem import Problem

SENTENCE_BYTES = 2**19  # twelve seconds of speech


class VoiceFiles:
    def __init__(self, folder: Path) -> None:
        """Numbering goes on from the files already there, so none is lost."""
        self._folder = folder
        trial = folder / ".trial"
        try:
            write_whole(trial, bytes(SENTENCE_BYTES))
        except Problem as problem:
            raise Problem(problem.key, **problem.details | {"path": folder}) from None
        with suppress(OSError):
            trial.unlink()
        stems = (file.stem for file in folder.glob("*.wav"))
        self._last = max((int(stem) for stem in stems if stem.isdecimal()), default=0)

    def add(self, wav: bytes) -> None:
        self._last += 1
        write_whole(self._folder / f"{self._last:03}.wav", wav)
