"""What the checks share: read an answer's dataset safely, and say what differs."""

import itertools
import reprlib
from typing import Any

import numpy as np
import tensorflow as tf

from ._judge import Wrong

LIMIT = 5_000


def _plain(value: Any) -> Any:
    if isinstance(value, tf.data.Dataset):
        raise Wrong("your dataset's elements are datasets themselves. Flatten them.")
    if isinstance(value, tf.RaggedTensor):
        return value.to_list()
    if value.dtype == tf.string:
        return np.char.decode(np.asarray(value.numpy(), dtype=bytes), "utf-8").tolist()
    return value.numpy().tolist()


def as_dataset(result: Any) -> tf.data.Dataset:
    if not isinstance(result, tf.data.Dataset):
        raise Wrong(f"expected a tf.data.Dataset, got {type(result).__name__}.")
    return result


def read(result: Any, first: int | None = None) -> list[Any]:
    """One pass as plain Python values, or only its `first` elements."""
    dataset = as_dataset(result)
    if first is None and dataset.cardinality() == tf.data.INFINITE_CARDINALITY:
        raise Wrong("your dataset never ends. Is there a repeat() without a count?")
    elements = list(itertools.islice(dataset, LIMIT + 1 if first is None else first))
    if len(elements) > LIMIT:
        raise Wrong(f"your dataset had not ended after {LIMIT:,} elements. Is it endless?")
    return [tf.nest.map_structure(_plain, element) for element in elements]


def read_batches(result: Any, first: int | None = None) -> list[list[Any]]:
    batches = read(result, first)
    require(all(isinstance(batch, list) for batch in batches), "the elements are not batches.")
    return batches


def pair(result: Any, names: str) -> tuple[Any, Any]:
    require(isinstance(result, tuple | list) and len(result) == 2, f"expected a pair, {names}.")
    return result


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Wrong(complaint)


def expect(got: list[Any], wanted: list[Any], case: str) -> None:
    """Complain about the first difference between two lists. `case` names the input."""
    for position, (mine, right) in enumerate(zip(got, wanted, strict=False)):
        require(
            mine == right,
            f"{case}, element {position} should be {reprlib.repr(right)}, "
            f"and yours is {reprlib.repr(mine)}.",
        )
    require(len(got) == len(wanted), f"{case}, expected {len(wanted)} elements, got {len(got)}.")


def counted_range(size: int) -> tuple[tf.data.Dataset, list[int]]:
    """The numbers below `size`, and a list that records each time that one is loaded."""
    loads: list[int] = []

    def load(number: np.int64) -> np.int64:
        loads.append(int(number))
        return number

    numbers = tf.data.Dataset.range(size)
    return numbers.map(lambda n: tf.reshape(tf.numpy_function(load, [n], tf.int64), [])), loads
