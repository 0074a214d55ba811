"""What the plots over one feature and over two have in common: legends, handles, the sample, the probe."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from ..model.arrays import Floats
from ..scenario.window import Handle
from .axes import feature_name, number
from .marks import Dots, Grip, Key, Mark
from .moment import Moment
from .theme import class_colour, class_shape

BAYES_KEY = Key("Bayes rule h*", "ink", "line")
RULE_KEY = Key("your rule h", "excess", "dashes")
Height = Callable[[Handle, int], float]  # of a handle of class k on a plot over one feature


def action_colours(moment: Moment) -> list[str]:
    return [*map(class_colour, range(len(moment.problem.labels))), "reject"][: len(moment.names)]


def class_keys(moment: Moment) -> list[Key]:
    """A key for each action."""
    shapes = [*map(class_shape, range(len(moment.problem.labels))), "area"]
    return [Key(*key) for key in zip(moment.names, action_colours(moment), shapes, strict=False)]


def has_probe(moment: Moment) -> bool:
    return not {"probe", "naive"}.isdisjoint(moment.values["view.panels"])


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


def sample_dots(moment: Moment, heights: Floats | None = None) -> list[Mark]:
    """The sample, with the points that the rule gets wrong in bold. `heights` place it over one feature."""
    if not moment.values["sample.show"]:
        return []
    points, classes = moment.sample
    place = points[:, list(moment.lattice.window.features)].T.copy()
    for axis, atoms in enumerate(moment.atoms):
        if atoms is not None and len(atoms) > 1:  # or all would hide behind one another
            jitter = np.random.default_rng(axis).uniform(-0.35, 0.35, len(classes))
            place[axis] += jitter * np.diff(atoms).min()
    x, y = place if heights is None else (place[0], heights)
    size = float(np.clip(70 / len(classes) ** 0.45, 3.5, 8))
    return [
        Dots(
            x[chosen],
            y[chosen],
            class_colour(k),
            class_shape(k),
            size * (1 + 0.3 * wrong),
            1 if wrong else 0.6,
        )
        for wrong in (False, True)
        for k in range(len(moment.problem.labels))
        if (chosen := (classes == k) & ((moment.sample_actions != k) == wrong)).any()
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
    return f"{feature_name(moment.problem.features[i])} = {levels[int(x)] if levels else number(x, digits)}"
