"""The kinds of classifier that an explorer offers. A new kind is a subclass, listed in `KINDS`."""

from __future__ import annotations

import math
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..analysis.learning.learners import learners
from ..analysis.learning.limits import likeliest_class
from ..analysis.learning.training import Fit, fit_learner
from ..model.problem import Problem
from ..model.rules import GridRule, Linear
from .parameters import (
    Changes,
    Choice,
    Letters,
    Number,
    Numbers,
    Parameter,
    Shares,
    Switch,
    Values,
    unique_names,
)
from .window import Handle, Place, Window, atoms, bulk, fit_window

GRIPS_APART = 0.05  # the least distance between the two grips of a line, as a share of the plot
BRUSH_RADIUS = 0.06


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


class Own(Kind):
    name, label = "own", "Your classifier"

    @staticmethod
    def suits(problem: Problem, own: Any) -> bool:
        return own is not None

    def make(self, problem: Problem, own: Any, values: Values) -> Any:
        return own


class Threshold(Kind):
    name, label = "threshold", "Threshold (drag it)"

    @staticmethod
    def suits(problem: Problem, own: Any) -> bool:
        return _takes_a_line(problem, own) and problem.dimension == 1

    def __init__(self, problem: Problem, own: Any) -> None:
        super().__init__(problem, own)
        (w,), b = _starting_line(problem, own)
        low, high = fit_window(problem, [0]).limits
        self.parameters = [
            Number("rule.threshold", "threshold", float(-b / w), low, high, group="Rule"),
            Switch("rule.flip", "swap sides", bool(w < 0), group="Rule"),
        ]

    def make(self, problem: Problem, own: Any, values: Values) -> Linear:
        sign = -1 if values["rule.flip"] else 1
        return Linear([sign], -sign * values["rule.threshold"])

    def handles(self, values: Values, window: Window, through: NDArray[np.float64]) -> list[Handle]:
        at = {0: values["rule.threshold"]}
        return [Handle("rule.threshold", "threshold", "rule", at, lambda to: {"rule.threshold": to[0]})]


class Line(Kind):
    """A hyperplane, held as (w, b). Its two grips move the line where it meets the window."""

    name, label = "line", "Line (drag it)"

    @staticmethod
    def suits(problem: Problem, own: Any) -> bool:
        return _takes_a_line(problem, own) and problem.dimension > 1

    def __init__(self, problem: Problem, own: Any) -> None:
        super().__init__(problem, own)
        w, b = _starting_line(problem, own)
        self.parameters = [
            Numbers("rule.line", "", (*w.tolist(), b), len(w) + 1, group=self.group),
            Numbers("rule.grips", "", None, 4, group=self.group),
            Switch("rule.flip", "swap sides", False, group="Rule"),
        ]

    def make(self, problem: Problem, own: Any, values: Values) -> Linear:
        line = np.array(values["rule.line"]) * (-1 if values["rule.flip"] else 1)
        return Linear(line[:-1], line[-1])

    def handles(self, values: Values, window: Window, through: NDArray[np.float64]) -> list[Handle]:
        shown, line = list(window.features), np.array(values["rule.line"])
        hidden = float(np.delete(line[:-1] * through, shown).sum())
        # In the unit square of the window the line is normal · u + offset = 0.
        normal, offset = line[shown] * window.span, line[shown] @ window.low + line[-1] + hidden
        size = float(np.hypot(*normal))
        if not size:
            return []
        along = np.array([-normal[1], normal[0]]) / size
        foot = 0.5 - normal * (normal.sum() / 2 + offset) / size**2
        with np.errstate(all="ignore"):  # a level line meets two sides at infinity
            sides = np.sort([-foot / along, (1 - foot) / along], axis=0)
        first, last = np.nanmax(sides[0]), np.nanmin(sides[1])
        if not first + 2 * GRIPS_APART < last:  # out of view: the grips wait inside, and bring it back
            foot, first, last = np.clip(foot, 0.15, 0.85), -0.2, 0.2
        steps = first + (last - first) * np.array([0.16, 0.84])
        if values["rule.grips"]:
            kept = ((np.reshape(values["rule.grips"], (2, 2)) - window.low) / window.span - foot) @ along
            if first - 1e-6 <= kept[0] and kept[0] + GRIPS_APART / 2 < kept[1] <= last + 1e-6:
                steps = kept
        grips = foot + np.outer(steps, along)

        def grip(j: int) -> Handle:
            def move(to: Place) -> Changes:
                ends = grips.copy()
                ends[j] = (window.point(to) - window.low) / window.span
                dx, dy = ends[1] - ends[0]
                if (apart := math.hypot(dx, dy)) < GRIPS_APART:
                    return {}
                points, new = window.low + ends * window.span, line.copy()
                new[shown] = np.array([dy, -dx]) * size / apart / window.span
                new[-1] = -new[shown] @ points[0] - hidden
                return {"rule.line": new, "rule.grips": points.ravel()}

            at = window.place(window.low + grips[j] * window.span)
            return Handle(f"rule.grip{j + 1}", f"line, grip {j + 1}", "rule", at, move)

        return [grip(0), grip(1)]


def _takes_a_line(problem: Problem, own: Any) -> bool:
    """Text values have no order for a line to cut."""
    return is_draggable(own, problem) or (len(problem.labels) == 2 and not any(problem.levels))


def _starting_line(problem: Problem, own: Any) -> tuple[NDArray[np.float64], float]:
    """The user's line, or a fair guess that leaves something to improve: between the classes, a bit off."""
    if is_draggable(own, problem):
        return np.asarray(own.w), float(own.b)
    first, second = (bulk(distribution) for distribution in problem.classes)
    width = np.maximum(first[2], second[2]) - np.minimum(first[0], second[0])
    width = np.where(width > 0, width, 1)
    apart = (second[1] - first[1]) / width
    if np.linalg.norm(apart) < 0.03:
        apart = np.ones_like(apart)
    w = apart / np.linalg.norm(apart) / width
    size = np.abs(w).max()
    return w / size, float(-w @ (first[1] + second[1]) / 2 - 0.08) / size


def is_draggable(classifier: Any, problem: Problem) -> bool:
    """Whether a user's classifier can be the explorer's own threshold or line."""
    fits = isinstance(classifier, Linear) and len(classifier.w) == problem.dimension
    return fits and len(problem.labels) == 2 and bool(np.any(classifier.w))


class Painted(Kind):
    """A class for each cell of a grid, written a letter a cell. The outer cells reach to infinity."""

    name, label = "painted", "Painted (draw on the plot)"

    @staticmethod
    def suits(problem: Problem, own: Any) -> bool:
        return problem.dimension <= 2

    def __init__(self, problem: Problem, own: Any) -> None:
        super().__init__(problem, own)
        window = fit_window(problem, range(problem.dimension))
        canvas: list[float] = []
        for i, (low, span) in enumerate(zip(window.low.tolist(), window.span.tolist(), strict=True)):
            cells = 240 if problem.dimension == 1 else (75, 60)[i]
            if problem.discrete[i] and len(values := atoms(problem, i)) > 1:
                gap = float(np.diff(values).min())
                if span / gap <= cells:  # a cell for each value
                    low, cells = float(values[values > low][0]) - gap / 2, max(2, round(span / gap))
                    span = cells * gap
            canvas += [low, low + span, cells]
        self.names = unique_names(problem.labels)
        self.parameters = [
            Choice(
                "rule.brush", "Brush", self.names[-1], {name: name for name in self.names}, group=self.group
            ),
            Numbers("rule.canvas", "", tuple(canvas), len(canvas), group=self.group),
            Letters("rule.painting", "", "", group=self.group),
        ]

    def grid(self, values: Values) -> tuple[list[NDArray[np.float64]], NDArray[np.intp]]:
        """The edges of the cells along each feature, the outermost included, and each cell's class."""
        sides, painting = np.reshape(values["rule.canvas"], (-1, 3)), values["rule.painting"]
        shape = [int(cells) for low, high, cells in sides if low < high and 2 <= cells <= 1000]
        if len(shape) < len(sides) or len(painting) not in (0, math.prod(shape)):
            raise ValueError("'rule.painting' must have a letter for each cell of 'rule.canvas'.")
        letters = np.frombuffer((painting or "a" * math.prod(shape)).encode("utf-32-le"), "<i4")
        table = np.clip(letters - ord("a"), 0, len(self.names) - 1).astype(np.intp).reshape(shape)
        return [np.linspace(low, high, int(cells) + 1) for low, high, cells in sides], table

    def make(self, problem: Problem, own: Any, values: Values) -> GridRule:
        edges, table = self.grid(values)
        return GridRule([each[1:-1] for each in edges], table)

    def paint(self, values: Values, window: Window, stroke: NDArray[np.float64]) -> Changes:
        """Colours the cells under a stroke, whose points are rows of coordinates."""
        edges, table = self.grid(values)
        radius = BRUSH_RADIUS * window.scale / (3 if len(edges) == 1 else 1)
        centres = (
            np.stack(np.meshgrid(*((e[1:] + e[:-1]) / 2 for e in edges), indexing="ij"), axis=-1) / radius
        )
        stroke = np.clip(stroke, [e[0] for e in edges], [e[-1] for e in edges])
        brush = self.names.index(values["rule.brush"])
        path = stroke / radius
        for start, step in zip(path, np.diff(path, axis=0, append=path[-1:]), strict=True):
            share = np.clip((centres - start) @ step / (step @ step or 1), 0, 1)
            table[np.square(centres - start - share[..., None] * step).sum(axis=-1) <= 1] = brush
        # A cell wider than the brush is painted when the stroke touches it.
        table[tuple(np.searchsorted(e[1:-1], x) for e, x in zip(edges, stroke.T, strict=True))] = brush
        return {"rule.painting": (table + ord("a")).astype("<i4").tobytes().decode("utf-32-le")}


class Naive(Kind):
    name, label, follows_problem = "naive", "Naive Bayes", True

    def make(self, problem: Problem, own: Any, values: Values) -> Any:
        return problem.naive().bayes_classifier()

    def eta_hat(self, problem: Problem, values: Values) -> Problem:
        return problem.naive()


class WrongPriors(Kind):
    name, label, follows_problem = "wrong priors", "Bayes, wrong priors", True

    def __init__(self, problem: Problem, own: Any) -> None:
        super().__init__(problem, own)
        assumed = np.ones(len(problem.labels))
        assumed[-1] = 4 if np.ptp(problem.priors) < 0.1 else 1
        names = unique_names(problem.labels)
        self.priors = Shares("rule.prior", "assumed P({})", names, assumed / assumed.sum(), self.group)
        self.parameters = list(self.priors.parameters)

    def make(self, problem: Problem, own: Any, values: Values) -> Any:
        return self.eta_hat(problem, values).bayes_classifier()

    def eta_hat(self, problem: Problem, values: Values) -> Problem:
        return problem.replace(priors=self.priors.read(values))


class Learned(Kind):
    """A ready learner's fit to the first n points of a seeded sample."""

    name, label, follows_problem = "learner", "Learned from a sample", True

    def __init__(self, problem: Problem, own: Any) -> None:
        super().__init__(problem, own)
        self.parameters = [
            Choice("rule.learner", "Learner", "LDA", {name: name for name in learners}, group=self.group),
            Number(
                "rule.n",
                "n",
                100,
                10,
                3000,
                limits=(1, 20_000),
                whole=True,
                logarithmic=True,
                group=self.group,
            ),
            Number("rule.seed", "", 0, 0, 1, limits=(0, 2**53), whole=True, group=self.group),
        ]

    def make(self, problem: Problem, own: Any, values: Values) -> Fit:
        return fit_learner(problem, values["rule.learner"], values["rule.n"], values["rule.seed"])


class PlugIn(Kind):
    """1{η̂ ≥ ½}, where the log odds of η̂ are those of η times a confidence, plus a bias."""

    name, label, follows_problem = "plug-in", "Plug-in, distorted η", True

    @staticmethod
    def suits(problem: Problem, own: Any) -> bool:
        return len(problem.labels) == 2

    def __init__(self, problem: Problem, own: Any) -> None:
        super().__init__(problem, own)
        group = self.group
        self.parameters = [
            Number("rule.bias", "bias", 1.0, -3, 3, limits=(-10, 10), step=0.01, group=group),
            Number(
                "rule.confidence",
                "confidence",
                1.0,
                0.1,
                10,
                limits=(0.1, 100),
                logarithmic=True,
                group=group,
            ),
        ]

    def make(self, problem: Problem, own: Any, values: Values) -> Any:
        # Moving the cut on the log odds is assuming other priors, and that rule has an exact risk.
        priors = problem.priors * [1, math.exp(values["rule.bias"] / values["rule.confidence"])]
        return likeliest_class(problem.replace(priors=priors / priors.sum()), problem)

    def eta_hat(self, problem: Problem, values: Values) -> Any:
        def distorted(X: Any) -> Any:
            first, second = problem.log_posterior(X).T
            log_odds = np.nan_to_num(second - first, posinf=1e6, neginf=-1e6)
            return (1 + np.tanh((values["rule.confidence"] * log_odds + values["rule.bias"]) / 2)) / 2

        return distorted


class Bayes(Kind):
    name, label, follows_problem = "bayes", "Bayes", True

    def make(self, problem: Problem, own: Any, values: Values) -> Any:
        return problem.bayes_classifier()


# An explorer starts from the first that suits its problem.
KINDS: list[type[Kind]] = [Own, Threshold, Line, Naive, Painted, WrongPriors, Learned, PlugIn, Bayes]
