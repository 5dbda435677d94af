def rows_lost(out):
    assert out["elements read"] == 1797
    assert 0.25 < out["rows that nobody read"] < 0.4


def shards_picture(out):
    *shards, nobody = ([row for row in strip if row is not None] for strip in out.rows)
    read = sum(shards, [])
    assert len(read) == 20 > len(set(read))
    assert set(nobody) == set(range(20)) - set(read)


def rows_covered(out):
    assert out["elements read"] == 1797
    assert out["rows that nobody read"] == 0


def global_batch(out):
    assert out["rows per replica"] == [16, 16]


def doubled_batch(out):
    assert out["rows per replica"] == [32, 32]


def per_replica_batch(out):
    assert out["rows per replica"] == [16, 16]


def duplicated(out):
    assert out["rows"] == sorted([*range(6)] * 2)


def sharded(out):
    assert out["rows"] == list(range(6))
