"""What carries over from one picture to the next: results, scales, and work left undone."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")


class Memory:
    """What outlasts a frame: the latest result of each computation, and the scales of axes and colours."""

    def __init__(self) -> None:
        self.results: dict[str, tuple[Any, Any]] = {}
        self.scales: dict[Hashable, float] = {}

    def has(self, name: str, key: Any) -> bool:
        return name in self.results and bool(self.results[name][0] == key)

    def recall(self, name: str, key: Any, compute: Callable[[], T]) -> T:
        if not self.has(name, key):
            self.results[name] = key, compute()
        result: T = self.results[name][1]
        return result


class Patience:
    """The seconds that each long job gets in one picture. What is left over waits for the next."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.ran_out = seconds, False

    def work(self, steps: Iterable[T], do: Callable[[T], object]) -> None:
        deadline = perf_counter() + self.seconds
        for step in steps:
            if perf_counter() >= deadline:
                self.ran_out = True
                return
            do(step)
