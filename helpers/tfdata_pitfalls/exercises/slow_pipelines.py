import numpy as np
import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, read, require


def fast_batches(dataset: tf.data.Dataset, batch_size: int, transform: Answer) -> tf.data.Dataset:
    return dataset.batch(batch_size).map(transform)


def _verify(answer: Answer) -> None:
    calls = []

    def triple(values: np.ndarray) -> np.ndarray:
        calls.append(values)
        return values * 3

    def transform(x: tf.Tensor) -> tf.Tensor:
        return tf.ensure_shape(tf.numpy_function(triple, [x], tf.int64), x.shape)

    for size, batch_size in ((40, 10), (23, 5)):
        calls.clear()
        tripled = [3 * x for x in range(size)]
        wanted = [tripled[i : i + batch_size] for i in range(0, size, batch_size)]
        got = read(answer(tf.data.Dataset.range(size), batch_size, transform))
        expect(got, wanted, f"for {size} numbers that are tripled in batches of {batch_size}")
        require(len(calls) <= len(wanted), f"{len(wanted)} batches took {len(calls)} calls.")


EXERCISES = [Exercise(fast_batches, _verify, "After batch(), one element is a whole batch.")]
