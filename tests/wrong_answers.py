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


def split(shuffled, count):
    return shuffled.skip(count), shuffled.take(count)


def reshuffled_split(shuffled, count):
    return shuffled.skip(count).shuffle(50), shuffled.take(count)


def with_seeds(dataset, seed, fresh):
    seeds = Dataset.random(seed, rerandomize_each_iteration=fresh).batch(2)
    return Dataset.zip(dataset, seeds).map(lambda x, s: x + tf.random.stateless_normal([], s))


def cut(windows, width):
    return windows.flat_map(lambda w: w.batch(width + 1)).map(lambda w: (w[:-1], w[-1]))


def scores(path):
    return tf.data.experimental.CsvDataset(path, [0.0, ""], header=True).map(lambda s, _: s)


def scores_by_line(path):
    lines = tf.data.TextLineDataset(path).skip(1)
    values = lines.map(lambda line: tf.io.decode_csv(line, [-1.0, ""])[0])
    return values.filter(lambda score: score >= 0)


def capstone(leak=False, weak=False, cached=False, frozen=False, lossy=False):
    """The capstone's pipeline with any of its faults."""

    def augment(image, label):
        offset = [1, 0] if frozen else tf.random.uniform([2], 0, 3, tf.int32)
        padded = tf.pad(image, [[1, 1], [1, 1], [0, 0]])
        moved = tf.slice(padded, [offset[0], offset[1], 0], [8, 8, 1])
        return moved + tf.random.normal([8, 8, 1], stddev=0.05), label

    def build(images, texts):
        dtype = tf.int32 if lossy else tf.float32
        rows = Dataset.from_tensor_slices((images, texts))
        rows = rows.map(lambda x, text: (x, tf.strings.to_number(text, dtype))).ignore_errors()
        rows = rows.map(augment).cache() if cached else rows.map(augment)
        rows = (rows.shuffle(50) if leak else rows).enumerate()
        train = rows.filter(lambda n, row: n % 5 != 0).map(lambda n, row: row)
        validation = rows.filter(lambda n, row: n % 5 == 0).map(lambda n, row: row)
        return train.shuffle(20 if weak else 500).batch(32), validation.batch(32)

    return build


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
    "safe_split": [
        (lambda d, n: split(d.shuffle(len(d), seed=0), n), "of 30 validation rows"),
        (lambda d, n: split(d.shuffle(len(d), 0, False), n), "same order on each pass"),
        (lambda d, n: reshuffled_split(d.shuffle(len(d), None, False), n), "restart"),
        (reshuffled_split, "one end only"),
        (lambda d, n: d.take(n), "expected a pair"),
    ],
    "shuffled_pairs": [
        (lambda f, y: Dataset.zip(f.shuffle(500), y.shuffle(500)), "another row's label"),
        (lambda f, y: Dataset.zip(f.shuffle(500, 1), y.shuffle(500, 1)), "after one look"),
        (lambda f, y: Dataset.zip(f, y), "same order"),
    ],
    "mixed_epochs": [
        (lambda d, b, e: d.repeat(e).shuffle(len(d)).batch(b), "of them different"),
        (lambda d, b, e: d.batch(b).shuffle(len(d)).repeat(e), "first batch has only"),
        (lambda d, b, e: d.shuffle(1000).batch(b).repeat(e), "first batch has only"),
        (lambda d, b, e: d.shuffle(len(d), 0, False).batch(b).repeat(e), "same batches"),
        (lambda d, b, e: d.shuffle(len(d)).repeat(e), "not batches"),
    ],
    "cached_and_fresh": [
        (lambda d, f: d.map(f).cache().shuffle(99), "same augmentation"),
        (lambda d, f: d.shuffle(99).cache().map(f), "same order"),
        (lambda d, f: d.shuffle(99).map(f), "made 40 loads"),
        (lambda d, f: d.cache().shuffle(99), "not augmented"),
    ],
    "add_noise": [
        (lambda d, s: d.map(lambda x: x + random.gauss(0, 1)), "the same noise"),
        (lambda d, s: d.map(lambda x: x + tf.random.normal([], seed=s)), "replayed"),
        (lambda d, s: d.map(lambda x: x + tf.random.normal([])), "second run"),
        (lambda d, s: with_seeds(d, s, fresh=False), "replayed"),
        (lambda d, s: with_seeds(d, 1, fresh=True), "another seed"),
    ],
    "whole_epochs": [
        (lambda d, b: (d.batch(b).repeat(), len(d) // b), "epoch 1 gets 40 rows"),
        (lambda d, b: (d.repeat().batch(b), len(d.batch(b))), "epoch 1 gets 48 rows"),
        (lambda d, b: (d.batch(b), len(d.batch(b))), "epoch 2 gets 0 rows"),
        (lambda d, b: (d.batch(b).repeat(), len(d) // b + 1), "with 40 rows"),
    ],
    "forecast_pairs": [
        (lambda d, w: d.window(w + 1, 1, drop_remainder=True), "datasets themselves"),
        (lambda d, w: cut(d.window(w + 1, 1), w), "expected 2 elements, got 4"),
        (lambda d, w: cut(d.window(w + 1, drop_remainder=True), w), "expected 2 elements, got 1"),
    ],
    "read_scores": [
        (scores, "a blank and a zero, element 1 should be 3"),
        (lambda p: scores(p).filter(lambda s: s != 0), "element 0 should be 0"),
        (scores_by_line, "raised InvalidArgumentError"),
    ],
    "fast_batches": [
        (lambda d, b, f: d.map(f).batch(b), "4 batches took 40 calls"),
        (lambda d, b, f: d.batch(b, drop_remainder=True).map(f), "expected 5 elements"),
    ],
    "mended": [
        (capstone(leak=True), "1 of 5 faults to go:\n- validation rows are trained on"),
        (capstone(weak=True), "1 of 5 faults to go:\n- training batches have few"),
        (capstone(cached=True), "1 of 5 faults to go:\n- each image is the same"),
        (capstone(frozen=True), "1 of 5 faults to go:\n- all images get the same shift"),
        (capstone(lossy=True), "1 of 5 faults to go:\n- some rows never arrive"),
        (lambda x, t: [Dataset.from_tensor_slices((x, t))] * 2, "expected batches"),
    ],
    "worker_rows": [
        (lambda d, n, i: d.shuffle(len(d)).shard(n, i), "in the first pass"),
        (lambda d, n, i: d.shuffle(len(d), seed=1).shard(n, i), "one pass ahead"),
        (lambda d, n, i: d.shard(n, i), "same order"),
    ],
}
