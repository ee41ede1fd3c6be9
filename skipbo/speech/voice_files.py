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
        if problem := self.fault():
            raise problem
        stems = (file.stem for file in folder.glob("*.wav"))
        self._last = max((int(stem) for stem in stems if stem.isdecimal()), default=0)

    def next_path(self) -> Path:
        self._last += 1
        return self._folder.absolute() / f"{self._last:03}.wav"

    def fault(self) -> Problem | None:
        """No engine tells why it could not write, so the same is tried here."""
        trial = self._folder / ".trial"
        try:
            write_whole(trial, bytes(SENTENCE_BYTES))
        except Problem as problem:
            return Problem(problem.key, **problem.details | {"path": self._folder})
        with suppress(OSError):
            trial.unlink()
        return None
