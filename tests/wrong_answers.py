"""Plausible wrong answers to each exercise, with a fragment of what the learner must be told."""

import random

import tensorflow as tf

Dataset = tf.data.Dataset


def die(low=1, high=7, seed=None):
    return tf.random.uniform([], low, high, tf.int32, seed=seed)


def joined_in_python(person):
    return tf.py_function(lambda p: p[1] + ", " + p[0], [person], tf.string)


def chunked(rows, size, missing):
    padded = rows.map(lambda row: tf.pad(row, [[0, missing(tf.shape(row)[0])]]))
    return padded.map(lambda row: tf.reshape(row, [-1, size])).unbatch()


WRONG = {
    "squares": [
        (lambda n: Dataset.range(n), "element 2 should be 4, and yours is 2"),
        (lambda n: Dataset.from_tensor_slices([0, 1, 4, 9]), "expected 9 elements, got 4"),
    ],
    "with_dice": [
        (lambda d: d.map(lambda x: (x, random.randrange(1, 7))), "rolled in the trace"),
        (lambda d: d.map(lambda x: (x, die(high=6))), "should be 1 to 6"),
        (lambda d: d.map(lambda x: (x, die(seed=1))), "second pass repeated"),
        (lambda d: d.map(lambda x: (x, die())).cache(), "second pass repeated"),
        (lambda d: d.map(lambda x: die()), "a pair"),
    ],
    "first_loaded_once": [
        (lambda d, n: d.take(n), "made 9 loads"),
        (lambda d, n: d.cache().take(n), "made 9 loads"),
        (lambda d, n: d.take(3).cache(), "expected 17 elements"),
    ],
    "last_name_first": [
        (lambda p: Dataset.from_tensor_slices(p).map(lambda r: r[0] + ", " + r[1]), "'b, a'"),
        (lambda p: Dataset.from_tensor_slices(p).map(lambda a, b: b + a), "raised TypeError"),
        (lambda p: Dataset.from_tensor_slices(p).map(joined_in_python), "shape is unknown"),
    ],
    "as_records": [
        (Dataset.from_tensor_slices, "mixed types"),
        (lambda r: Dataset.from_tensor_slices(tuple(map(list, zip(*r)))), "should be {'item'"),
    ],
    "first_halves": [
        (lambda d: d.map(lambda row: row[: row.shape[0] // 2]), "'NoneType' and 'int'"),
        (lambda d: d.map(lambda row: row[:2]), "element 2 should be []"),
    ],
    "padded_chunks": [
        (lambda d, k: chunked(d, k, lambda n: k - n % k), "yours is [0, 0, 0, 0]"),
        (lambda d, k: chunked(d, 4, lambda n: -n % 4), "size=1"),
        (lambda d, k: d.unbatch().batch(k), "element 1 should be [5, 0, 0, 0]"),
    ],
    "fixed_sample": [
        (lambda d, n: d.shuffle(len(d), seed=0).take(n), "second pass"),
        (lambda d, n: d.shuffle(len(d), reshuffle_each_iteration=False).take(n), "restart"),
        (lambda d, n: d.shuffle(1024, 0, False).take(n), "Shuffle all of them"),
        (lambda d, n: d.take(n).shuffle(n, 0, False), "Shuffle all of them"),
    ],
    "training_order": [
        (lambda d, s: d.shuffle(len(d)), "restart"),
        (lambda d, s: d.shuffle(len(d), s, False), "second pass repeated"),
        (lambda d, s: d.shuffle(len(d), 0), "another seed"),
    ],
    "round_robin": [
        (lambda d, f: d.interleave(f), "sources, element"),
        (lambda d, f: d.flat_map(f), "element 1 should be 10"),
        (lambda d, f: d.interleave(f, cycle_length=3), "for 7 sources"),
    ],
    "two_by_three": [
        (lambda d, f: d.interleave(f, cycle_length=3, block_length=2), "element 2 should be 2"),
        (lambda d, f: d.interleave(f, cycle_length=len(d), block_length=3), "for 4 sources"),
    ],
}
