import statistics

import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import read, require


def add_noise(dataset: tf.data.Dataset, seed: int) -> tf.data.Dataset:
    seeds = tf.data.Dataset.random(seed=seed, rerandomize_each_iteration=True).batch(2)
    pairs = tf.data.Dataset.zip(dataset, seeds)
    return pairs.map(lambda x, pair: x + tf.random.stateless_normal([], pair))


def _verify(answer: Answer) -> None:
    def run(value: float, seed: int) -> list[list[float]]:
        dataset = answer(tf.data.Dataset.from_tensors(value).repeat(400), seed)
        return [read(dataset), read(dataset)]

    for value, seed in ((0.0, 1), (50.0, 8)):
        first, second = run(value, seed)
        require(len(first) == 400, f"400 elements went in, and {len(first)} came out.")
        require(len(set(first)) > 1, "every element got the same noise.")
        mean, spread = statistics.mean(first), statistics.stdev(first)
        require(
            abs(mean - value) < 0.3 and 0.75 < spread < 1.25,
            f"expected a mean near {value:g} and a deviation near 1, got {mean:.2f}, {spread:.2f}.",
        )
        require(first != second, "the second pass replayed the first one's noise.")
        require(run(value, seed) == [first, second], "a second run gave other noise.")
        require(run(value, seed + 1)[0] != first, "another seed gave the same noise.")


EXERCISES = [
    Exercise(add_noise, _verify, "Zip with a stream of seeds, for tf.random.stateless_normal.")
]
