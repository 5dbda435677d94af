import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import pair, read_batches, require


def whole_epochs(dataset: tf.data.Dataset, batch_size: int) -> tuple[tf.data.Dataset, int]:
    batches = dataset.batch(batch_size)
    return batches.repeat(), len(batches)


def _verify(answer: Answer) -> None:
    for size, batch_size in ((42, 8), (40, 8), (3, 5)):
        dataset, steps = pair(answer(tf.data.Dataset.range(size), batch_size), "(batches, steps)")
        require(steps is not None and steps == int(steps) > 0, f"steps is {steps!r}.")
        steps = int(steps)
        batches = read_batches(dataset, first=steps * 120)
        for n in range(120):
            rows = [row for batch in batches[n * steps : (n + 1) * steps] for row in batch]
            require(
                sorted(rows) == list(range(size)),
                f"with {size} rows in batches of {batch_size}, epoch {n + 1} gets "
                f"{len(rows)} rows, {len(set(rows))} of them different.",
            )
        largest = max(map(len, batches))
        require(largest == min(size, batch_size), f"a batch has {largest} rows, not {batch_size}.")


EXERCISES = [
    Exercise(whole_epochs, _verify, "Batch before you repeat, and count the short batch as a step.")
]
