"""What diagnose promises besides its rules: it reads nothing, breaks nothing, and scales."""

import random
import tracemalloc

import numpy as np
import pytest
import tensorflow as tf

from saved import LESSONS, ROOT
from tfdata_pitfalls import diagnose
from tfdata_pitfalls._inspect.rules import RULES

Dataset = tf.data.Dataset


@pytest.mark.parametrize("value", [None, [1], np.ones(2), iter(Dataset.range(1)), Dataset.range])
def test_anything_else_is_a_type_error_that_names_it(value):
    for arguments in ([value], [Dataset.range(1), value]):
        with pytest.raises(TypeError, match=f"got {type(value).__name__}"):
            diagnose(*arguments)


def test_it_never_calls_a_pipeline_correct():
    assert str(diagnose(Dataset.range(3))) == "No known pitfall was found."


def test_it_drains_no_generator_and_advances_no_shuffle():
    stream = iter(range(5))
    once = Dataset.from_generator(lambda: stream, output_signature=tf.TensorSpec([], tf.int32))
    shuffled, twin = (Dataset.range(50).shuffle(50, seed=1) for _ in range(2))
    report = diagnose(once.cache().take(2), shuffled.skip(1), retrace=True)
    assert "flat_map" in report.not_inspected[0]
    assert next(stream) == 0
    assert list(shuffled.as_numpy_iterator()) == list(twin.as_numpy_iterator())


def test_only_retrace_calls_the_function_and_it_restores_the_global_states():
    calls = []

    def draw(x):
        calls.append(tf.random.set_seed(len(calls)))
        return x + random.randrange(9) + np.random.randint(9)

    def next_draws(after):
        random.seed(1), np.random.seed(1), tf.random.set_seed(1)
        after()
        return random.random(), np.random.rand(), float(tf.random.uniform([]))

    dataset = Dataset.range(3).map(draw)
    assert not diagnose(dataset).findings
    assert len(calls) == 1
    assert next_draws(lambda: diagnose(dataset, retrace=True)) == next_draws(lambda: None)
    assert len(calls) > 1
    assert not tf.config.functions_run_eagerly()


def test_a_function_that_fails_when_called_again_is_not_inspected():
    values = [1]
    report = diagnose(Dataset.range(3).map(lambda x: x + values.pop()), retrace=True)
    assert "checking for frozen-python raised" in report.not_inspected[0]


def test_nothing_is_concluded_across_an_unknown_stage():
    scanned = Dataset.range(99).shuffle(99).scan(tf.constant(0), lambda state, x: (state, x))
    report = diagnose(scanned.skip(20), scanned.take(20))
    assert (report.findings, report.not_inspected) == ([], ["#3 scan(): an unknown kind of stage"])


@pytest.mark.parametrize("name", ["_buffer_size", "_reshuffle_each_iteration", "_input_dataset"])
def test_a_changed_private_name_is_reported_and_the_rest_is_checked(name):
    shuffled = Dataset.range(99).shuffle(99)
    dataset = shuffled.map(lambda x: tf.random.normal([])).cache()
    delattr(shuffled, name)
    report = diagnose(dataset)
    assert "shuffle" in report.not_inspected[0]
    assert [finding.rule for finding in report.findings] == ["frozen-by-cache"]


def test_html_marks_the_guilty_stage_and_keeps_names_as_text():
    def noise(x):
        return tf.random.normal([], seed=1)

    dataset = Dataset.range(3).map(noise)
    noise.__name__ = "<b>loud</b>"
    page = diagnose(dataset)._repr_html_()
    assert "<b>loud" not in page
    assert "map(&lt;b&gt;loud&lt;/b&gt;)</samp>" in page.split("#E69F00")[1]


def test_large_data_is_not_copied():
    dataset = Dataset.from_tensor_slices((tf.zeros([10_000_000]), tf.range(10_000_000))).shuffle(9)
    tracemalloc.start()
    report = diagnose(dataset)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [finding.rule for finding in report.findings] == ["weak-shuffle"]
    assert peak < 4_000_000  # each column has 40 MB


def test_deep_and_much_shared_pipelines_are_walked_once():
    deep = shared = Dataset.range(3).shuffle(3)
    for _ in range(2000):
        deep = deep.concatenate(Dataset.range(3))
    for _ in range(15):
        shared = shared.concatenate(shared)
    report = diagnose(deep.cache(), shared.cache())
    assert [finding.rule for finding in report.findings] == ["frozen-by-cache"] * 2
    assert report._repr_html_().count("<samp") == 2 + 4000 + 15 + 2


def test_each_rule_is_in_the_reference_and_points_to_a_lesson():
    reference = (ROOT / "docs/helpers.md").read_text(encoding="utf-8")
    for name, _, lesson, _ in RULES:
        assert f"| `{name}` |" in reference
        assert lesson in [path.stem for path in LESSONS]
