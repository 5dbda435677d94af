"""Build a virtual environment on first use, and again when the dependencies change."""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from project import ROOT, run

PYPROJECT = ROOT / "pyproject.toml"
DEFAULT_TENSORFLOW = "2.22"
# Each supported TensorFlow, with the minor versions of Python 3 that it has wheels for.
TENSORFLOWS = {"2.16": range(10, 13), "2.20": range(10, 14), "2.22": range(10, 15)}
_INSTALL_FAILED = (
    "The packages could not be installed; the lines above say why. Check the network and the free "
    "disk space, and run the same command again. On an Intel Mac, add TF=2.16."
)


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pin(name: str) -> str:
    """A package's pinned requirement, as pyproject.toml has it."""
    return re.findall(rf'"({name}==[\w.]+)"', PYPROJECT.read_text(encoding="utf-8"))[0]


def _works(*command: str) -> bool:
    try:
        return not subprocess.run(command, capture_output=True).returncode
    except OSError:
        return False


def _find_python(minors: Sequence[int], name: str) -> list[str]:
    """This Python if its version will do, or else an installed one that will."""
    if not minors or sys.version_info.minor in minors:
        return [sys.executable]
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for minor in reversed(minors):
        from_pyenv = [[str(path)] for path in pyenv.glob(f"versions/3.{minor}.*/bin/python")]
        for command in [[f"python3.{minor}"], ["py", f"-3.{minor}"], *from_pyenv]:
            if _works(*command, "-c", "pass"):
                return command
    wanted = " or ".join(f"3.{minor}" for minor in minors)
    sys.exit(f"{name} needs Python {wanted}. Install it, or name it with PYTHON=path.")


def _create(folder: Path, minors: Sequence[int]) -> None:
    if _works(str(python_in(folder)), "-c", "import pip"):
        return
    if subprocess.run([*_find_python(minors, folder.name), "-m", "venv", folder]).returncode:
        sys.exit(f"Could not create {folder.name}. On Debian and Ubuntu, install python3-venv.")


def _install(python: Path, requirements: list[str]) -> None:
    if subprocess.run(
        [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "uv"]
    ).returncode:
        sys.exit(_INSTALL_FAILED)
    uv = [str(python), "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode"]
    if subprocess.run([*uv, "--python", str(python), *requirements], cwd=ROOT).returncode:
        # uv is several times faster, but does not read pip's mirror and certificate settings.
        print("uv could not install the packages. Trying pip.", flush=True)
        if subprocess.run([python, "-m", "pip", "install", *requirements], cwd=ROOT).returncode:
            sys.exit(_INSTALL_FAILED)


def ensure(name: str, requirements: list[str], minors: Sequence[int] = ()) -> Path:
    """The Python of the environment `name`, with `requirements` installed."""
    folder = ROOT / name
    python, stamp = python_in(folder), folder / "installed.txt"
    # The path counts too: an editable install does not survive a move of the checkout.
    wanted = hashlib.sha256(
        repr((requirements, ROOT)).encode() + PYPROJECT.read_bytes()
    ).hexdigest()
    current = python.exists() and stamp.exists() and stamp.read_text() == wanted
    if not current or "--upgrade" in requirements:
        print(f"Installing into {name}. The first time, this takes a few minutes.", flush=True)
        _create(folder, minors)
        _install(python, requirements)
        stamp.write_text(wanted)
    return python


def course(tensorflow: str = "", gpu: bool = False) -> Path:
    """The Python of the course's environment for a version of TensorFlow, or for "latest"."""
    tensorflow = tensorflow or DEFAULT_TENSORFLOW
    if tensorflow not in (*TENSORFLOWS, "latest"):
        sys.exit(f"TF={tensorflow} is not supported. Choose {', '.join(TENSORFLOWS)} or latest.")
    name = ".venv" + ("" if tensorflow == DEFAULT_TENSORFLOW else f"-tf-{tensorflow}")
    name, extras = (f"{name}-gpu", "course,gpu") if gpu else (name, "course")
    if tensorflow == "latest":
        return ensure(name, ["--upgrade", "-e", f".[{extras}]", "tensorflow", "keras"])
    pins = f"tf{tensorflow.replace('.', '')}"
    return ensure(name, ["-e", f".[{extras},{pins}]"], TENSORFLOWS[tensorflow])


def site() -> Path:
    """The Python that builds the site. It has the site's packages, and no TensorFlow."""
    pins = [pin(name) for name in ("sphinx", "myst-nb", "sphinx-book-theme")]
    return ensure(".venv-site", pins, minors=range(11, 15))


def build_wheel(folder: Path) -> Path:
    """Build the helpers' wheel in `folder`. This does not install TensorFlow."""
    _create(ROOT / ".venv-wheel", minors=())
    pip = [str(python_in(ROOT / ".venv-wheel")), "-m", "pip", "--disable-pip-version-check"]
    run(*pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ".")
    return max(folder.glob("*.whl"), key=os.path.getmtime)
