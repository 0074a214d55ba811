"""The method for one dimension, on many parallel lines at once: find every crossing, then use the cdf."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from ..model.arrays import EPSILON, Floats, Indices, Points
from ..model.bayes_rule import BayesRule
from ..model.distribution import Distribution, Section
from ..model.problem import Problem
from ..model.rules import GridRule, Rule
from .conics import cut_by_quadrics
from .crossings import cut_by_scores
from .knots import knots, support_ends
from .partition import Bundle, Partition
from .switches import cut_by_asking

GAUSS_NODES, GAUSS_WEIGHTS = (
    0.5 + np.sqrt(0.15) * np.array([[-1.0], [0.0], [1.0]]),
    np.array([5, 8, 5]) / 18,
)


def has_known_form(rule: Rule) -> bool:
    return isinstance(rule, BayesRule | GridRule) or rule.quadrics is not None


class Cut(NamedTuple):
    """Lines cut into cells, with the mass of each class in each interval, shape (K, m, c + 1)."""

    partition: Partition
    masses: Floats
    dips: Floats  # how near each line comes to having another crossing; ∞ if not near


class Lines:
    """A problem and some rules, seen along the last continuous feature."""

    def __init__(self, problem: Problem, rules: Sequence[Rule], tail: float, precision: float) -> None:
        self.problem, self.rules, self.tail, self.precision = problem, rules, tail, precision
        self.axis = max(j for j, discrete in enumerate(problem.discrete) if not discrete)
        self.is_single = sum(not discrete for discrete in problem.discrete) == 1
        self.live = np.flatnonzero(problem.priors).tolist()
        self.classes = self._axis_last(problem)
        self.quadrics = [rule.quadrics for rule in rules]
        self.doubt = 0.0  # mass that a scan of an opaque rule may have missed

    def _axis_last(self, problem: Problem) -> list[Distribution]:
        order = [j for j in range(problem.dimension) if j != self.axis] + [self.axis]
        classes = [each for each, prior in zip(problem.classes, problem.priors, strict=True) if prior]
        return classes if order == sorted(order) else [each.marginal(order) for each in classes]

    @cached_property
    def believed(self) -> list[Distribution]:
        """The classes, true or not, that shape the rules: boundaries bend on their scales."""
        return [
            each
            for rule, quadrics in zip(self.rules, self.quadrics, strict=True)
            if isinstance(rule, BayesRule)
            and quadrics is None
            and rule.problem.classes != self.problem.classes
            if rule.reads_all and rule.problem.discrete == self.problem.discrete
            for each in self._axis_last(rule.problem)
        ]

    def sections(self, leading: Points) -> list[list[Section]]:
        return [each.sections(leading) for each in self.classes]

    def knots(self, leading: Points, sections: list[list[Section]], step: float) -> Floats:
        parts = [part for own in sections for part in own]
        parts += [part for each in self.believed for part in each.sections(leading)]
        found, ends = knots(parts, step, self.tail), support_ends(parts)
        # A density jumps at the end of its support, so look just either side.
        nudge = np.maximum(np.spacing(np.abs(ends)), 1e-300)
        extra = np.tile(np.append(ends - nudge, ends + nudge), (len(found), 1))
        if self.is_single:  # tails can cross thousands of scales out
            far = np.ptp(found, axis=1, keepdims=True).clip(max=1e140) * np.geomspace(0.05, 1e5, 40)
            extra = np.hstack([extra, found[:, :1] - far, found[:, -1:] + far])
        return np.sort(np.hstack([found, extra]), axis=1) if extra.size else found

    def partition(self, leading: Points, sections: list[list[Section]]) -> tuple[Partition, Floats]:
        bundle, dips = Bundle(leading, self.axis), np.full(len(leading), np.inf)
        rough, scan, found = self.precision >= 1e-6, None, []
        for rule, quadrics in zip(self.rules, self.quadrics, strict=True):
            if quadrics is not None:
                part = cut_by_quadrics(rule, quadrics, bundle, *self.extent)
                found.append(part.without_idle_cuts() if len(quadrics) > 2 else part)
            elif isinstance(rule, GridRule):
                found.append(_cut_by_grid(rule, bundle))
            else:
                if scan is None:
                    scan = self.knots(
                        leading, sections, 0.125 if len(leading) == 1 else 0.75 if rough else 0.5
                    )
                if isinstance(rule, BayesRule):
                    part, own_dips = cut_by_scores(rule, bundle, scan, rough)
                    dips = np.minimum(dips, own_dips)
                else:
                    between = self.masses(sections, scan).sum(axis=0)
                    part, doubt = cut_by_asking(rule, bundle, scan, between, self.precision / 4)
                    self.doubt += doubt
                found.append(part)
        whole = Partition(np.empty((len(leading), 0)), np.zeros((len(leading), 1), dtype=np.intp))
        base = len(self.problem.actions)
        return reduce(lambda one, other: one.overlaid(other, base), found or [whole]), dips

    def cut(self, leading: Points) -> Cut:
        sections = self.sections(leading)
        partition, dips = self.partition(leading, sections)
        return Cut(partition, self.masses(sections, partition.bounds), dips)

    def masses(
        self, sections: list[list[Section]], bounds: Floats, line: Indices | slice = slice(None)
    ) -> Floats:
        """Prior × probability of each class between neighbouring `bounds`, whose rows lie on `line`."""
        masses = np.zeros((len(self.problem.classes), len(bounds), bounds.shape[1] - 1))
        for k, own in zip(self.live, sections, strict=True):
            for section in own:
                step = max(1, 2**19 // bounds.size)
                for start in range(0, len(section.weight), step):
                    weight, loc, scale = (array[start : start + step, line] for array in section[:3])
                    within = interval_masses(section.base, bounds, loc[:, :, None], scale[:, :, None])
                    masses[k] += np.einsum("jm,jmc->mc", weight * self.problem.priors[k], within)
        return masses

    @cached_property
    def extent(self) -> tuple[float, float]:
        """A central position on the lines, and the scale of the classes there."""
        return centre_and_scale(self.classes[0], -1)

    @cached_property
    def rounding(self) -> float:
        """The relative error of a mass. Far from the origin, a position has fewer digits to spare."""
        placed = [
            centre_and_scale(each, j) for each in self.classes for j in ((-1,) if self.is_single else (0, 1))
        ]
        return EPSILON * (300 + max(abs(centre) / scale for centre, scale in placed))


def centre_and_scale(distribution: Distribution, axis: int) -> tuple[float, float]:
    """Roughly where one continuous feature of the heaviest part lies, and how far it spreads."""
    part = distribution.heaviest
    if normal := part.gaussian:
        return float(normal.mean[axis]), float(normal.sd[axis])
    marginal = part.marginal([axis % part.dimension]).heaviest
    low, middle, high = marginal.at_scores(np.array([-1.0, 0.0, 1.0])).tolist()
    return middle, max((high - low) / 2, 1e-300)


def interval_masses(base: Distribution, bounds: Floats, loc: Floats, scale: Floats) -> Floats:
    """The probability between neighbouring bounds, to full relative precision however narrow or remote."""
    z = (bounds - loc) / scale
    tails = base.signed_tail(z)
    upper = np.signbit(tails)
    masses = tails[..., 1:] - tails[..., :-1] + (upper[..., 1:] & ~upper[..., :-1])
    # Across a sliver the difference has lost its digits, but three Gauss points are exact.
    narrow = np.nonzero((masses < 0.01 * np.abs(tails[..., 1:])) & (bounds[:, 1:] > bounds[:, :-1]))
    if len(narrow[0]):
        part, line, place = narrow
        with np.errstate(invalid="ignore", over="ignore"):
            width = (bounds[line, place + 1] - bounds[line, place]) / scale[part, line, 0]
            nodes = z[narrow] + GAUSS_NODES * width
            finer = width * (GAUSS_WEIGHTS @ np.exp(base.log_density(nodes.reshape(-1, 1))).reshape(3, -1))
            agrees = np.abs(finer - masses[narrow]) <= 1e-12 * np.abs(tails[narrow])  # a kink would show here
        masses[narrow] = np.where(agrees, finer, masses[narrow])
    return np.maximum(masses, 0)


def _cut_by_grid(rule: GridRule, bundle: Bundle) -> Partition:
    others = [edges for j, edges in enumerate(rule.edges) if j != bundle.axis]
    cell = tuple(
        np.searchsorted(edges, x, side="right") for edges, x in zip(others, bundle.leading.T, strict=True)
    )
    along, count = rule.edges[bundle.axis], len(bundle.leading)
    labels = np.broadcast_to(np.moveaxis(rule.table, bundle.axis, -1)[cell], (count, len(along) + 1))
    return Partition(np.broadcast_to(along, (count, len(along))), labels).without_idle_cuts()
