import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import counted_range, expect, read, require


def with_dice(dataset: tf.data.Dataset) -> tf.data.Dataset:
    return dataset.map(lambda x: (x, tf.random.uniform([], 1, 7, tf.int32)))


def _verify_dice(answer: Answer) -> None:
    for start, stop in ((0, 300), (50, 400)):
        dataset = answer(tf.data.Dataset.range(start, stop))
        first, second = read(dataset), read(dataset)
        require(
            all(isinstance(element, tuple) and len(element) == 2 for element in first),
            "each element should be a pair, (x, roll).",
        )
        expect([x for x, _ in first], list(range(start, stop)), "among the x values")
        faces = sorted({roll for _, roll in first})
        require(len(faces) > 1, f"every element got {faces[0]}. The die was rolled in the trace.")
        require(faces == [1, 2, 3, 4, 5, 6], f"the rolls should be 1 to 6, got {faces[:8]}.")
        require(first != second, "the second pass repeated the first. Is there a seed or a cache?")


def first_loaded_once(dataset: tf.data.Dataset, count: int) -> tf.data.Dataset:
    return dataset.take(count).cache()


def _verify_loaded_once(answer: Answer) -> None:
    for size, count in ((10, 3), (40, 17), (4, 6)):
        source, loads = counted_range(size)
        dataset, wanted = answer(source, count), list(range(min(size, count)))
        for _ in range(3):
            expect(read(dataset), wanted, f"for {count} of {size} elements")
        require(
            len(loads) == len(wanted),
            f"three passes over {count} of {size} elements made {len(loads)} loads, "
            f"where {len(wanted)} are enough.",
        )


EXERCISES = [
    Exercise(
        with_dice,
        _verify_dice,
        "tf.random.uniform([], low, high, tf.int32) is an op. It never returns `high` itself.",
    ),
    Exercise(
        first_loaded_once,
        _verify_loaded_once,
        "A cache is kept only when it has been read to its end. Where must take() go for that?",
    ),
]
