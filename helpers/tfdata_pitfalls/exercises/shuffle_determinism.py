import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, read, require

_RESTART = "a rebuilt pipeline gave other elements, as it would after a restart. Is there a seed?"


def fixed_sample(dataset: tf.data.Dataset, count: int) -> tf.data.Dataset:
    return dataset.shuffle(len(dataset), seed=0, reshuffle_each_iteration=False).take(count)


def _verify_sample(answer: Answer) -> None:
    for size, count in ((200, 20), (4000, 50)):
        dataset = answer(tf.data.Dataset.range(size), count)
        sample = read(dataset)
        require(len(sample) == count, f"asked for {count} elements, got {len(sample)}.")
        require(
            len(set(sample) & set(range(size))) == count,
            f"the sample should be {count} different elements of the dataset, got {sample[:8]}.",
        )
        require(
            min(sample) < size / 2 < max(sample),
            f"of {size} elements, only {min(sample)} to {max(sample)} were drawn. "
            "Shuffle all of them before you take any.",
        )
        require(read(dataset) == sample, "the second pass gave another sample.")
        require(read(answer(tf.data.Dataset.range(size), count)) == sample, _RESTART)


def training_order(dataset: tf.data.Dataset, seed: int) -> tf.data.Dataset:
    return dataset.shuffle(len(dataset), seed=seed)


def _verify_order(answer: Answer) -> None:
    def passes(size: int, seed: int) -> list[list[int]]:
        dataset = answer(tf.data.Dataset.range(size), seed)
        return [read(dataset), read(dataset)]

    for size, seed in ((30, 1), (200, 7)):
        first, second = passes(size, seed)
        expect(sorted(first), list(range(size)), "with one pass sorted")
        require(first != second, "the second pass repeated the first.")
        require(passes(size, seed) == [first, second], _RESTART)
        require(passes(size, seed + 1)[0] != first, "another seed gave the same order.")


EXERCISES = [
    Exercise(
        fixed_sample,
        _verify_sample,
        "One argument of shuffle() holds between passes, another between restarts. "
        "len(dataset) is a buffer that covers everything.",
    ),
    Exercise(training_order, _verify_order, "Of those two arguments, you need only one."),
]
