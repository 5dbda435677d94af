import numpy as np
import pytest
import tensorflow as tf

from tfdata_pitfalls import compare_epochs, overlap

Dataset = tf.data.Dataset
ELEMENTS = {
    "scalar": lambda n: n,
    "vector": lambda n: tf.stack([n, 0, 0]),
    "nested": lambda n: ({"text": tf.strings.as_string(n), "x": tf.fill([2, 2], n)}, n % 2, None),
    "ragged": lambda n: tf.RaggedTensor.from_row_lengths(tf.fill([n % 3 + 1], n), [n % 3, 1]),
    "sparse": lambda n: tf.SparseTensor([[n % 4]], [n + 1], [4]),
}


def generated(source, spec):
    return Dataset.from_generator(source, output_signature=spec)


@pytest.mark.parametrize("element", ELEMENTS.values(), ids=ELEMENTS)
def test_every_kind_of_element_in_any_batching(element):
    a, b = Dataset.range(30).map(element), Dataset.range(20, 60).map(element)
    for left, right in [(a, b), (a.batch(7), b), (a, b.batch(3)), (a.batch(7), b.batch(3))]:
        result = overlap(left, right)
        assert (result.share, result.shared, result.total, result.stopped) == (0.25, 10, 40, False)
    assert compare_epochs(a.batch(7)).verdict == "identical"
    assert compare_epochs(a.shuffle(30).batch(7), epochs=3).verdict == "reordered"
    assert compare_epochs(b.shuffle(40).take(20)).verdict == "different"


def test_padding_ragged_batches_and_integer_widths_do_not_hide_a_match():
    rows = Dataset.range(1, 13).map(lambda n: tf.range(1, n + 1))
    narrow = rows.map(lambda row: tf.cast(row, tf.int32))
    assert overlap(rows.padded_batch(5), rows.padded_batch(3)).share == 1
    assert overlap(rows.ragged_batch(5), narrow).share == 1
    assert compare_epochs(rows.shuffle(12).padded_batch(4), epochs=3).verdict == "reordered"


def test_padding_that_a_map_adds_is_ignored_too():
    rows = Dataset.range(1, 13).map(lambda n: tf.range(1, n + 1))
    a, b = (rows.ragged_batch(size).map(lambda batch: batch.to_tensor()) for size in (5, 3))
    assert overlap(a, b).share == 1


def test_it_says_when_possible_batches_were_not_split():
    with_scalar = Dataset.range(20).batch(5).map(lambda x: (x, 1.0))
    assert "compared whole" in str(overlap(with_scalar, with_scalar))
    assert "compared whole" in str(compare_epochs(with_scalar))


def test_only_the_last_batch_stage_is_split():
    sequences = Dataset.range(40).batch(4)
    assert overlap(sequences.batch(3), sequences.take(5)).total == 5
    assert overlap(sequences.batch(3), sequences.take(5).batch(2)).total == 5


def test_batches_from_a_generator_are_recognised():
    x, y = np.arange(24.0).reshape(12, 2), np.arange(12)
    spec = (tf.TensorSpec([None, 2], tf.float64), tf.TensorSpec([None], tf.int64))
    thirds = generated(lambda: zip(np.split(x, 3), np.split(y, 3)), spec)
    halves = generated(lambda: zip(np.split(x, 2), np.split(y, 2)), spec)
    assert (overlap(thirds, halves).share, overlap(thirds, halves).total) == (1, 12)


def test_counts_matter_to_reordered_and_a_spent_generator_is_empty():
    passes = iter([[1, 1, 2], [1, 2, 2], [5], []])
    dataset = generated(lambda: next(passes), tf.TensorSpec([], tf.int32))
    assert compare_epochs(dataset).verdict == "different"
    assert str(compare_epochs(dataset)) == "empty: the passes had 1, 0 examples."


def test_more_epochs_reveal_more_of_a_leak():
    shuffled = Dataset.range(100).shuffle(100, seed=0)
    train, validation = shuffled.skip(50), shuffled.take(50)
    assert overlap(train, validation).share < 0.8 < float(overlap(train, validation, epochs=8))


def test_an_endless_dataset_stops_at_the_limit_and_says_so():
    endless, ten = Dataset.counter().batch(3), Dataset.range(10)
    results = [
        compare_epochs(endless, limit=10),
        overlap(endless, ten, limit=10),
        overlap(ten, endless, limit=10),
    ]
    assert all(result.stopped and "Stopped at the limit" in str(result) for result in results)
    assert results[0].counts == [10, 10]
    assert not compare_epochs(ten, limit=10).stopped


@pytest.mark.parametrize(
    ("call", "kind", "told"),
    [
        (lambda d: compare_epochs([1]), TypeError, "got list"),
        (lambda d: overlap(d, "b"), TypeError, "got str"),
        (lambda d: compare_epochs(d, epochs=1), ValueError, "epochs must be .* at least 2"),
        (lambda d: overlap(d, d, limit=0), ValueError, "limit must be"),
        (lambda d: compare_epochs(d.window(2)), TypeError, "Flatten them"),
        (lambda d: overlap(d, d.enumerate()), ValueError, "hold different things"),
        (lambda d: overlap(d, d.take(0)), ValueError, "b is empty"),
    ],
)
def test_bad_input_is_named(call, kind, told):
    with pytest.raises(kind, match=told):
        call(Dataset.range(5))
