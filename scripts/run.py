"""Run a task: `python scripts/run.py lab` is `make lab`.

This file keeps to syntax that any Python 3 reads, so that an old one gets the message below.
"""

import sys

OLDEST, NEWEST = (3, 10), (3, 14)

if __name__ == "__main__":
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        versions = OLDEST + NEWEST + sys.version_info[:2]
        sys.exit(
            "The course needs Python %d.%d to %d.%d, and this is Python %d.%d.\n"  # noqa: UP031
            "Name another one, for example: make lab PYTHON=python3.12" % versions
        )
    import tasks

    tasks.main(sys.argv[1:])
