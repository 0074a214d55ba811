"""Boundaries that are zeros of quadratics: their crossings, tangents and corners in closed form."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ..model.arrays import Floats
from ..model.quadric import Quadric
from ..model.rules import Rule
from .partition import Bundle, Partition


def cut_by_quadrics(
    rule: Rule, quadrics: Sequence[Quadric], bundle: Bundle, middle: float, scale: float
) -> Partition:
    """`middle` and `scale` say where on the lines the rule can be asked without losing digits."""
    count = len(bundle.leading)
    roots = [root for quadric in quadrics for root in _crossings(quadric, bundle)]
    cuts = np.sort(np.array(roots).reshape(-1, count).T, axis=1)
    bounds = np.clip(Partition(cuts, np.empty(0, dtype=np.intp)).bounds, -1e100, 1e100)
    low, high = bounds[:, :-1], bounds[:, 1:]
    nearest = np.clip(middle + 0.137 * scale, low, high)  # off-centre, so as not to land on a tie
    margin = np.minimum(0.382 * (high - low), scale + 1e-3 * np.abs(nearest - middle))
    inside = np.clip(nearest, low + margin, high - margin)
    actions = rule.act(bundle.points(np.repeat(np.arange(count), inside.shape[1]), inside.ravel()))
    return Partition(cuts, actions.reshape(inside.shape))


def _crossings(quadric: Quadric, bundle: Bundle) -> list[Floats]:
    """Up to two roots on each line, +∞ where there is none."""
    axis, matrix = bundle.axis, quadric.matrix
    others = [j for j in range(len(quadric.b)) if j != axis]
    y = bundle.leading - quadric.centre[others]
    a = matrix[axis, axis]
    b = quadric.b[axis] + y @ (2 * matrix[axis, others])
    c = quadric.c + ((y @ matrix[others][:, others] + quadric.b[others]) * y).sum(axis=1)
    with np.errstate(all="ignore"):
        if a == 0:
            roots = [-c / b]
        else:  # this form of the formula subtracts no near-equal numbers
            q = -0.5 * (b + np.copysign(np.sqrt(b * b - 4 * a * c), b))
            roots = [q / a, c / q]
    return [np.where(np.abs(root) < 1e100, root + quadric.centre[axis], np.inf) for root in roots]


def turning_points(quadrics: Sequence[Quadric], scale: Floats, corners: bool) -> list[float]:
    """Values of the first of two features at which a conic turns back, or with `corners`, meets another."""
    found = []
    for quadric in quadrics:
        a, b, c = _in_second_feature(quadric, scale)
        discriminant = np.convolve(b, b) - 4 * a * c if a or b.any() else c
        found += [quadric.centre[0] + scale[0] * root for root in _nearly_real_roots(discriminant)]
    for one, other in combinations(quadrics, 2) if corners else ():
        (a1, b1, c1), (a2, b2, c2) = (
            _in_second_feature(each.about(one.centre), scale) for each in (one, other)
        )
        resultant = np.convolve(b1, c2) - np.convolve(b2, c1)
        if a1 or a2:
            resultant = np.convolve(a1 * c2 - a2 * c1, a1 * c2 - a2 * c1) - np.convolve(
                a1 * b2 - a2 * b1, resultant
            )
        found += [one.centre[0] + scale[0] * root for root in _nearly_real_roots(resultant)]
    return found


def _in_second_feature(quadric: Quadric, scale: Floats) -> tuple[float, Floats, Floats]:
    """a t² + b t + c without units, where b and c are polynomials in the first feature."""
    (xx, xt), (_, tt) = (quadric.matrix * scale * scale[:, None]).tolist()
    x, t = (quadric.b * scale).tolist()
    size = max(map(abs, (xx, xt, tt, x, t, quadric.c))) or 1.0
    return tt / size, np.array([2 * xt, t]) / size, np.array([xx, x, quadric.c]) / size


def _nearly_real_roots(polynomial: Floats) -> list[float]:
    """A complex pair close to the real line marks a narrow miss, which needs the same care as a hit."""
    coefficients = polynomial.tolist()
    negligible = 1e-30 * max(map(abs, coefficients))
    while coefficients and abs(coefficients[0]) <= negligible:
        del coefficients[0]
    if len(coefficients) < 2:
        return []
    companion = np.eye(len(coefficients) - 1, k=-1)
    companion[0] = np.divide(coefficients[1:], -coefficients[0])
    return [root.real for root in np.linalg.eigvals(companion).tolist() if 0 <= root.imag < 0.25]
