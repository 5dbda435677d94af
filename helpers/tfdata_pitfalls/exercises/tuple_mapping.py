import tensorflow as tf

from ._judge import Answer, Exercise
from ._reading import expect, read, require


def last_name_first(people: list[tuple[str, str]]) -> tf.data.Dataset:
    dataset = tf.data.Dataset.from_tensor_slices(people)
    return dataset.map(lambda person: person[1] + ", " + person[0])


def _verify_names(answer: Answer) -> None:
    for people in ([("a", "b"), ("c", "d"), ("e", "f")], [("é", "ñ"), ("", "x y")], [("p", "q")]):
        dataset = answer(people)
        expect(read(dataset), [f"{last}, {first}" for first, last in people], f"for {people}")
        require(
            dataset.element_spec.shape.rank == 0,
            "the values are right, but their shape is unknown. Use TensorFlow's string ops.",
        )


def as_records(rows: list[tuple[str, float]]) -> tf.data.Dataset:
    columns = {"item": [item for item, _ in rows], "price": [price for _, price in rows]}
    return tf.data.Dataset.from_tensor_slices(columns)


def _verify_records(answer: Answer) -> None:
    for rows in ([("pen", 1.5), ("ink", 4.0)], [("a", 0.25), ("b", 8.0), ("c", 2.0)], [("z", 3.5)]):
        wanted = [{"item": item, "price": price} for item, price in rows]
        expect(read(answer(rows)), wanted, f"for {rows}")


EXERCISES = [
    Exercise(
        last_name_first,
        _verify_names,
        "Each element is one tensor of two strings. Index it, and join strings with +.",
    ),
    Exercise(
        as_records,
        _verify_records,
        "One tensor has one dtype. Turn the rows into a dict of two lists before you slice.",
    ),
]
