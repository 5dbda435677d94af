def _overlap(spans):
    ordered = sorted(spans, key=lambda span: span[1])
    return any(later[1] < earlier[2] for earlier, later in zip(ordered, ordered[1:]))


def map_first(out):
    assert out.timed == ["map, then batch", "no map at all"]


def batch_first(out):
    assert out["same results"] is True
    assert out.timed == ["map, then batch", "batch, then map"]


def python_calls(out):
    assert out.timed == ["py_function", "4 parallel calls"]


def native_ops(out):
    assert out["same results"] is True
    assert out.timed == ["py_function", "ops"]


def no_gain(out):
    assert out.timed == ["plain", "prefetch"]


def real_gain(out):
    assert out["same results"] is True
    assert out.timed == ["no prefetch at all", "prefetch"]


def prefetch_picture(out):
    serial, ahead = out.drawn.values()
    assert [name for name, _, _ in serial] == ["read file 0", "train"] * 6
    assert len(ahead) == 12
    assert not _overlap(serial)
    assert _overlap(ahead)


def takes_turns(out):
    assert out.timed == ["flat_map", "interleave"]


def reads_at_once(out):
    assert out["same results"] is True
    assert out.timed == ["interleave", "parallel interleave"]


def interleave_picture(out):
    in_turns, at_once = out.drawn.values()
    assert len(in_turns) == len(at_once) == 12
    assert not _overlap(in_turns)
    assert _overlap(at_once)


def captured_array(out):
    assert out["kB of graph, looked up in the array"] >= out["kB of data"] == 460
    assert out["kB of graph, looked up in a tensor"] == out["kB of graph, row passed in"] == 0
