"""The rules. Each looks at one stage, and returns a severity and a message or else None.

An error needs proof from the structure alone. What could be intended is at most a warning.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import _internals
from .stages import BATCHES, CACHES, EXPANDS, INFINITE, UNKNOWN, Stage

Verdict = tuple[str, str] | None
Rule = Callable[[Stage, list[Stage]], Verdict]
RULES: list[tuple[str, Rule, str, str]] = []


def rule(lesson: str, fix: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.append((function.__name__.replace("_", "-"), function, lesson, fix))
        return function

    return register


def _shuffles(stage: Stage) -> bool:
    return stage.kind == "shuffle" and stage["buffer_size"] != 1 and stage.size != 1


def _reshuffles(stage: Stage) -> bool:
    return _shuffles(stage) and stage["reshuffle_each_iteration"] != 0


def _seeded(shuffle: Stage) -> bool:
    return bool(shuffle["seed"] or shuffle["seed2"])


def _repeats(stage: Stage) -> bool:
    return stage.kind == "repeat" and stage["count"] != 1


def _cuts(stage: Stage, kind: str) -> bool:
    """Whether this is a take or a skip that leaves something out."""
    return (
        stage.kind == kind
        and stage["count"] > 0
        and not 0 <= stage.inputs[0].size <= stage["count"]
    )


def _likely_size(stage: Stage) -> int:
    """Its length, or else the length before stages that drop rows. A filter may keep only 5%."""
    divisor = 1
    while stage.size == UNKNOWN and len(stage.inputs) == 1:
        if stage.kind not in ("shuffle", "map", "cache", "prefetch", "filter", "ignore_errors"):
            break
        stage, divisor = stage.inputs[0], divisor * (20 if stage.kind == "filter" else 1)
    return stage.size // divisor


def _by_keras_loader(shuffle: Stage) -> bool:
    """Keras's loaders shuffle the list of files in full, and then add a small buffer."""
    near = [*shuffle.outputs, *shuffle.upstream(stop={"prefetch", "map", "shuffle"})]
    modules = [str(getattr(stage.function, "__module__", "")) for stage in near]
    return any(name.startswith("keras") and name.endswith("dataset_utils") for name in modules)


def _labels_look_mixed(source: Stage) -> bool:
    """Whether 200 evenly spaced values of each integer column go both up and down."""
    import tensorflow as tf

    columns = [c for c in _internals.columns_of(source.dataset) if c.dtype.is_integer]
    with tf.device("CPU:0"):
        samples = [c[:: max(1, len(c) // 200)] for c in columns if c.shape[1:] in ([], [1])]
    steps = [np.diff(np.ravel(sample).astype(float)) for sample in samples]
    return bool(steps) and all(min(np.mean(s > 0), np.mean(s < 0)) > 0.15 for s in steps)


@rule("06_split_leakage", "Split before any shuffle, or set reshuffle_each_iteration=False on it.")
def split_leak(stage: Stage, roots: list[Stage]) -> Verdict:
    by_index = stage.kind == "filter" and stage["first_argument_only"]
    by_index = by_index and any(one.kind == "counter" for one in stage.inputs[0].inputs)
    if not (by_index or _cuts(stage, "take") or _cuts(stage, "skip")):
        return None
    shuffle = next(filter(_reshuffles, stage.upstream(stop=CACHES)), None)
    if shuffle is None:
        return None
    message = (
        f"{shuffle.label} gives a new order on each pass, so this selects other rows each time."
    )
    if (
        any(map(_repeats, stage.upstream(stop={*CACHES, "shuffle"})))
        or stage.inputs[0].size == INFINITE
    ):
        return None  # a number of steps to train for, or to resume from
    other = "take" if stage.kind == "skip" else "skip"
    mine = {stage, *stage.downstream()} & set(roots)
    for sibling in (s for s in shuffle.downstream(stop=CACHES) if _cuts(s, other) and not by_index):
        theirs = {sibling, *sibling.downstream()} & set(roots)
        if mine - theirs and theirs - mine:  # proven, and reported once: at the skip
            proof = "error", f"{message} They overlap with the rows of {sibling.label}."
            return proof if stage.kind == "skip" else None
    if stage.kind == "take":
        used = {s.kind for s in stage.downstream(stop=CACHES)}
        few = stage["count"] <= 3 or (stage["count"] <= 10 and not 0 < stage.inputs[0].size < 50)
        if used & CACHES or (few and "repeat" not in used):  # a sample that is kept, or a peek
            return None
    return "warning", message


def _order(branch: Stage, unordered: bool) -> list[Any]:
    """What reorders or drops a branch's rows. Branches with equal lists stay in step."""
    steps: list[Any] = []
    for stage in (branch, *branch.upstream()):
        if _shuffles(stage) and _seeded(stage):
            steps.append([stage[name] for name in ("seed", "seed2", "buffer_size")])
            steps.append(_reshuffles(stage))
        elif _shuffles(stage):
            steps.append(stage)
        elif stage.kind in ("filter", "ignore_errors"):
            steps.append(stage.kind)
        elif stage["parallel"] and {None: unordered, False: True}.get(stage["deterministic"]):
            steps.append(object())
    return steps


def _rows(branch: Stage) -> int:
    """A branch's length before it repeats."""
    return next(
        (size for s in (branch, *branch.upstream()) if (size := s.size) != INFINITE), INFINITE
    )


@rule(
    "07_misaligned_pairs", "Zip first, then shuffle or filter. Ignore this if any pairing will do."
)
def zip_misaligned(stage: Stage, roots: list[Stage]) -> Verdict:
    if stage.kind != "zip":
        return None
    # Seeds, counters and repeated constants have no rows to stay in step with.
    branches = [b for b in stage.inputs if b.kind != "counter" and _rows(b) != INFINITE]
    branches = [b for b in branches if not (b.size == INFINITE and _rows(b) == 1)]
    branches = [b for b in branches if "random" not in {s.kind for s in b.upstream(stop={"zip"})}]
    specs = [branch.dataset.element_spec for branch in branches]
    if len(branches) < 2 or len({n for n in map(_rows, branches) if n > 0}) > 1:
        return None  # datasets of different lengths are not row-for-row partners
    if all(isinstance(spec, tuple | dict) and len(spec) > 1 and spec == specs[0] for spec in specs):
        return None  # whole examples on each side, as in mixup
    unordered = any(root.dataset.options().deterministic is False for root in roots)
    orders = [_order(branch, unordered) for branch in branches]
    if any(order != orders[0] for order in orders):
        return "warning", "The branches are shuffled, filtered or ordered in different ways."
    live = [
        s
        for b in branches
        for s in (b, *b.upstream(stop=CACHES))
        if b.kind not in CACHES and _reshuffles(s)
    ]
    if len(set(live)) < len(live):
        return "warning", f"Each branch runs {live[0].label} for itself, and gets another order."
    return (
        ("info", "Twin seeds stay in step only until one branch is read alone.") if live else None
    )


@rule("09_cache_placement", "Move cache() before everything random.")
def frozen_by_cache(stage: Stage, roots: list[Stage]) -> Verdict:
    if stage.kind not in CACHES:
        return None
    before = list(stage.upstream(stop=CACHES))
    for source in before:
        if source["random"] or source["rerandomize"]:
            return "warning", f"The draws of {source.label} are stored once, and then replayed."
    for shuffle in filter(_reshuffles, before):
        between = {s.kind for s in shuffle.downstream() if s in before}
        mixed_again = any(map(_reshuffles, stage.downstream()))
        harmless = mixed_again and (not between & BATCHES or _by_keras_loader(shuffle))
        severity = "info" if harmless or "take" in between else "warning"
        return severity, f"The first order from {shuffle.label} is stored, and then replayed."
    return None


@rule("09_cache_placement", "Put cache() after take(), and before repeat().")
def partial_cache(stage: Stage, roots: list[Stage]) -> Verdict:
    def reads_to_the_end(reader: Stage) -> bool:
        whole = reader.kind == "shuffle" and not 0 < reader["buffer_size"] < reader.size
        return whole or _repeats(reader) or reader.kind == "unknown" or reader in roots

    if stage.kind != "cache":
        return None
    if stage.size == INFINITE:
        return "error", "Its input never ends, so the cache grows and is never complete."
    # A take(1) that nothing repeats is a peek.
    takes = [s for s in stage.downstream() if _cuts(s, "take")]
    takes = [s for s in takes if s["count"] > 1 or any(map(_repeats, s.downstream()))]
    readers = [s for s in stage.downstream(stop={"take"}) if s.kind != "take" or s not in takes]
    if not takes or any(s.kind == "take" or reads_to_the_end(s) for s in (stage, *readers)):
        return None
    if any(s.kind in CACHES for s in takes[0].downstream()):
        return None
    return "warning", f"{takes[0].label} stops each pass early, so the cache is never filled."


@rule("08_weak_shuffle", "Shuffle before batch() and repeat(), with a buffer that holds the data.")
def weak_shuffle(stage: Stage, roots: list[Stage]) -> Verdict:
    def small(shuffle: Stage) -> bool:
        return 0 < shuffle["buffer_size"] * 10 <= _likely_size(shuffle) and not _by_keras_loader(
            shuffle
        )

    if stage.kind != "shuffle" or any(_shuffles(s) and not small(s) for s in stage.upstream()):
        return None
    near = list(stage.upstream(stop={*EXPANDS, "unbatch", "sample_from_datasets", "from_tensors"}))
    batch = next((s for s in near if s.kind in BATCHES and s["batch_size"] != 1), None)
    if batch and not any(s.kind in BATCHES for s in stage.downstream()):  # else it cuts sequences
        return (
            "warning",
            f"After {batch.label}, this moves whole batches. Their rows stay together.",
        )
    repeat = next((s for s in near if _repeats(s) and s.inputs[0].size != 1), None)
    if repeat:
        return "warning", f"After {repeat.label}, some rows come twice before others come once."
    if not small(stage):
        return None
    sources = [s for s in near if s.kind == "from_tensor_slices"]
    mixed = any(map(_labels_look_mixed, sources)) or any(
        s.kind == "sample_from_datasets" for s in near
    )
    message = f"The buffer holds {stage['buffer_size']:,} elements, far fewer than there are."
    if mixed:
        return "info", f"{message} That may be enough, because they look mixed already."
    return "warning", f"{message} If they are sorted, they stay nearly sorted."


_STATELESS = "Use stateless ops, fed by Dataset.random(seed, rerandomize_each_iteration=True)."


@rule("10_random_augmentation", _STATELESS)
def seed_replay(stage: Stage, roots: list[Stage]) -> Verdict:
    if not (stage["seeded"] or stage.kind == "random"):
        return None
    after = list(stage.downstream())
    if any(s.kind in CACHES for s in after):
        return None
    if stage["seeded"] and stage.size != INFINITE and not any(map(_repeats, after)):
        return "warning", "Its random ops have a seed, so each pass replays the same draws."
    ends = stage.kind == "random" and any(s.kind == "zip" and s.size != INFINITE for s in after)
    if ends and not stage["rerandomize"]:
        return "warning", "It yields the same seeds on each pass."
    return None


@rule("10_random_augmentation", _STATELESS)
def parallel_random(stage: Stage, roots: list[Stage]) -> Verdict:
    if stage["seeded"] and stage["parallel"]:
        return "warning", "Threads race for its seeded draws, so the seed does not reproduce them."
    return None


@rule("15_sharding_workers", "Shard first, then shuffle. Give list_files shuffle=False.")
def shard_after_shuffle(stage: Stage, roots: list[Stage]) -> Verdict:
    if stage.kind != "shard" or stage["num_shards"] == 1:
        return None
    for shuffle in filter(_shuffles, stage.upstream()):
        # Shards cut from one shuffle in one process share its order only if it stays put.
        shared = len({s["index"] for s in shuffle.downstream() if s.kind == "shard"}) > 1
        if _reshuffles(shuffle) if shared else not _seeded(shuffle):
            return "warning", f"{shuffle.label} gives each shard another order, so rows go unread."
    return None


@rule("12_batching_shapes", "Declare the shape with tf.ensure_shape, or in output_signature.")
def unknown_shape(stage: Stage, roots: list[Stage]) -> Verdict:
    if not stage.rank_is_unknown or any(one.rank_is_unknown for one in stage.inputs):
        return None
    if any(one in roots and one.rank_is_unknown for one in (stage, *stage.downstream())):
        return "warning", "The elements' rank is unknown here, and at the end of the pipeline."
    return None


@rule("05_interleave_ordering", "Set cycle_length if the order matters.")
def machine_dependent_order(stage: Stage, roots: list[Stage]) -> Verdict:
    if stage["cycle_length"] == -1:
        return "info", "The default cycle_length, and so the order, depends on the number of cores."
    return None
