from collections.abc import Callable

import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, read


def _open(number: tf.Tensor) -> tf.data.Dataset:
    return tf.data.Dataset.range(10 * number, 10 * number + 6)


def round_robin(numbers: tf.data.Dataset, open_source: Callable) -> tf.data.Dataset:
    return numbers.interleave(open_source, cycle_length=len(numbers))


def _verify_round_robin(answer: Answer) -> None:
    for count in (3, 1, 7, 300):  # 300, so that no machine's default passes by luck
        wanted = [10 * source + i for i in range(6) for source in range(count)]
        expect(read(answer(tf.data.Dataset.range(count), _open)), wanted, f"for {count} sources")


def two_by_three(numbers: tf.data.Dataset, open_source: Callable) -> tf.data.Dataset:
    return numbers.interleave(open_source, cycle_length=2, block_length=3)


def _verify_two_by_three(answer: Answer) -> None:
    for count in (2, 4, 5):
        pairs = [range(first, min(first + 2, count)) for first in range(0, count, 2)]
        blocks = [10 * source + start for pair in pairs for start in (0, 3) for source in pair]
        wanted = [block + i for block in blocks for i in range(3)]
        expect(read(answer(tf.data.Dataset.range(count), _open)), wanted, f"for {count} sources")


EXERCISES = [
    Exercise(
        round_robin,
        _verify_round_robin,
        "Every source needs a slot of its own, and len(numbers) says how many there are.",
    ),
    Exercise(
        two_by_three,
        _verify_two_by_three,
        "cycle_length is the number of slots. block_length is how much a slot gives in a turn.",
    ),
]
