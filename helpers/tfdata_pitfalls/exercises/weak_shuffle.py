import math

import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import read_batches, require


def mixed_epochs(dataset: tf.data.Dataset, batch_size: int, epochs: int) -> tf.data.Dataset:
    return dataset.shuffle(len(dataset)).batch(batch_size).repeat(epochs)


def _verify(answer: Answer) -> None:
    for size, batch_size, epochs in ((200, 40, 2), (4100, 64, 3)):
        batches = read_batches(answer(tf.data.Dataset.range(size), batch_size, epochs))
        steps = math.ceil(size / batch_size)
        for n in range(epochs):
            rows = sorted(row for batch in batches[n * steps : (n + 1) * steps] for row in batch)
            require(
                rows == list(range(size)),
                f"the {steps} batches of epoch {n + 1} should hold each of {size} rows once, "
                f"but hold {len(rows)} rows, {len(set(rows))} of them different.",
            )
        require(
            len(batches) == steps * epochs, f"got {len(batches)} batches, not {steps * epochs}."
        )
        require(
            max(batches[0]) - min(batches[0]) > size / 2,
            f"the first batch has only rows {min(batches[0])} to {max(batches[0])} of {size}.",
        )
        require(set(batches[0]) != set(batches[steps]), "the second epoch has the same batches.")


EXERCISES = [Exercise(mixed_epochs, _verify, "Three stages. The one that ends an epoch goes last.")]
