"""What a kind of exercise is made of: numbers drawn from a seed, and a question about them."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from statistics import NormalDist
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Answer = float | Sequence[float]
Φ = NormalDist().cdf


class Draw:
    """Round numbers from a seed. Of Python's generators only `random()` is promised never to change."""

    def __init__(self, seed: str) -> None:
        self._uniform = random.Random(seed).random

    def pick(self, *options: T) -> T:
        return options[int(self._uniform() * len(options))]

    def number(self, low: float, high: float, step: float = 1) -> float:
        number = round(low + step * self.pick(*range(round((high - low) / step) + 1)), 6)
        return int(number) if number == int(number) else number

    def shares(self, count: int, step: float = 0.05) -> list[float]:
        """Probabilities that sum to 1, none of them 0."""
        units = round(1 / step)
        cuts = {0, units}
        while len(cuts) <= count:
            cuts.add(self.pick(*range(1, units)))
        return [round((end - start) * step, 6) for start, end in pairwise(sorted(cuts))]


@dataclass(frozen=True)
class Question:
    """One question, in plain text. `slips` maps the diagnosis of a mistake to the answer it leads to."""

    title: str
    given: Mapping[str, Any]
    setting: str
    ask: str
    answer: Answer
    hint: str
    solution: Sequence[str]
    slips: Mapping[str, Answer]
    table: Sequence[Sequence[object]] = ()  # the first row and the first column are headings
    quantity: Literal["probability", "amount", "position", "count"] = "probability"

    def matches(self, numbers: Answer, target: Answer, *, slack: float = 1) -> bool:
        """Whether the numbers, in any order, are the target's to within `slack` times the tolerance."""
        ours, theirs = as_list(numbers), as_list(target)
        return len(ours) == len(theirs) and all(
            self._agree(number, wanted, slack) for number, wanted in zip(ours, theirs, strict=True)
        )

    def _agree(self, number: float, wanted: float, slack: float) -> bool:
        if self.quantity == "count":
            return abs(number - wanted) < 0.5
        if self.quantity == "position":
            return abs(number - wanted) <= slack * 0.0101
        is_near = abs(number - wanted) <= slack * abs(wanted) / 100
        return is_near or math.isclose(number, self._rounded(wanted))

    def _rounded(self, number: float) -> float:
        """The coarsest rounding that still counts: two figures, with halves going up."""
        return number if self.quantity in ("count", "position") else float(f"{number * (1 + 1e-12):.2g}")

    @property
    def is_fair(self) -> bool:
        """No slip can pass for the answer, or for another slip, however either is rounded."""
        return not any(
            self.matches(one, other, slack=2.5)
            or self.matches([self._rounded(x) for x in as_list(one)], other, slack=1.5)
            for one, other in permutations([self.answer, *self.slips.values()], 2)
        )


def as_list(answer: Answer) -> list[float]:
    return sorted(answer) if isinstance(answer, Sequence) else [answer]


def dot(weights: Sequence[float], values: Sequence[float]) -> float:
    return math.fsum(weight * value for weight, value in zip(weights, values, strict=True))


def spelled_dot(weights: Sequence[float], values: Sequence[float]) -> str:
    """A sum of products as one would write it out, without the terms that are 0."""
    return " + ".join(f"{w:.4g} × {v:.4g}" for w, v in zip(weights, values, strict=True) if v) or "0"


def from_odds(odds: float) -> float:
    return odds / (1 + odds)
