"""Lesson 13's recipe reads the ordinary variants of a file alike, or names the cause."""

import csv
import math

import pytest

from saved import function_from, lesson

csv_rows = function_from(
    lesson(13), "csv_rows", csv=csv, to_number=function_from(lesson(13), "to_number")
)
PLAIN = "celsius,note\n36.5,café\n-1.25,well\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **settings):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return list(csv_rows(tmp_path / "data.csv", ["celsius"], ["note"], **settings))

    return read


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.rstrip(),
        PLAIN.replace("celsius", " Celsius "),
        *(PLAIN.replace(",", delimiter) for delimiter in (";", "\t", "|", ", ")),
        PLAIN.replace("é\n", "é\n\n,\n"),
        '\ufeff"note","id","celsius"\n"café",1,"36.5"\n"well",2,"-1.25"\n',
    ],
)
def test_variants_read_alike(read, text):
    assert read(text) == [{"celsius": 36.5, "note": "café"}, {"celsius": -1.25, "note": "well"}]


def test_quotes_blanks_and_a_stated_decimal_comma(read):
    first, second = read('celsius;note\n36,5;"a;\nb"\n;x\n', decimal=",")
    assert first == {"celsius": 36.5, "note": "a;\nb"}
    assert math.isnan(second["celsius"])


@pytest.mark.parametrize(
    ("text", "settings", "told"),
    [
        ("", {}, "line 1 must name"),
        ("Readings\n" + PLAIN, {}, r"line 1 must name .* \['readings'\]"),
        ("celsius,note,note\n1,a,b\n", {}, r"must name \['note'\] once"),
        (PLAIN + "37,5,well\n", {}, "line 4 has 3 cells"),
        (PLAIN + "n/a,well\n", {}, "line 4: 'n/a' is not a number"),
        (PLAIN + '"1,234",well\n', {}, "line 4: '1,234' is not a number with decimal='.'"),
        (PLAIN, {"decimal": ","}, "line 2: '36.5' is not a number with decimal=','"),
        (PLAIN + '37,"open\n38,well\n', {}, "unexpected end of data"),
        (PLAIN, {"encoding": "cp1252"}, "'utf-8' codec can't decode"),
    ],
)
def test_the_rest_is_refused_with_its_cause(read, text, settings, told):
    with pytest.raises((ValueError, csv.Error), match=told):
        read(text, **settings)
