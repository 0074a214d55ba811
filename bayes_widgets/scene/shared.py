"""What the plots over one feature and over two have in common: legends, handles, the sample, the probe."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from ..model.arrays import Floats, Points
from ..scenario.audits import audit_of
from ..scenario.scenario import shows_probe
from ..scenario.window import Handle
from .axes import caption, feature_name, number
from .marks import Dots, Grip, Key, Mark
from .moment import Moment
from .theme import class_colour, class_shape

Height = Callable[[Handle, int], float]  # of a handle of class k on a plot over one feature


def action_colours(moment: Moment) -> list[str]:
    return [*map(class_colour, range(len(moment.problem.labels))), "reject"][: len(moment.names)]


def class_keys(moment: Moment) -> list[Key]:
    """A key for each action."""
    shapes = [*map(class_shape, range(len(moment.problem.labels))), "area"]
    return [Key(*key) for key in zip(moment.names, action_colours(moment), shapes, strict=False)]


def rule_keys(moment: Moment) -> list[Key]:
    """The keys of the two boundaries."""
    bayes = "fitted model's h*" if moment.problem.fitted else "Bayes rule h*"
    own = "the audited model h" if audit_of(moment.scenario) else "your rule h"
    return [Key(bayes, "ink", "line"), Key(own, "excess", "dashes")]


def row_keys(moment: Moment) -> list[Key]:
    """What an audit's points are."""
    report = audit_of(moment.scenario)
    if not (report and moment.values["sample.show"]):
        return []
    drawn, used = len(report.rows_drawn), report.rows_used
    return [Key(f"{drawn:,} of {used:,} rows; " * (drawn < used) + "bold: held-out mistakes")]


def has_probe(moment: Moment) -> bool:
    return shows_probe(moment.values)


def is_painting(moment: Moment) -> bool:
    return bool(moment.values["rule.kind"] == "painted")


def tool(moment: Moment) -> Literal["pan", "probe", "paint"]:
    return "paint" if is_painting(moment) else "probe" if has_probe(moment) else "pan"


def grips(moment: Moment, *, classes: bool, height: Height | None = None) -> list[Grip]:
    """Class centres come first. Classes lie still under a brush, where their handles would be in its way."""

    def grip(handle: Handle, k: int, colour: str, shape: str) -> Grip:
        x, *rest = moment.window.point(handle.at).tolist()
        return Grip(handle, x, height(handle, k) if height else rest[0], colour, shape, free=not height)

    owned = enumerate(moment.class_handles if classes and not is_painting(moment) else [])
    found = [
        grip(handle, k, class_colour(k), class_shape(k) if handle.role == "centre" else "ring")
        for k, handles in owned
        for handle in handles
    ]
    found.sort(key=lambda each: each.handle.role != "centre")
    found += [grip(handle, 0, "excess", "grip") for handle in moment.rule_handles]
    return found + ([grip(moment.probe_handle, 0, "ink", "pointer")] if has_probe(moment) else [])


def places(moment: Moment, points: Points) -> Floats:
    """Where points are drawn along each feature in view."""
    window = moment.window if points.shape[1] == moment.whole.dimension else moment.lattice.window
    place = points[:, list(window.features)].T.copy()
    for axis, atoms in enumerate(moment.atoms):
        if atoms is not None and len(atoms) > 1:  # or all would hide behind one another
            jitter = np.random.default_rng(axis).uniform(-0.35, 0.35, len(points))
            place[axis] += jitter * np.diff(atoms).min()
    return np.asarray(place)


def marks_mistakes(moment: Moment) -> bool:
    """Not in a large training sample, where they would bury the fitted regions."""
    return moment.shows_sample and not (moment.fit and len(moment.fit.classes) > 300)


def sample_dots(moment: Moment, top: float | None = None) -> list[Mark]:
    """The sample or an audit's rows, with the rule's mistakes in bold. One feature's plot gives its `top`."""
    if not moment.shows_sample:
        return []
    if report := audit_of(moment.scenario):
        rows = report.rows_drawn
        points, classes, actions = report.data.points[rows], report.data.classes[rows], report.predicted[rows]
    else:
        points, classes = moment.sample
        actions = moment.sample_actions if marks_mistakes(moment) else classes
    place = places(moment, points)
    x, y = (
        place if top is None else (place[0], top * np.random.default_rng(2).uniform(0.02, 0.14, len(points)))
    )
    size = float(np.clip(70 / len(classes) ** 0.45, 3.5, 8))
    # A mistake lies on a dark marker, which shows as its rim.
    layers = [(False, "", size, 0.6), (True, "ink", 1.3 * size + 4, 0.9), (True, "", 1.3 * size, 1)]
    return [
        Dots(x[chosen], y[chosen], colour or class_colour(k), class_shape(k), width, opacity)
        for wrong, colour, width, opacity in layers
        for k in range(len(moment.problem.labels))
        if (chosen := (classes == k) & ((actions != k) == wrong)).any()
    ]


def integrand_name(moment: Moment) -> str:
    problem = moment.problem
    if not problem.is_zero_one:
        bare = "(loss of h − least loss)"
    else:
        bare = "2|η − ½| · 1{h ≠ h*}" if len(problem.labels) == 2 else "(P(h* | x) − P(h | x))"
    return f"{bare} · p(x)" if moment.values["view.weighted"] else bare.removeprefix("(").removesuffix(")")


def integrand_meaning(moment: Moment) -> str:
    if moment.is_slice:
        return "in this slice only"
    if not moment.values["view.weighted"]:
        return "its mean under p(x) is the excess risk"
    return f"its {'sum' if all(moment.problem.discrete) else 'integral'} is the excess risk"


def point_name(moment: Moment, features: Sequence[int] | None = None, most: int = 4) -> str:
    """The probe's coordinates, as in "x₁ = 0.5, x₂ = 2"."""
    problem = moment.problem
    chosen = range(problem.dimension) if features is None else features
    return ", ".join([*(coordinate_name(moment, i) for i in chosen[:most]), *["…"] * (len(chosen) > most)])


def coordinate_name(moment: Moment, i: int) -> str:
    x, levels = moment.point[i], moment.problem.levels[i]
    digits = 3 + int(np.log10(max(1, 10 * abs(x) / moment.window.span.min())) - 1)
    value = caption(levels[int(x)]) if levels else number(x, digits)
    return f"{feature_name(moment.problem.features[i])} = {value}"
