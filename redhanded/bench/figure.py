"""One measured number, and the target that it is held to."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Figure:
    key: str
    """Stable, for scripts."""
    label: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool | None:
        """None when it has no target."""
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {"value": round(self.value, 4), "met": self.met}

    def __str__(self) -> str:
        value = f"{self.value:.0f}" if isinstance(self.value, int) or self.value >= 100 else f"{self.value:.2f}"
        line = f"  {self.label:<58}{value:>8} {self.unit:<4}"
        if self.met is None:
            return line.rstrip()
        target = f"at most {self.at_most:g}" if self.at_most is not None else f"at least {self.at_least:g}"
        return f"{line} {'ok' if self.met else 'MISSED':<7}{target}"
