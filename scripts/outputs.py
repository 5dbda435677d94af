"""Run lessons in fresh kernels and save their outputs. A lesson that fails is left as it was."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

# Nothing here names a version, so that saving from another environment changes nothing.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: nbformat.NotebookNode) -> None:
    """Run a notebook with this Python, whatever other kernels the user has installed."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    NotebookClient(
        notebook,
        km=manager,
        timeout=120,
        record_timing=False,
        coalesce_streams=True,
        # Under pytest a kernel does not capture C++ output, so it must not be saved either.
        extra_arguments=["--IPKernelApp.capture_fd_output=False", "--log-level=ERROR"],
    ).execute(cleanup_kc=True)


def save(path: Path) -> bool:
    notebook = nbformat.read(path, as_version=4)
    start = time.perf_counter()
    try:
        execute(notebook)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        print(f"{path.name} failed and was not saved:\n{error}", file=sys.stderr)
        return False
    notebook.metadata = nbformat.from_dict(METADATA)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.name}: saved, {time.perf_counter() - start:.0f} s", flush=True)
    return True


if __name__ == "__main__":
    # Two cores for each lesson, because the lessons save their timings.
    with ProcessPoolExecutor(max(1, min(4, (os.cpu_count() or 1) // 2))) as pool:
        saved = list(pool.map(save, map(Path, sys.argv[1:])))
    sys.exit(0 if all(saved) else 1)
