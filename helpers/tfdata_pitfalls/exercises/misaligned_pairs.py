import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import as_dataset, expect, pair, read, require


def shuffled_pairs(features: tf.data.Dataset, labels: tf.data.Dataset) -> tf.data.Dataset:
    return tf.data.Dataset.zip(features, labels).shuffle(len(features))


def _verify(answer: Answer) -> None:
    for size in (30, 200):
        features, labels = tf.data.Dataset.range(size), tf.data.Dataset.range(1000, 1000 + size)
        pairs = as_dataset(answer(features, labels))
        for element in read(pairs, first=1):
            pair(element, "(feature, label) in each element")
        first, second = read(pairs), read(pairs)
        wrong = sum(label != feature + 1000 for feature, label in first + second)
        require(not wrong, f"{wrong} of {2 * size} features got another row's label.")
        expect(sorted(feature for feature, _ in first), list(range(size)), "with one pass sorted")
        require(first != second, "both passes have the same order.")
    require(
        _survives_a_look(answer),
        "after one look at the shuffled features, the pairs no longer match. Shuffle after zip.",
    )


def _survives_a_look(answer: Answer) -> bool:
    features = tf.data.Dataset.range(50)

    def shuffle_and_look(*arguments: object, **settings: object) -> tf.data.Dataset:
        shuffled = tf.data.Dataset.shuffle(features, *arguments, **settings)
        next(iter(shuffled))
        return shuffled

    features.shuffle = shuffle_and_look
    return all(a == b for a, b in read(answer(features, tf.data.Dataset.range(50))))


EXERCISES = [Exercise(shuffled_pairs, _verify, "Make them one element before anything moves.")]
