"""The decision boundaries of a problem with one feature."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..integration.lattice import Lattice
from ..integration.lines import Lines
from ..integration.sections import class_masses
from ..model.arrays import Floats
from ..model.bayes_rule import BayesRule
from ..model.classifiers import as_classifier, require_problem
from ..model.problem import Problem

UNDERFLOW = -700  # below this, some of scipy's log densities drop to −∞


def thresholds(problem: Problem, h: Any = None) -> Floats:
    """Where the Bayes rule, or else `h`, changes its action, in increasing order.

    Only changes between places where x can fall count: across a gap with p(x) = 0 the threshold is the
    gap's middle, and for a discrete feature it is the first value that takes the new action.

    >>> import bayes_widgets as bw
    >>> bw.thresholds(bw.Problem([bw.Gaussian(0), bw.Gaussian(2)], priors=[1 - 1e-6, 1e-6])).round(6).tolist()
    [7.907755]
    """
    require_problem(problem)
    if problem.dimension != 1 or problem.levels[0]:
        raise ValueError(
            f"Thresholds need one numeric feature, but this problem has {problem.space.described()}. "
            "Choose one with `problem.marginal(feature)`."
        )
    rule = problem.bayes_classifier() if h is None else as_classifier(h, problem)
    if problem.discrete[0]:
        points = np.vstack(list(Lattice(problem, 1e-100).pieces(2**20)))
        points = points[problem.log_joint(points).max(axis=0) > -np.inf]
        return np.asarray(points[1:, 0][np.diff(rule.act(points)) != 0])
    lines, leading = Lines(problem, [rule], 1e-15, 1e-12), np.empty((1, 0))
    partition = lines.partition(leading, lines.sections(leading))[0].without_idle_cuts()
    cuts, actions = partition.cuts[0], partition.labels[0]
    nudge = 8 * np.spacing(np.abs(cuts)) + 1e-299
    before, after = (problem.log_joint((cuts + step)[:, None]).max(axis=0) for step in (-nudge, nudge))
    if rule.bands is not None or not isinstance(rule, BayesRule):
        return np.asarray(cuts[np.maximum(before, after) > -np.inf])
    # Where nothing can happen the tie rule picks an action, and that is no decision.
    empty = np.append(before == -np.inf, False) | np.append(False, after == -np.inf)
    inside = class_masses(lines.sections(leading), partition.bounds).sum(axis=0)[0] > 0
    spurious = (np.maximum(before, after) < UNDERFLOW) & _either_underflows(problem, cuts, nudge)
    real = np.flatnonzero(inside | ~(empty | np.append(False, spurious) & (cuts.size > 0)))
    changes = np.flatnonzero(np.diff(actions[real]))
    found = (cuts[real[changes]] + cuts[real[changes + 1] - 1]) / 2
    return np.asarray(found[~spurious[real[changes]]])


def _either_underflows(problem: Problem, cuts: Floats, nudge: Floats) -> np.ndarray:
    """Whether a class's density vanishes on just one side of each cut."""
    before, after = (np.isinf(problem.log_joint((cuts + step)[:, None])) for step in (-nudge, nudge))
    return np.asarray((before != after).any(axis=0))
