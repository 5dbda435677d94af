"""What `diagnose` returns, as text and as HTML."""

import html
import textwrap
from dataclasses import dataclass

_COLOURS = {"error": "#D55E00", "warning": "#E69F00", "info": "#56B4E9"}
_PRINTED = 20


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: str
    stage: str
    message: str
    fix: str
    lesson: str

    def _advice(self) -> str:
        return f"{self.message} Fix: {self.fix} Lesson: {self.lesson}."


@dataclass(frozen=True, repr=False)
class Report:
    findings: list[Finding]
    not_inspected: list[str]
    _stages: list[tuple[str, str]]  # each stage's label, and a note on how it is connected

    def _headline(self) -> str:
        count = len(self.findings)
        return f"{count} finding{'s' * (count > 1)}." if count else "No known pitfall was found."

    def __repr__(self) -> str:
        lines = [self._headline()]
        for finding in self.findings[:_PRINTED]:
            lines.append(f"{finding.severity}: {finding.rule} at {finding.stage}")
            lines.append(textwrap.indent(textwrap.fill(finding._advice(), 92), "    "))
        if len(self.findings) > _PRINTED:
            lines.append("The others are in .findings.")
        return "\n".join(lines + [f"not inspected: {stage}" for stage in self.not_inspected])

    def _repr_html_(self) -> str:
        rows = [f"<p><b>{self._headline()}</b></p>"]
        for label, note in self._stages:
            found = [finding for finding in self.findings if finding.stage == label]
            colour = _COLOURS[found[0].severity] if found else "transparent"
            rows.append(f'<div style="border-left: 6px solid {colour}; padding-left: 8px">')
            rows.append(
                f'<samp style="color: inherit">{html.escape(label)}</samp> {html.escape(note)}'
            )
            for one in found:
                rows.append(f"<br><b>{one.severity}: {one.rule}.</b> {html.escape(one._advice())}")
            rows.append("</div>")
        rows += [f"<div>Not inspected: {html.escape(stage)}</div>" for stage in self.not_inspected]
        # The classes keep MathJax from reading a $ in a name as the start of a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</div>'
