def chance(out):
    assert out["test accuracy"] < 0.4


def pairs_picture(out):
    assert out.groups == [["different rows"] * 12, ["same row"] * 12]
    assert sorted(int(pair.split("|")[1]) for pair in out.rows[0]) == list(range(12))


def learns(out):
    assert out["test accuracy"] > 0.7


def peek(out):
    assert out["before the look"] == 1
    assert out["after the look"] < 0.1


def peek_is_harmless(out):
    assert out["before the look"] == out["after the look"] == 1


def two_passes(out):
    assert out["evaluate"] > 0.7
    assert out["our comparison"] < 0.3


def one_pass(out):
    assert out["our comparison"] > 0.7
    assert abs(out["evaluate"] - out["our comparison"]) < 0.015
