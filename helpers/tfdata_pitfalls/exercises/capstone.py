import statistics

import numpy as np
import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import pair, read, require

_ROWS = 500


def mended(images: np.ndarray, texts: list[str]) -> tuple[tf.data.Dataset, tf.data.Dataset]:
    def parse(image: tf.Tensor, text: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return image, tf.cast(tf.strings.to_number(text), tf.int32)

    def augment(image: tf.Tensor, label: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        moved = tf.image.random_crop(tf.pad(image, [[1, 1], [1, 1], [0, 0]]), [8, 8, 1])
        return moved + tf.random.normal([8, 8, 1], stddev=0.05), label

    def without_number(n: tf.Tensor, row: tuple) -> tuple:
        return row

    rows = tf.data.Dataset.from_tensor_slices((images, texts)).map(parse).cache().enumerate()
    train = rows.filter(lambda n, row: n % 5 != 0).map(without_number).shuffle(len(texts))
    validation = rows.filter(lambda n, row: n % 5 == 0).map(without_number)
    return train.map(augment).batch(32), validation.map(augment).batch(32)


def _marked_images() -> np.ndarray:
    """Images that show their row number in binary, under a dot that shows where they moved."""
    images = np.zeros((_ROWS, 8, 8, 1), "float32")
    images[:, 1, 1] = 1
    images[:, 2:5, 1:4, 0] = (np.arange(_ROWS)[:, None] >> np.arange(9) & 1).reshape(-1, 3, 3)
    return images


def _one_pass(dataset: object) -> tuple[dict[int, np.ndarray], set[tuple[int, int]], float]:
    """The images by row number, the offsets that occur, and the mean of labels per batch."""
    batches = [pair(batch, "(images, labels) in each batch") for batch in read(dataset)]
    require(batches and np.ndim(batches[0][0]) == 4, "expected batches of 8 x 8 x 1 images.")
    by_row, offsets = {}, set()
    for images, labels in batches:
        for image, label in zip(np.array(images), labels, strict=True):
            lit = image[..., 0] > 0.5
            top, left = np.argwhere(lit)[0] if lit.any() else (8, 8)
            bits = lit[top + 1 : top + 4, left : left + 3].ravel()
            require(len(bits) == 9, "keep the augmentation to a one-pixel shift and light noise.")
            row = int(bits @ 2 ** np.arange(9))
            require(label == row // 50, "an image has another image's label.")
            by_row[row] = image
            offsets.add((top, left))
    return by_row, offsets, statistics.mean(len(set(labels)) for _, labels in batches)


def _verify(answer: Answer) -> None:
    texts = [f"{row // 50}" + ".0" * (row >= 400) for row in range(_ROWS)]
    train, validation = pair(answer(_marked_images(), texts), "(train, validation)")
    (first, offsets, variety), (second, _, _) = _one_pass(train), _one_pass(train)
    held_out, _, _ = _one_pass(validation)
    trained_on = {*first, *second}
    replayed = all(np.array_equal(first[row], second[row]) for row in first.keys() & second.keys())
    faults = {
        "validation rows are trained on (lesson 6)": trained_on & held_out.keys(),
        "training batches have few different labels (lesson 8)": variety < 6,
        "each image is the same in every pass (lesson 9)": replayed,
        "all images get the same shift (lesson 10)": len(offsets) == 1,
        "some rows never arrive (lesson 13)": len(first) + len(held_out) < _ROWS,
    }
    left = [f"\n- {fault}" for fault, present in faults.items() if present]
    require(not left, f"{len(left)} of 5 faults to go:{''.join(left)}")


EXERCISES = [
    Exercise(
        mended,
        _verify,
        "Parse the text as a float and cast it. Cache, then split, then shuffle all of the "
        "training rows, then augment with tf.random.",
    )
]
