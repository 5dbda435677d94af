"""Temporary folders, the only place where lessons write."""

import atexit
import shutil
import tempfile
from pathlib import Path

PREFIX = "tfdata_pitfalls_"


def temp_dir() -> Path:
    """A new, empty folder that is removed when Python exits."""
    path = tempfile.mkdtemp(prefix=PREFIX)
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)
