"""Draws some rows of the table as bars."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.paced.report import Row

_OURS, _RIVAL, _FLOOR = "#0f766e", "#94a3b8", "#dbe1e8"


def draw(rows: Sequence[Row], path: Path) -> None:
    # Text stays text and ids stay put, so the file is small and changes only with its figures.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "deskhand"}):
        figure = Figure(figsize=(7, 1.6 * len(rows)), layout="constrained")
        for row, axes in zip(rows, figure.subplots(len(rows), squeeze=False)[:, 0], strict=True):
            _bars(row, axes)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _bars(row: Row, axes: Axes) -> None:
    names = list(row.rounds)
    colours = [_OURS, *(_RIVAL if name in row.rivals else _FLOOR for name in names[1:])]
    bars = axes.barh(names, list(map(row.median, names)), color=colours)
    axes.bar_label(bars, fmt="{:,.0f}", padding=4)
    better = "more" if row.more_is_better else "less"
    axes.set_title(f"{row.label} ({better} is better)", loc="left", fontweight="bold", fontsize=10)
    axes.set_frame_on(False)
    axes.set_xticks([])
    axes.margins(x=0.08)
    axes.tick_params(length=0)
    axes.invert_yaxis()
