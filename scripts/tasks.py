"""The make targets. A task's docstring is its line in `make help`."""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import environments
from project import lessons, run

OPTIONS = ("NB",)
TASKS: dict[str, Callable[[], None]] = {}


def task(function: Callable[[], None]) -> Callable[[], None]:
    TASKS[function.__name__.replace("_", "-")] = function
    return function


def option(name: str) -> str:
    return os.environ.get(name, "")


def python(*arguments: str | Path) -> None:
    run(environments.course(), *arguments)


@task
def lab() -> None:
    """Open the lessons in JupyterLab"""
    start = f"--LabApp.default_url=/lab/tree/notebooks/{lessons()[0].name}"
    command: list[str | Path] = [environments.course(), "-m", "jupyterlab", "--ip=127.0.0.1", start]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        command.append("--allow-root")
    # Ctrl-C belongs to Jupyter, which asks before it shuts down.
    signal.signal(signal.SIGINT, lambda *_: None)
    run(*command)


@task
def test() -> None:
    """Run every lesson against its saved outputs, and all other tests"""
    python("-m", "pytest")


@task
def test_notebooks() -> None:
    """Run only the lessons (NB=path for one)"""
    python("-m", "pytest", *lessons(option("NB")))


@task
def test_rerun() -> None:
    """Run each cell twice, then its whole lesson again, in one kernel (NB=path for one)"""
    python("-m", "pytest", "--rerun", *lessons(option("NB")))


@task
def setup() -> None:
    """Build the environment, which the other targets do on first use"""
    environments.course()


@task
def lint() -> None:
    """Run ruff and mypy"""
    python("-m", "ruff", "check", ".")
    python("-m", "ruff", "format", "--check", ".")
    python("-m", "mypy")


@task
def outputs() -> None:
    """Run the lessons and save their outputs (NB=path for one)"""
    python("scripts/outputs.py", *lessons(option("NB")))


@task
def help() -> None:
    """List the targets"""
    for name, function in TASKS.items():
        print(f"make {name:<15} {function.__doc__}")


def main(arguments: list[str]) -> None:
    name, *settings = arguments or ["help"]
    if name not in TASKS:
        sys.exit(f"There is no target {name!r}. The targets are: {', '.join(TASKS)}.")
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or key not in OPTIONS:
            sys.exit(f"Cannot read {setting!r}. The options are: {'=, '.join(OPTIONS)}=.")
        os.environ[key] = value
    try:
        TASKS[name]()
    except KeyboardInterrupt:
        sys.exit(130)
