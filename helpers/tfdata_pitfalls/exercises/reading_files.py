import tensorflow as tf

from .._scratch import temp_dir
from ._judge import Answer, Exercise
from ._reading import expect, read

_FILES: dict[str, tuple[str, list[float]]] = {
    "a plain file": ("score,comment\n4.5,good\n2,poor\n", [4.5, 2]),
    "a blank and a zero": ("score,comment\n0,awful\n,unsure\n3,\n", [0, 3]),
    "a byte-order mark and CRLF": ("\ufeffscore,comment\r\n1,bad\r\n5,great\r\n", [1, 5]),
    "a quoted line break": ('score,comment\n4,"good,\nbut slow"\n2,poor\n', [4, 2]),
}


def read_scores(path: str) -> tf.data.Dataset:
    # header=True skips the first line, and a byte-order mark with it.
    rows = tf.data.experimental.CsvDataset(path, [float("nan"), ""], header=True)
    return rows.map(lambda score, comment: score).filter(lambda score: ~tf.math.is_nan(score))


def _verify(answer: Answer) -> None:
    folder = temp_dir()
    for number, (case, (text, scores)) in enumerate(_FILES.items()):
        path = folder / f"{number}.csv"
        path.write_bytes(text.encode())
        expect(read(answer(str(path))), scores, f"for {case}")


EXERCISES = [
    Exercise(
        read_scores,
        _verify,
        "tf.data.experimental.CsvDataset(path, defaults, header=True) takes a default for each "
        "column. Choose one that cannot be a score, and filter it out.",
    )
]
