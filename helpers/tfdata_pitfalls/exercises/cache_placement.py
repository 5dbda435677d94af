import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import counted_range, expect, read, require


def cached_and_fresh(dataset: tf.data.Dataset, augment: Answer) -> tf.data.Dataset:
    return dataset.cache().shuffle(len(dataset)).map(augment)


def _add_fraction(row: tf.Tensor) -> tf.Tensor:
    return tf.cast(row, tf.float32) + tf.random.uniform([], 0.1, 0.9)


def _verify(answer: Answer) -> None:
    for size in (20, 75):
        source, loads = counted_range(size)
        dataset = answer(source, _add_fraction)
        first, second = read(dataset), read(dataset)
        expect(sorted(map(int, first)), list(range(size)), "among the rows of one pass")
        require(len(loads) == size, f"two passes over {size} rows made {len(loads)} loads.")
        require(all(value % 1 for value in first), "the rows were not augmented.")
        require(sorted(first) != sorted(second), "both passes got the same augmentation.")
        require([*map(int, first)] != [*map(int, second)], "both passes have the same order.")


EXERCISES = [Exercise(cached_and_fresh, _verify, "Everything random goes after the cache.")]
