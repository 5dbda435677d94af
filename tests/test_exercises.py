import dataclasses
import re
import threading
import time

import pytest
import tensorflow as tf

import tfdata_pitfalls as course
from saved import LESSONS, code_cells, tags
from tfdata_pitfalls.exercises import all_exercises, judge
from wrong_answers import WRONG

Dataset = tf.data.Dataset
EXERCISES = all_exercises()


@pytest.mark.parametrize("name", EXERCISES)
def test_the_printed_solution_passes_when_pasted(name, capsys, tmp_path):
    course.solution(name)
    script = tmp_path / f"{name}.py"  # a file, because AutoGraph reads a function's source
    script.write_text(capsys.readouterr().out, encoding="utf-8")
    namespace = {"tf": tf, "__name__": __name__}
    exec(compile(script.read_text(encoding="utf-8"), script, "exec"), namespace)
    course.check(name, namespace[name])
    assert capsys.readouterr().out == "Correct.\n"


@pytest.mark.parametrize(
    ("name", "answer", "told"),
    [
        pytest.param(name, *case, id=f"{name}-{i}")
        for name, cases in WRONG.items()
        for i, case in enumerate(cases)
    ],
)
def test_a_wrong_answer_is_told_what_differed(name, answer, told):
    message = judge(EXERCISES[name], answer)
    assert message.startswith("Not yet: ")
    assert told in message


def test_lessons_checkers_and_wrong_answers_cover_the_same_exercises():
    sources = [c.source for path in LESSONS for c in code_cells(path) if "exercise" in tags(c)]
    used = [re.search(r'course\.check\("(\w+)"', source)[1] for source in sources]
    assert sorted(used) == sorted(EXERCISES) == sorted(WRONG)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda n: ..., "Not attempted yet."),
        (lambda n: None, "`return` missing"),
        (lambda n: [0, 1, 4, 9], "expected a tf.data.Dataset, got list"),
        (lambda n: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda: 0, "raised TypeError"),
        (lambda n: Dataset.range(n).repeat(), "never ends"),
        (lambda n: Dataset.range(n).repeat().filter(lambda x: x >= 0), "Is it endless?"),
        (lambda n: Dataset.range(n).window(2), "datasets themselves"),
        (Dataset.range(3), "pass the function itself"),
    ],
)
def test_any_answer_gets_a_plain_message(answer, told):
    assert told in judge(EXERCISES["squares"], answer)


def test_an_answer_that_never_returns_is_stopped():
    threads = set(threading.enumerate())
    impatient = dataclasses.replace(EXERCISES["squares"], seconds=0.5)
    assert "no result after 0.5 seconds" in judge(impatient, lambda n: list(Dataset.counter()))
    deadline = time.monotonic() + 20
    while set(threading.enumerate()) - threads and time.monotonic() < deadline:
        time.sleep(0.05)
    assert set(threading.enumerate()) <= threads


def test_hints_print_on_request_and_a_wrong_name_lists_the_right_ones(capsys):
    course.hint("squares")
    assert "range(count)" in capsys.readouterr().out
    with pytest.raises(ValueError, match="no exercise 'sqares'.*squares"):
        course.hint("sqares")
