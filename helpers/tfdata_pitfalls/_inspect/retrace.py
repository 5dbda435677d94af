"""Find Python state that a trace froze, by tracing the function again."""

import contextlib
import pickle
import random
import warnings
from collections.abc import Iterator

import numpy as np

from .. import _internals
from .stages import Stage


def _random_state() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))


@contextlib.contextmanager
def _globals_restored() -> Iterator[None]:
    import tensorflow as tf

    python, numpy, eager = (
        random.getstate(),
        np.random.get_state(),
        tf.config.functions_run_eagerly(),
    )
    try:
        with _internals.tensorflow_seed_kept(), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
        tf.config.run_functions_eagerly(eager)


def frozen_state(stage: Stage, built_in_a_loop: bool) -> str:
    """What the stage's function does that a trace freezes, or "" if nothing was seen."""
    import tensorflow as tf

    def traces(count: int) -> set[str]:
        return {_internals.trace_digest(stage.dataset, stage.kind, True) for _ in range(count)}

    with _globals_restored():
        before = _random_state()
        fresh = traces(1)
        # A nested tf.function keeps its first trace, unless it is made to run as plain Python.
        tf.config.run_functions_eagerly(True)
        try:
            varies = len(traces(4)) > 1
        except Exception:  # it needs AutoGraph, for an `if` on a tensor, say
            tf.config.run_functions_eagerly(False)
            varies = len(fresh | traces(3)) > 1
            stage.unseen = "a nested tf.function could not be traced again"
        if _random_state() != before:
            return "draws from Python's or NumPy's global random numbers"
    if varies:
        return "gives another graph each time it is traced"
    # A closure made in a loop now sees the loop's last value, which is no fault.
    if (
        not built_in_a_loop
        and _internals.trace_digest(stage.dataset, stage.kind, False) not in fresh
    ):
        return "reads a Python value that has changed since the pipeline was built"
    return ""
