def small_buffer(out):
    assert out["test accuracy"] < 0.5


def orders_picture(out):
    small, medium, full = out.drawn.values()
    assert sorted(small) == sorted(medium) == sorted(full) == list(range(1400))
    assert max(source - place for place, source in enumerate(small)) == 31
    assert 300 < max(source - place for place, source in enumerate(medium)) < 400
    assert max(full[:32]) > 1200


def full_buffer(out):
    assert out["test accuracy"] > 0.6


def fit_ignores_shuffle(out):
    assert out["test accuracy"] < 0.5


def pipeline_shuffles(out):
    assert out["test accuracy"] > 0.6


def batch_first(out):
    assert out["labels per batch"] < 1.5


def shuffle_first(out):
    assert out["labels per batch"] > 9


def repeat_first(out):
    assert 0.15 < out["rows missing from the first epoch"] < 0.3


def repeat_last(out):
    assert out["rows missing from the first epoch"] == 0


def too_big(out):
    assert out["a buffer of 200 alone"] < 6
    assert out["row numbers, then load"] > 9
    assert out["files, interleave, buffer"] > 8
