"""The classifier that is painted with a brush."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.problem import Problem
from ..model.rules import GridRule
from .kind import Kind
from .parameters import (
    Changes,
    Choice,
    Letters,
    Numbers,
    Values,
    unique_names,
)
from .window import Window, atoms, fit_window

BRUSH_RADIUS = 0.06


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
