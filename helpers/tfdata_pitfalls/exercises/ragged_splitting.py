import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, read

_ROWS = [[1, 2, 3, 4, 5], [], [6], [7, 8, 9, 10], [11, 12, 13, 14, 15, 16, 17, 18, 19]]


def _dataset(rows: list[list[int]]) -> tf.data.Dataset:
    return tf.data.Dataset.from_tensor_slices(tf.ragged.constant(rows, tf.int32))


def first_halves(rows: tf.data.Dataset) -> tf.data.Dataset:
    return rows.map(lambda row: row[: tf.shape(row)[0] // 2])


def _verify_halves(answer: Answer) -> None:
    for rows in (_ROWS, [[4, 3], [9, 9, 8, 8, 7, 7]]):
        expect(read(answer(_dataset(rows))), [row[: len(row) // 2] for row in rows], f"for {rows}")


def padded_chunks(rows: tf.data.Dataset, size: int) -> tf.data.Dataset:
    def chunks(row: tf.Tensor) -> tf.Tensor:
        missing = -tf.shape(row)[0] % size
        return tf.reshape(tf.pad(row, [[0, missing]]), [-1, size])

    return rows.map(chunks).unbatch()


def _verify_padded(answer: Answer) -> None:
    for size in (4, 1, 3, 10):
        pieces = [row[i : i + size] for row in _ROWS for i in range(0, len(row), size)]
        wanted = [piece + [0] * (size - len(piece)) for piece in pieces]
        expect(read(answer(_dataset(_ROWS), size)), wanted, f"for size={size} and {_ROWS}")


EXERCISES = [
    Exercise(
        first_halves,
        _verify_halves,
        "row.shape[0] is None in the trace. A slice accepts a tensor as its bound.",
    ),
    Exercise(
        padded_chunks,
        _verify_padded,
        "tf.pad(row, [[0, n]]) appends n zeros. A row that divides evenly needs n = 0.",
    ),
]
