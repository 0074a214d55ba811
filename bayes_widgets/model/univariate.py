"""A scipy.stats distribution of one variable, frozen or new-style."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtr

from .arrays import Floats, Points
from .distribution import Distribution

NEW_STYLE_NAMES = {"sf": "ccdf", "ppf": "icdf", "isf": "iccdf"}
MOST_ATOMS = 2**23


class TooManyAtomsError(ValueError):
    """A discrete distribution is spread over more values than can be listed."""


class Univariate(Distribution):
    discrete: tuple[bool, ...] = (False,)

    def __init__(self, source: Any) -> None:
        self.source = source
        self._is_frozen = hasattr(source, "dist")
        self._support = tuple(map(float, source.support()))
        self._at_scores: dict[bytes, Floats] = {}

    @cached_property
    def name(self) -> str | None:
        """Its name in scipy.stats, if `getattr(stats, name)(**parameters)` rebuilds it."""
        from scipy import stats

        family = getattr(self.source, "dist", None)
        if family is None or type(getattr(stats, str(self.source.dist.name), None)) is not type(family):
            return None
        return str(self.source.dist.name)

    @property
    def parameters(self) -> dict[str, float]:
        return parameters_of(self.source) if self.name else {}

    def _call(self, method: str, x: Floats) -> Floats:
        # scipy warns of overflow and lost precision far in the tails, where we look on purpose.
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            name = method if self._is_frozen else NEW_STYLE_NAMES.get(method, method)
            return np.asarray(getattr(self.source, name)(x), dtype=float)

    def log_density(self, points: Points) -> Floats:
        logs = self._call("logpdf", points[:, 0])
        # A pole stays finite so that posteriors beside it are defined; NaN is an overflow far out.
        return np.fmax(np.minimum(logs, 700.0), -np.inf)

    def from_uniform(self, uniform: Floats) -> Points:
        return self._call("ppf", uniform)

    def draw(self, n: int, rng: np.random.Generator) -> Points:
        drawn = self.source.rvs(n, random_state=rng) if self._is_frozen else self.source.sample(n, rng=rng)
        return np.asarray(drawn, dtype=float).reshape(n, 1)

    def marginal(self, indices: Sequence[int]) -> Univariate:
        return self

    def cdf(self, x: Floats) -> Floats:
        return self._call("cdf", x)

    def sf(self, x: Floats) -> Floats:
        return self._call("sf", x)

    def at_scores(self, z: Floats) -> Floats:
        key = z.tobytes()
        if key not in self._at_scores:
            x = np.where(z < 0, *self._support)
            for side, method in (z <= 0, "ppf"), (z > 0, "isf"):
                # Beyond 1e-16 some quantile functions give up; the ends of the support then stand in.
                for band in side & (np.abs(z) < 8), side & (np.abs(z) >= 8) & np.isfinite(z):
                    if band.any():
                        with suppress(OverflowError, ValueError, RuntimeError):
                            x[band] = self._call(method, ndtr(-np.abs(z[band])))
            self._at_scores[key] = x
        return self._at_scores[key]

    def __repr__(self) -> str:
        if self.name is None:
            return str(self.source)
        return f"{self.name}({', '.join(f'{key}={value!r}' for key, value in self.parameters.items())})"


class Counts(Univariate):
    """A discrete one, whose values lie one apart."""

    discrete = (True,)

    def log_density(self, points: Points) -> Floats:
        x = points[:, 0]
        steps = x - self._median
        if len(x) > 64 and (steps == np.rint(steps)).all() and np.ptp(x) < len(x):
            # Counts repeat, and a look-up is much faster than scipy's logpmf.
            least = x.min()
            table = self._log_pmf(least + np.arange(np.ptp(x) + 1))
            return np.asarray(table[np.rint(x - least).astype(np.intp)])
        return self._log_pmf(x)

    def _log_pmf(self, x: Floats) -> Floats:
        return np.fmax(self._call("logpmf", x), -np.inf)

    @cached_property
    def _median(self) -> float:
        return float(self._call("ppf", np.array(0.5)))

    def from_uniform(self, uniform: Floats) -> Points:
        with suppress(TooManyAtomsError):
            atoms = self._atoms_within(1e-18, uniform.size)
            return atoms[np.searchsorted(np.cumsum(np.exp(self._log_pmf(atoms)))[:-1], uniform)]
        return super().from_uniform(uniform)

    def atoms(self, tail: float) -> Floats:
        return self._atoms_within(tail, MOST_ATOMS)

    def _atoms_within(self, tail: float, most: int) -> Floats:
        """scipy's discrete quantiles fail in the far tails, so reach out until the terms have died away."""
        reach = 32
        while True:
            low, high = (
                max(self._median - reach, self._support[0]),
                min(self._median + reach, self._support[1]),
            )
            values: Floats = low + np.arange(round(high - low) + 1, dtype=np.float64)
            pmf = np.exp(self._log_pmf(values))
            open_ends = pmf[[0, -1]][[low > self._support[0], high < self._support[1]]]
            if (open_ends * reach <= tail / 4).all():
                return values[(np.cumsum(pmf) > tail / 2) & (np.cumsum(pmf[::-1])[::-1] > tail / 2)]
            if reach > most:
                raise TooManyAtomsError(f"{self!r} is spread over more than {most:,} values.")
            reach *= 4


def parameters_of(frozen: Any) -> dict[str, float]:
    """A frozen distribution's parameters by name, however they were passed."""
    placement = {"loc": 0.0, "scale": 1.0} if hasattr(frozen.dist, "pdf") else {"loc": 0.0}
    names = (frozen.dist.shapes or "").replace(",", " ").split() + list(placement)
    given = placement | dict(zip(names, frozen.args, strict=False)) | frozen.kwds
    return {name: np.asarray(given[name]).tolist() for name in names}
