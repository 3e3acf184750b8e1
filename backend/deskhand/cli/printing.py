"""Wording that commands share."""

from collections.abc import Collection, Iterable, Mapping


def stock_taken(counts: Mapping[str, int | None], switched_off: Collection[str]) -> str:
    """None is for records that are read live. What is switched off is not missed."""
    wanted = (name for name, count in counts.items() if count != 0 or name not in switched_off)
    return ", ".join(counted(counts[name], name) for name in wanted)


def counted(count: int | None, plural: str) -> str:
    return f"{'live' if count is None else count} {plural[:-1] if count == 1 else plural}"


def harmless(lines: Iterable[str]) -> str:
    """A shopper's text must not be able to steer the terminal."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
