import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, pair, read, require


def safe_split(dataset: tf.data.Dataset, count: int) -> tuple[tf.data.Dataset, tf.data.Dataset]:
    shuffled = dataset.shuffle(len(dataset), seed=0, reshuffle_each_iteration=False)
    return shuffled.skip(count).shuffle(len(dataset)), shuffled.take(count)


def _verify(answer: Answer) -> None:
    for size, count in ((100, 30), (1500, 200)):
        train, validation = pair(answer(tf.data.Dataset.range(size), count), "(train, validation)")
        held_out, first, second = read(validation), read(train), read(train)
        require(len(held_out) == count, f"validation has {len(held_out)} rows, not {count}.")
        leaked = set(held_out) & {*first, *second}
        require(not leaked, f"two training passes read {len(leaked)} of {count} validation rows.")
        expect(sorted(first + held_out), list(range(size)), "with both parts together")
        require(min(held_out) < size / 2 < max(held_out), "validation comes from one end only.")
        require(first != second, "training has the same order on each pass.")
        _, rebuilt = answer(tf.data.Dataset.range(size), count)
        require(set(read(rebuilt)) == set(held_out), "a restart would give another split.")


EXERCISES = [
    Exercise(safe_split, _verify, "You need two shuffles: a fixed one, and one after the split.")
]
