"""The folder that holds everything the user keeps."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("SKIPBO_HOME") or user_data_path("skipbo-referee", appauthor=False))
