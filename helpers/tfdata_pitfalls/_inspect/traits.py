"""Questions that the rules ask about a stage."""

import numpy as np

from .. import _internals
from .stages import BATCHES, UNKNOWN, Stage


def shuffles(stage: Stage) -> bool:
    return stage.kind == "shuffle" and stage["buffer_size"] != 1 and stage.size != 1


def reshuffles(stage: Stage) -> bool:
    return shuffles(stage) and stage["reshuffle_each_iteration"] != 0


def seeded(shuffle: Stage) -> bool:
    return bool(shuffle["seed"] or shuffle["seed2"])


def repeats(stage: Stage) -> bool:
    return stage.kind == "repeat" and stage["count"] != 1


def cuts(stage: Stage, kind: str) -> bool:
    """Whether this is a take or a skip that leaves something out."""
    return (
        stage.kind == kind
        and stage["count"] > 0
        and not 0 <= stage.inputs[0].size <= stage["count"]
    )


def kinds_between(first: Stage, last: Stage) -> set[str]:
    before = set(last.upstream())
    queue = [first]
    for stage in queue:
        queue += before.intersection(stage.outputs)
        before.difference_update(stage.outputs)
    return {stage.kind for stage in queue[1:]}


def likely_size(stage: Stage) -> int:
    """Its length, or else the length before stages that drop rows. A filter may keep only 5%."""
    divisor = 1
    while stage.size == UNKNOWN and len(stage.inputs) == 1:
        if stage.kind not in ("shuffle", "map", "cache", "prefetch", "filter", "ignore_errors"):
            break
        stage, divisor = stage.inputs[0], divisor * (20 if stage.kind == "filter" else 1)
    return stage.size // divisor


def by_keras_loader(shuffle: Stage) -> bool:
    """Keras's loaders shuffle their files or positions in full, and then add a small buffer."""

    def helper(stage: Stage) -> str:
        module = str(getattr(stage.function, "__module__", ""))
        return module if module.startswith("keras") and module.endswith("dataset_utils") else ""

    near = [*shuffle.outputs, *shuffle.upstream(stop={"prefetch", "map", "shuffle"})]
    series = ("timeseries" in helper(stage) for stage in shuffle.upstream(stop=BATCHES))
    return any(map(helper, near)) or any(series)


def labels_look_mixed(source: Stage) -> bool:
    """Whether 200 evenly spaced values of each integer column go both up and down."""
    import tensorflow as tf

    columns = [c for c in _internals.columns_of(source.dataset) if c.dtype.is_integer]
    with tf.device("CPU:0"):
        samples = [c[:: max(1, len(c) // 200)] for c in columns if c.shape[1:] in ([], [1])]
    steps = [np.diff(np.ravel(sample).astype(float)) for sample in samples]
    return bool(steps) and all(min(np.mean(s > 0), np.mean(s < 0)) > 0.15 for s in steps)
