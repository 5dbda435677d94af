import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, read


def squares(count: int) -> tf.data.Dataset:
    return tf.data.Dataset.range(count).map(lambda x: x * x)


def _verify(answer: Answer) -> None:
    for count in (4, 9, 0):
        expect(read(answer(count)), [x * x for x in range(count)], f"for count={count}")


EXERCISES = [Exercise(squares, _verify, "Start from tf.data.Dataset.range(count), then map.")]
