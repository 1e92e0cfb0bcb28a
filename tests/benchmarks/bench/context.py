"""What every section of the benchmark is given."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from bench.plot import Series
from bench.runner import Runner

T = TypeVar("T")


@dataclass
class Context:
    programs: Path
    runner: Runner
    seed: int
    quick: bool = False
    peers: dict[str, list[str]] = field(default_factory=dict)  # By the job that they do.
    explore_board: Path | None = None

    series: list[Series] = field(default_factory=list)  # For the plot.
    faults: list[str] = field(default_factory=list)  # Any of them fails the benchmark.

    def program(self, name: str) -> str:
        return str(self.programs / name)

    def sample(self, cases: Sequence[T]) -> Sequence[T]:
        """All the cases, or in a quick run the first two."""
        return cases[:2] if self.quick else cases

    def rounds(self) -> int:
        """How often a job on pieces or on the cluster is run."""
        return 1 if self.quick else 5

    def limit(self, seconds: float) -> float:
        """The time for a puzzle, which a quick run cuts short."""
        return min(seconds, 0.5) if self.quick else seconds

    def fault(self, what: str) -> None:
        print(f"bench: {what}", file=sys.stderr)
        self.faults.append(what)
