"""A Markdown table: the median of the rounds, and the first server's ratio to its best rival."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from statistics import median

from benchmarks.paced.wave import Waves


@dataclass(frozen=True)
class Row:
    label: str
    rounds: Mapping[str, list[float]]
    """By server. The first is the one under test."""
    rivals: Collection[str]
    target: float | None = None
    more_is_better: bool = False

    def median(self, server: str) -> float:
        return median(self.rounds[server])

    @property
    def ratios(self) -> list[float]:
        """Round by round, since neighbours in time met the most alike machine."""
        best = (max if self.more_is_better else min)(self.rivals, key=self.median)
        pairs = zip(next(iter(self.rounds.values())), self.rounds[best], strict=True)
        return [ours / theirs if theirs else float("inf") for ours, theirs in pairs]

    @property
    def is_missed(self) -> bool:
        if self.target is None:
            return False
        ratio = round(median(self.ratios), 2)
        return ratio < self.target if self.more_is_better else ratio > self.target


def wave_row(
    label: str, field: str, waves: Waves, rivals: Collection[str], target: float | None = None
) -> Row:
    figures = {name: [getattr(wave, field) for wave in each] for name, each in waves.items()}
    return Row(label, figures, rivals, target)


def table(rows: Iterable[Row], servers: Collection[str]) -> str:
    lines = [["", *servers, "Ratio", "Target"], ["---", *["--:"] * len(servers), "---", "---"]]
    for row in rows:
        cells = [_figure(row.median(name)) if name in row.rounds else "" for name in servers]
        target = f"{row.target or ''}{', missed' if row.is_missed else ''}"
        lines.append([row.label, *cells, _spread(row.ratios), target])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.1f}"


def _spread(ratios: list[float]) -> str:
    middle, low, high = (f"{pick(ratios):.2f}" for pick in (median, min, max))
    return middle if low == high else f"{middle} [{low} to {high}]"
