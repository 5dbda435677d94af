def small(out):
    assert out["range(9)"] == sorted(x for n in range(9) for x in range(n))
    assert out["range(5)"] == [0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


def eight_cores(out):
    assert out.literal == [
        *(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 2, 2, 2, 2, 2, 2, 1),
        *(3, 3, 3, 3, 3, 2, 4, 4, 4, 4, 3, 5, 5, 5, 4, 6, 6, 5, 7, 6, 7, 8),
    ]


def two_cores(out):
    assert out["range(10)"][:12] == [0, 0, 1, 0, 1, 0, 2, 1, 2, 0, 3, 1]
    assert sorted(out["range(10)"]) == sorted(x for n in range(10) for x in range(n))
    assert out["range(5)"] == [0, 0, 1, 0, 1, 0, 2, 1, 2, 3]


def generator_innocent(out):
    assert out["same order"] is True


def model(out):
    assert out["same order"] is True


def slots_picture(out):
    assert len(out.rows) == 8
    assert [x for x in out.rows[0] if x is not None] == list(range(8))
    assert [x for x in out.rows[1] if x is not None] == [0, *range(9)]
    assert out.rows[1][15] == 0
    assert out.groups[:2] == [["sources 1 to 8"] * 8, ["sources 1 to 8"] + ["source 9"] * 9]


def one_slot_each(out):
    assert out.literal == sorted(x for n in range(10) for x in range(n))


def default_slots(out):
    cores = out["cores that this process may use"]
    assert out["slots by default"] == cores
    assert 1 <= out["slots with num_parallel_calls=AUTOTUNE"] <= cores
    assert out["slots with cycle_length=4"] == 4


def blocks(out):
    assert out["three slots"] == [10, 20, 30, 11, 21, 31, 12, 22, 32, 13, 23, 33]
    assert out["blocks of two"] == [10, 11, 20, 21, 30, 31, 12, 13, 22, 23, 32, 33]
    assert out["one slot"] == out["flat_map"] == sorted(out["three slots"])


def deterministic(out):
    assert out["by default"] == [10, 20, 30, 11, 21, 31, 12, 22, 32, 13, 23, 33]
    assert sorted(out["not deterministic"]) == sorted(out["by default"])
