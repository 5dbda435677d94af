"""The one module that knows TensorFlow's private names.

A name that has changed raises here, and the caller reports that stage as not inspected.
"""

import contextlib
import copy
import hashlib
import re
from collections.abc import Iterator
from typing import Any

# Class names, without "Dataset" and in snake case, that differ from the method's name.
_KINDS = {
    "tensor_slice": "from_tensor_slices",
    "tensor": "from_tensors",
    "directed_interleave": "sample_from_datasets",
    "options": "with_options",
    "text_line": "read_files",
    "t_f_record": "read_files",
    "fixed_length_record": "read_files",
    "csv": "read_files",
}
_SETTINGS = {
    "shuffle": ["buffer_size", "seed", "seed2", "reshuffle_each_iteration"],
    "random": ["rerandomize"],
    "take": ["count"],
    "skip": ["count"],
    "repeat": ["count"],
    "batch": ["batch_size"],
    "shard": ["num_shards", "index"],
    "interleave": ["cycle_length"],
}
_FUNCTIONS = {"filter": "_predicate"} | dict.fromkeys(
    ["map", "flat_map", "interleave"], "_map_func"
)


def leave_debug_mode() -> None:
    """Undo `tf.data.experimental.enable_debug_mode()`, which has no public opposite."""
    from tensorflow.python.data.ops import debug_mode

    debug_mode.toggle_debug_mode(False)


def unwrap(dataset: Any) -> Any:
    while type(dataset).__name__ == "DatasetV1Adapter" and hasattr(dataset, "_dataset"):
        dataset = dataset._dataset
    return dataset


def kind_of(dataset: Any) -> str:
    """The method that made a stage, or the name of its class if that is not TensorFlow's."""
    name = type(dataset).__name__
    if not type(dataset).__module__.startswith("tensorflow.python.data"):
        return name
    name = re.sub(r"^_?(Parallel)?|Dataset(V\d)?$", "", name)
    name = re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
    return _KINDS.get(name, name)


def inputs_of(dataset: Any) -> list[Any]:
    if hasattr(names := getattr(dataset, "_filenames", None), "element_spec"):
        return [unwrap(names)]
    # The last input of sample_from_datasets only picks among the others.
    return [unwrap(one) for one in getattr(dataset, "_data_inputs", None) or dataset._inputs()]


def settings_of(dataset: Any, kind: str) -> dict[str, Any]:
    """The arguments that the rules need, as Python values."""
    from tensorflow.python.framework import config

    values = {name: getattr(dataset, f"_{name}") for name in _SETTINGS.get(kind, [])}
    settings = {name: None if value is None else int(value) for name, value in values.items()}
    parallel = "Parallel" in type(dataset).__name__
    calls = getattr(dataset, "_num_parallel_calls", -1) if parallel else 1
    deterministic = {"true": True, "false": False}.get(getattr(dataset, "_deterministic", ""))
    if config.is_op_determinism_enabled():  # TensorFlow then runs such stages in order
        calls = 1
    return {**settings, "parallel": int(calls) != 1, "deterministic": deterministic}


def columns_of(dataset: Any) -> list[Any]:
    """The tensors that from_tensor_slices cuts up."""
    return getattr(dataset, "_tensors", [])


def _operations(graph: Any) -> list[Any]:
    """A graph's ops, with those in its conditionals, loops and nested functions."""
    graphs = [graph, *(function.graph for function in graph._functions.values())]
    return [op for one in graphs for op in one.get_operations()]


def function_of(dataset: Any, kind: str) -> tuple[Any, dict[str, bool]]:
    """A stage's Python function, if it has one, and what its traced graph does."""
    import tensorflow as tf

    if kind not in _FUNCTIONS:
        return None, {}
    wrapper = getattr(dataset, _FUNCTIONS[kind])
    graph = wrapper.function.graph
    ops = _operations(graph)
    types = {op.type for op in ops}
    draws = [op for op in ops if op._is_stateful and "seed2" in {a.name for a in op.op_def.attr}]
    draws = [op for op in draws if "Dataset" not in op.type]
    generator = any(name.startswith("Rng") for name in types)
    # Keras's random layers keep their seed in a variable, and feed it to stateless ops.
    layer = "AssignVariableOp" in types and any("StatelessRandom" in name for name in types)
    seeds = [op.inputs[0] for op in ops if op.type == "StatelessRandomGetKeyCounter"]
    used = [bool(argument.consumers()) for argument in graph.inputs]
    return wrapper._func, {
        "random": bool(draws) or generator or layer,
        "generator": generator,
        "random_layer": layer,
        "constant_seed": any(tf.get_static_value(seed) is not None for seed in seeds),
        "seeded": any(op.get_attr("seed") or op.get_attr("seed2") for op in draws),
        "calls_python": any("PyFunc" in t for t in types),
        "first_argument_only": used[:1] == [True] and not any(used[1:]),
    }


def trace_digest(dataset: Any, kind: str, again: bool) -> str:
    """A digest of the ops and constants in a stage's function, as it was traced or traced again."""
    wrapper = getattr(dataset, _FUNCTIONS[kind])
    if again:
        wrapper = type(wrapper)(
            wrapper._func, "retrace()", input_structure=wrapper._input_structure
        )
    parts = [
        hashlib.sha256(op.get_attr("value").SerializeToString()).hexdigest()
        if op.type == "Const"
        else op.type
        for op in _operations(wrapper.function.graph)
    ]
    return hashlib.sha256(" ".join(sorted(parts)).encode()).hexdigest()


@contextlib.contextmanager
def tensorflow_seed_kept() -> Iterator[None]:
    from tensorflow.python.eager import context

    state = context.context()
    seed, stream = state._seed, copy.copy(getattr(state, "_rng", None))
    try:
        yield
    finally:
        state._seed, state._rng = seed, stream
