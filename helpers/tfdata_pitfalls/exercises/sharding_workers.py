import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import read, require


def worker_rows(dataset: tf.data.Dataset, workers: int, index: int) -> tf.data.Dataset:
    return dataset.shard(workers, index).shuffle(len(dataset))


def _verify(answer: Answer) -> None:
    for size, workers in ((100, 4), (61, 3)):
        shards = [answer(tf.data.Dataset.range(size), workers, index) for index in range(workers)]
        for when in ("in the first pass", "when worker 0 is one pass ahead"):
            passes = [read(shard) for shard in shards]
            rows = [row for one_pass in passes for row in one_pass]
            require(
                sorted(rows) == list(range(size)),
                f"{when}, {workers} workers read {len(rows)} rows, "
                f"and missed {len(set(range(size)) - set(rows))} of {size}.",
            )
            require(read(shards[0]) != passes[0], "a worker has the same order on each pass.")
        sizes = [len(one_pass) for one_pass in passes]
        require(max(sizes) <= 2 * min(sizes), f"the workers' shares are uneven: {sizes}.")


EXERCISES = [Exercise(worker_rows, _verify, "Decide whose row it is before anything random.")]
