def blank_is_zero(out):
    assert out["mean"] == 24.7


def blank_is_nan(out):
    assert out["mean"] == 37


def blanks_picture(out):
    assert out.rows[0] == [36.5, 0, 37.5, 37, 0, 37]
    assert [i for i, value in enumerate(out.rows[1]) if value == "nan"] == [1, 4]


def header_as_data(out):
    assert out["first values"] == [b"celsius", b"36.5"]


def errors_hidden(out):
    assert (out["readings"], out["fevers"]) == (70, 0)


def cause_mended(out):
    assert (out["readings"], out["fevers"]) == (100, 30)


def lines_fail(out):
    assert out["plain"] == out["CRLF"] == [36.5, 39]
    assert out.text.count("InvalidArgumentError") == 3


def all_alike(out):
    assert len(out.lines) == 5
    assert all(line.endswith(": [36.5, 39.0]") for line in out.lines)


def names_the_cause(out):
    assert "line 2: '36,5' is not a number with decimal='.'" in out.text
    assert out["with decimal=','"] == [{"celsius": 36.5, "note": "well"}]


def looks_corrupted(out):
    assert "DataLossError: corrupted record at 0" in out.text


def decompressed(out):
    assert out["records"] == [b"well", b"has a cough", b"better"]
