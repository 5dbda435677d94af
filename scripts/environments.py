"""Build a virtual environment on first use, and again when the dependencies change."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from project import ROOT, run


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _create(folder: Path, base: str) -> None:
    python = python_in(folder)
    has_pip = [str(python), "-c", "import pip"]
    if python.exists() and not subprocess.run(has_pip, capture_output=True).returncode:
        return
    if subprocess.run([base, "-m", "venv", folder]).returncode:
        sys.exit(f"Could not create {folder.name}. On Debian and Ubuntu, install python3-venv.")


def _install(python: Path, requirements: list[str]) -> None:
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    uv = [str(python), "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode"]
    if subprocess.run([*uv, "--python", str(python), *requirements], cwd=ROOT).returncode:
        # uv is several times faster, but does not read pip's mirror and certificate settings.
        print("uv could not install the packages. Trying pip.", flush=True)
        run(python, "-m", "pip", "install", *requirements)


def ensure(name: str, requirements: list[str]) -> Path:
    """The Python of the environment `name`, with `requirements` installed."""
    folder = ROOT / name
    python, stamp = python_in(folder), folder / "installed.txt"
    # The path counts too: an editable install does not survive a move of the checkout.
    inputs = repr((requirements, ROOT)).encode() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(inputs).hexdigest()
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Installing into {name}. The first time, this takes a few minutes.", flush=True)
        _create(folder, sys.executable)
        _install(python, requirements)
        stamp.write_text(wanted)
    return python


def course() -> Path:
    return ensure(".venv", ["-e", ".[course,tf222]"])
