"""Run the rules over a pipeline."""

from collections import Counter
from typing import Any

from .report import Finding, Report
from .retrace import frozen_state
from .rules import RULES, Verdict
from .stages import Stage, require_dataset, walk

_SEVERITIES = ["error", "warning", "info"]


def _connections(stage: Stage, previous: Stage | None, roots: list[Stage]) -> str:
    notes = [f"end of dataset {n}" for n, root in enumerate(roots, 1) if root is stage]
    if stage.inputs and stage.inputs != [previous]:
        notes.insert(0, f"reads {' and '.join(one.label.split()[0] for one in stage.inputs)}")
    return f"({'; '.join(notes)})" if notes else ""


def diagnose(dataset: Any, *others: Any, retrace: bool = False) -> Report:
    """Look for known pitfalls in built pipelines, without iterating them.

    `others` are siblings, such as the validation set. With `retrace=True`, your mapped functions
    are called again, to find Python state that their traces froze. The global random states are
    restored afterwards; any other side effect of those functions is not.
    """
    for value in (dataset, *others):
        require_dataset(value, "diagnose")
    stages, roots = walk(dataset, *others)
    uses = Counter(getattr(stage.function, "__code__", stage) for stage in stages)

    def frozen_python(stage: Stage, roots: list[Stage]) -> Verdict:
        package = str(getattr(stage.function, "__module__", "")).split(".")[0]
        if stage.function is None or package in ("tensorflow", "tensorflow_datasets", "keras"):
            return None
        cause = frozen_state(stage, uses[getattr(stage.function, "__code__", stage)] > 1)
        return ("warning", f"Its function {cause}. The trace froze one value.") if cause else None

    fix = "Draw with tf.random, and keep a value that changes in a tf.Variable."
    extra = [("frozen-python", frozen_python, "10_random_augmentation", fix)] if retrace else []
    findings = []
    for stage in stages:
        for name, rule, lesson, fix in [*RULES, *extra]:
            try:
                if verdict := rule(stage, roots):
                    findings.append(Finding(name, verdict[0], stage.label, verdict[1], fix, lesson))
            except Exception as error:
                stage.unseen = f"checking for {name} raised {type(error).__name__}"
    return Report(
        sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity)),
        [f"{stage.label}: {stage.unseen}" for stage in stages if stage.unseen],
        [
            (s.label, _connections(s, last, roots))
            for s, last in zip(stages, [None, *stages], strict=False)
        ],
    )
