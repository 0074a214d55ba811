"""What makes a fit come out the same each time, on any number of workers."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np


def seeded(estimator: Any, entropy: Sequence[int]) -> Any:
    """The same estimator, which must be our own copy, with a seed in each `random_state` that had none."""
    settings = estimator.get_params() if hasattr(estimator, "get_params") else {}
    unseeded = [key for key, value in settings.items() if key.endswith("random_state") and value is None]
    if unseeded:
        seeds = np.random.SeedSequence(entropy).generate_state(len(unseeded))
        estimator.set_params(**dict(zip(unseeded, seeds.tolist(), strict=True)))
    return estimator


def as_seed(rng: int | np.random.Generator | None) -> int:
    """One number that fixes every sample, wherever it is drawn."""
    drawn = int(np.random.default_rng(rng).integers(2**32))
    return int(rng) if isinstance(rng, Integral) else drawn
