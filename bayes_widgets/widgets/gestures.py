"""What the page reports, checked, and the changes of values that it asks for."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..model.arrays import Floats
from ..scenario.painted import Painted
from ..scenario.parameters import Changes, Values
from ..scenario.scenario import Scenario
from ..scenario.window import Handle, Place, Window

# How many points each type of report carries, at least and at most.
POINTS = {"drag": (1, 1), "pan": (2, 2), "zoom": (1, 1), "paint": (1, 500), "hover": (0, 1)}
POINTS |= dict.fromkeys(["hello", "settle", "fit", "undo", "slide"], (0, 0))
DEFAULTS = {"gesture": 0, "done": False, "handle": "", "points": [], "factor": 1, "position": 0, "client": ""}
CLOSEST, FARTHEST = 1e-4, 1e3  # the limits of zoom, against the window that fits the classes


@dataclass(frozen=True)
class Report:
    """Its `points` are fractions of the plot's width and height, and a `position` is on a slider's scale."""

    type: str
    gesture: tuple[str, int]
    done: bool
    handle: str
    points: Floats
    factor: float
    position: float

    @classmethod
    def read(cls, message: Any) -> Report:
        """A message from the page is input like any other."""
        match isinstance(message, dict) and DEFAULTS | message:
            case {
                "type": str(kind),
                "client": str(client),
                "gesture": int(gesture),
                "done": bool(done),
                "handle": str(handle),
                "points": list(points),
                "factor": int(factor) | float(factor),
                "position": int(position) | float(position),
            } if _suit(kind, points) and 1e-30 < factor < 1e30 and abs(position) < 1e300:
                pairs = np.reshape(points, (-1, 2))
                return cls(kind, (client, gesture), done, handle, pairs, factor, float(position))
        raise ValueError("The page sent a message that cannot be read. Reload the page.")


def _suit(kind: str, points: list[Any]) -> bool:
    """Whether there are as many points as that type of report carries, and all lie near the plot."""
    if kind not in POINTS or not POINTS[kind][0] <= len(points) <= POINTS[kind][1]:
        return False
    are_pairs = all(isinstance(point, list) and len(point) == 2 for point in points)
    return are_pairs and all(isinstance(x, int | float) and abs(x) < 1000 for point in points for x in point)


@dataclass(frozen=True)
class Gesture:
    """The window and handles when a gesture began. Each report says all that the hand has done since."""

    key: tuple[str, int]
    window: Window
    home: Window
    handles: dict[str, Handle]

    def changes(self, report: Report, scenario: Scenario, values: Values) -> Changes:
        window, points = self.window, report.points[:, : len(self.window.features)]
        kind = scenario.kinds[values["rule.kind"]]
        if report.type == "drag" and report.handle in self.handles:
            return self.handles[report.handle].move(place_in(window, points[0]))
        if report.type == "paint" and isinstance(kind, Painted):
            return kind.paint(values, window, window.low + points.clip(0, 1) * window.span)
        if report.type == "pan":
            return self._looking_at(window.low - (points[1] - points[0]) * window.span, window.span)
        if report.type == "zoom":
            ratio = window.span[0] / self.home.span[0]
            span = window.span * np.clip(ratio / report.factor, CLOSEST, FARTHEST) / ratio
            return self._looking_at(window.low + points[0] * (window.span - span), span)
        return {"view.window": None} if report.type == "fit" else {}

    def _looking_at(self, low: Floats, span: Floats) -> Changes:
        reach = 2 * FARTHEST * self.home.span
        return {
            "view.window": self.window.moved_to(
                low.clip(self.home.low - reach, self.home.low + reach), span
            ).limits
        }


def place_in(window: Window, fractions: Floats) -> Place:
    """The point so far across the window, without the digits that no hand could mean."""
    point = window.low + fractions[: len(window.features)].clip(0, 1) * window.span
    digits = [3 - math.floor(math.log10(1.25 * span)) for span in window.span]
    return {i: round(x, n) for (i, x), n in zip(window.place(point).items(), digits, strict=True)}
