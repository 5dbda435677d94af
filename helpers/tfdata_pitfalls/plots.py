"""The lessons' pictures. Each function draws the data that it is given, and shows it."""

from __future__ import annotations

import base64
import io
import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["tiles"]

# Okabe and Ito's colours for colour-blind readers. Black text is legible on all of them.
_BLUE, _ORANGE, _GREY = "#56B4E9", "#E69F00", "#CCCCCC"
_COLOURS = [_BLUE, _ORANGE, "#F0E442", "#009E73", "#CC79A7", "#D55E00", "#B9A5F0", _GREY]
_CALM = [_BLUE, _GREY, "#009E73", "#CC79A7"]


def _axes(width: float, height: float, title: str, x: str, y: str) -> Axes:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(width, height), facecolor="white").subplots()
    axes.set_title(title, loc="left", fontweight="bold", fontsize=11, pad=10)
    axes.set(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _legend(axes: Axes, colours: Mapping[Any, str]) -> None:
    from matplotlib.patches import Patch

    patches = [Patch(color=colour, label=str(name)) for name, colour in colours.items()]
    axes.legend(handles=patches, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)


def _palette(names: Sequence[Any], mark: str | None = None) -> dict[Any, str]:
    """A colour for each name. If one is marked, it is orange and the others are calm."""
    cycle = itertools.cycle(_COLOURS if mark is None else _CALM)
    return {name: _ORANGE if name == mark else next(cycle) for name in dict.fromkeys(names)}


def _show(axes: Axes, data: Any) -> None:
    """Display the picture with its title as its text form, and its data for tests to assert."""
    from IPython.display import display
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    png, title = io.BytesIO(), axes.get_title(loc="left")
    canvas = FigureCanvasAgg(axes.get_figure(root=True))
    canvas.print_figure(png, dpi=110, bbox_inches="tight", metadata={"Software": None})
    drawn = json.dumps(data, default=lambda array: np.asarray(array).tolist())
    display(
        {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": title},
        metadata={"image/png": {"alt": title}, "drawn": drawn},
        raw=True,
    )


def tiles(
    rows: Mapping[str, Sequence[Any]],
    *,
    title: str,
    x: str,
    y: str,
    group: Callable[[Any], str] | Sequence[Sequence[str]] | None = None,
    mark: str | None = None,
) -> None:
    """Draw each row as a strip of labelled tiles. A value of None leaves a gap.

    Equal values share a colour, unless `group` names each tile's colour for a legend: as a
    function of the value, or as one list of names for each row. `mark` is the name to stress.
    """
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator

    cells = [
        (r, c, value, value if group is None else group(value) if callable(group) else group[r][c])
        for r, row in enumerate(rows.values())
        for c, value in enumerate(row)
        if value is not None
    ]
    if not cells:
        raise ValueError("There is nothing to draw: every row is empty.")
    columns = max(map(len, rows.values()))
    tile_width = 0.3 + 0.09 * max(len(str(value)) for _, _, value, _ in cells)
    axes = _axes(min(8.5, columns * tile_width + 1), 0.42 * len(rows) + 0.3, title, x, y)
    colours = _palette([name for *_, name in cells], mark)
    for r, c, value, name in cells:
        axes.add_patch(Rectangle((c - 0.47, r - 0.42), 0.94, 0.84, facecolor=colours[name]))
        axes.text(c, r, str(value), ha="center", va="center", size=10 if columns < 25 else 8)
    axes.set(xlim=(-0.6, columns - 0.4), ylim=(len(rows) - 0.45, -0.55))
    axes.set_yticks(range(len(rows)), list(rows))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    if group is not None:
        _legend(axes, colours)
    groups = [[name for r, *_, name in cells if r == row] for row in range(len(rows))]
    _show(axes, {"rows": dict(rows), "groups": groups})
