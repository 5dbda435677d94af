"""A built pipeline as a list of stages, read without iterating it."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .. import _internals

INFINITE, UNKNOWN = -1, -2
BATCHES = {"batch", "padded_batch", "rebatch", "group_by_window"}
EXPANDS = {"flat_map", "interleave", "read_files"}
JOINS = {"concatenate", "sample_from_datasets"}
CACHES = {"cache", "snapshot"}
_KNOWN = {
    *BATCHES,
    *EXPANDS,
    *CACHES,
    *("range", "random", "counter", "from_tensor_slices", "from_tensors"),
    *JOINS,
    *("zip", "parse_example", "shuffle", "repeat", "shard"),
    *("take", "skip", "take_while", "filter", "unique", "ignore_errors", "unbatch", "window"),
    *("map", "prefetch", "with_options", "assert_cardinality", "restructured", "dense_to_ragged"),
}


@dataclass(eq=False)
class Stage:
    dataset: Any
    kind: str
    inputs: list[Stage] = field(default_factory=list)
    outputs: list[Stage] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    function: Any = None
    later: set[str] = field(default_factory=set)  # the kinds of the stages after it
    label: str = ""
    unseen: str = ""  # why the stage could not be inspected, if it could not

    def __getitem__(self, name: str) -> Any:
        return self.settings.get(name)

    @cached_property
    def size(self) -> int:
        with contextlib.suppress(Exception):
            return int(self.dataset.cardinality())
        return UNKNOWN

    @cached_property
    def rank_is_unknown(self) -> bool:
        import tensorflow as tf

        specs = tf.nest.flatten(self.dataset.element_spec)
        return any(hasattr(spec, "shape") and spec.shape.rank is None for spec in specs)

    def upstream(self, stop: Collection[str] = ()) -> Iterator[Stage]:
        """The stages before this one, nearest first, up to and including the kinds in `stop`."""
        return self._reach("inputs", {*stop, "unknown"})

    def downstream(self, stop: Collection[str] = ()) -> Iterator[Stage]:
        return self._reach("outputs", {*stop, "unknown"})

    def _reach(self, direction: str, stop: set[str]) -> Iterator[Stage]:
        queue, seen = [self], {self}
        for stage in queue:
            for other in getattr(stage, direction):
                if other not in seen:
                    seen.add(other)
                    yield other
                    if other.kind not in stop:
                        queue.append(other)


def require_dataset(value: object, caller: str) -> None:
    import tensorflow as tf

    if not isinstance(value, tf.data.Dataset):
        raise TypeError(f"{caller} needs a tf.data.Dataset, but got {type(value).__name__}.")


def _describe(stage: Stage) -> str:
    """Fill in a stage's settings, and return its name."""
    name = kind = stage.kind
    try:
        stage.function, facts = _internals.function_of(stage.dataset, kind)
        stage.settings = {**_internals.settings_of(stage.dataset, kind), **facts}
    except Exception:
        stage.unseen = "TensorFlow stores it in a way that is not known here"
    if stage.unseen or kind not in _KNOWN:
        stage.kind, stage.unseen = "unknown", stage.unseen or "an unknown kind of stage"
    elif kind in EXPANDS:
        stage.unseen = "the files or datasets that it opens"
    elif kind == "sample_from_datasets":
        stage.unseen = "how it picks among its inputs"
    elif stage["calls_python"]:
        stage.unseen = "the Python code that it calls"
    shown = [stage[key] for key in ("buffer_size", "count", "batch_size", "num_shards", "index")]
    if stage.function is not None:
        shown = [getattr(stage.function, "__name__", type(stage.function).__name__)]
    return f"{name}({', '.join(str(value) for value in shown if value not in (None, -1))})"


def walk(*datasets: Any) -> tuple[list[Stage], list[Stage]]:
    """Every stage once, inputs first, and the datasets' own last stages."""
    roots = [_internals.unwrap(dataset) for dataset in datasets]
    found: dict[int, Stage] = {}
    ordered: list[Stage] = []
    pending: list[tuple[Any, list[Any] | None]] = [(root, None) for root in reversed(roots)]
    while pending:  # a loop, because a pipeline can be deeper than Python's stack
        dataset, inputs = pending.pop()
        if inputs is not None:
            stage = found[id(dataset)]
            stage.inputs = [found[id(one)] for one in inputs]
            for one in stage.inputs:
                one.outputs.append(stage)
            ordered.append(stage)
        elif id(dataset) not in found:
            stage = found[id(dataset)] = Stage(dataset, _internals.kind_of(dataset))
            try:
                inputs = _internals.inputs_of(dataset)
            except Exception:
                inputs, stage.unseen = [], "its inputs could not be found"
            pending += [(dataset, inputs), *((one, None) for one in reversed(inputs))]
    for number, stage in enumerate(ordered, 1):
        zipped_first = any(one.kind == "zip" and one.inputs[0] is stage for one in stage.outputs)
        if stage.kind == "variant" and zipped_first and stage.size < 0:  # made by enumerate()
            stage.kind = "counter"
        stage.label = f"#{number} {_describe(stage)}"
    for stage in reversed(ordered):
        stage.later = {kind for one in stage.outputs for kind in (one.kind, *one.later)}
    return ordered, [found[id(root)] for root in roots]
