"""What every kind of classifier in an explorer offers."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..model.problem import Problem
from .parameters import (
    Parameter,
    Values,
)
from .window import Handle, Window


class Kind:
    """One way to make a classifier, set up for the problem that a scenario starts from.

    Its parameters are named "rule.…" and belong to the group "rule:" + its name.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    follows_problem: ClassVar[bool] = False  # whether it is made anew from each state of the problem

    def __init__(self, problem: Problem, own: Any) -> None:
        self.group = f"rule:{self.name}"
        self.parameters: list[Parameter] = []

    @staticmethod
    def suits(problem: Problem, own: Any) -> bool:
        return True

    def make(self, problem: Problem, own: Any, values: Values) -> Any:
        """Anything that `as_classifier` accepts, or a learner's `Fit`."""
        raise NotImplementedError

    def eta_hat(self, problem: Problem, values: Values) -> Any:
        """The estimate of η that its rule cuts at ½, as `plug_in_bound` takes it, if it has one."""
        return None

    def handles(self, values: Values, window: Window, through: NDArray[np.float64]) -> list[Handle]:
        """Its handles in a window, which cuts feature space `through` a point."""
        return []
