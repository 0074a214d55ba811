"""Random problems of every family, each solved by independent methods.

    python benchmarks/stress.py [COUNT] [FIRST SEED] [FAMILY]

Two results clash if they differ by more than their errors together. Exact methods may never clash, and
sampled ones in 1% of cases.
"""

import sys
import time
import warnings
from collections import Counter

import numpy as np
from scipy import stats

import bayes_widgets as bw


def covariance(rng, units):
    shape = rng.normal(size=(len(units), len(units)))
    floor = 10 ** rng.uniform(-3, 0) if rng.random() < 0.2 else 0.3
    return (shape @ shape.T / len(units) + floor * np.eye(len(units))) * np.outer(units, units)


def gaussian(rng, units):
    reach = rng.choice([0.3, 1.5, 1.5, 6]) / np.sqrt(len(units) / 2)
    return bw.Gaussian(reach * rng.normal(size=len(units)) * units, cov=covariance(rng, units))


def mixture(rng, units):
    count = rng.integers(1, 5)
    return bw.Mixture([gaussian(rng, units) for _ in range(count)], rng.dirichlet(np.full(count, 2)))


def student(rng, units):
    return stats.multivariate_t(
        rng.normal(size=len(units)) * units,
        covariance(rng, np.ones(len(units))) * units[0] ** 2,
        df=rng.uniform(1, 8),
    )


def continuous(rng, unit):
    a, b = 10 ** rng.uniform(-0.4, 0.7, size=2)
    family, shapes = [
        (stats.norm, ()), (stats.laplace, ()), (stats.cauchy, ()), (stats.uniform, ()), (stats.expon, ()),
        (stats.logistic, ()), (stats.gamma, (a,)), (stats.beta, (a, b)), (stats.t, (1 + a,)),
        (stats.lognorm, (min(a, 1.5),)), (stats.triang, (rng.random(),)), (stats.weibull_min, (a,)),
    ][rng.integers(12)]  # fmt: skip
    return family(*shapes, loc=rng.normal() * unit, scale=10 ** rng.uniform(-0.3, 0.5) * unit)


def discrete(rng):
    return [
        lambda: stats.poisson(10 ** rng.uniform(-1, 1.3)),
        lambda: stats.binom(rng.integers(1, 20), rng.random()),
        lambda: stats.geom(rng.uniform(0.2, 0.9)),
        lambda: bw.Categorical(dict(enumerate(rng.dirichlet(np.ones(4))))),
    ][rng.integers(4)]()


def independent(rng, units):
    return bw.Independent([continuous(rng, unit) for unit in units])


def textbook(rng, units):
    """Round numbers, which make ties, shared boundaries and supports that touch."""
    places, scale = rng.integers(-1, 3, len(units)) * units, rng.choice([1, 1, 2]) * units
    if len(units) == 2 and rng.random() < 0.4:
        rho = rng.choice([-0.5, 0, 0.5])
        return bw.Gaussian(places, cov=np.array([[1, rho], [rho, 1]]) * np.outer(scale, scale))
    family = rng.choice([stats.norm, stats.uniform, stats.laplace, stats.expon])
    return bw.Independent([family(*each) for each in zip(places, scale, strict=True)])


FAMILIES = {  # name: dimensions, most classes, one class
    "1-D scipy": ([1], 4, independent),
    "1-D mixtures": ([1], 4, mixture),
    "counts": ([1, 2, 3], 4, lambda rng, units: bw.Independent([discrete(rng) for _ in units])),
    "count and measure": (
        [2],
        3,
        lambda rng, units: bw.Independent([continuous(rng, units[0]), discrete(rng)]),
    ),
    "2-D two Gaussians": ([2], 2, gaussian),
    "2-D Gaussians": ([2], 6, gaussian),
    "2-D mixtures": ([2], 3, mixture),
    "2-D t": ([2], 3, student),
    "2-D scipy": ([2], 2, independent),
    "n-D two Gaussians": ([3, 4, 7, 20], 2, gaussian),
    "textbook": ([1, 2], 4, textbook),
    "n-D mixtures": ([3, 5], 3, mixture),
}


def random_case(family, rng):
    dimensions, most_classes, make = FAMILIES[family]
    units = 10 ** rng.uniform(-8, 8, size=rng.choice(dimensions))
    if family == "2-D t":  # scipy calls a shape of mixed units singular
        units[:] = units[0]
    count = rng.integers(2, most_classes + 1)
    priors = rng.dirichlet(np.full(count, 3))
    if rng.random() < 0.15:
        priors[0] = 10 ** rng.uniform(-9, -2)
    loss = rng.uniform(0.2, 4, (count, count)) * (1 - np.eye(count)) if rng.random() < 0.3 else None
    reject = rng.uniform(0.05, 0.4) if rng.random() < 0.2 else None
    if rng.random() < (0.5 if family == "textbook" else 0.1):  # some mistakes are free, and some cost alike
        loss, reject = rng.integers(3, size=(count, count)) * (1 - np.eye(count)), rng.choice([None, 0, 0.5])
    if family == "textbook" and rng.random() < 0.7:
        priors = np.ones(count)
    problem = bw.Problem([make(rng, units) for _ in range(count)], priors / priors.sum(), loss, reject=reject)
    kind = rng.integers(3 if count == 2 else 2)
    if kind == 2:
        points = problem.sample(64, rng)[0]
        w = rng.normal(size=len(units)) / (
            np.ptp(np.quantile(points, [0.2, 0.8], axis=0), axis=0) + 1e-3 * points.std(axis=0) + 1e-300
        )
        w = np.where(np.abs(w) < 1e100, w, 1)
        return problem, bw.Linear(w, -w @ points[0] - 0.013)
    believed = problem.naive() if kind else problem.replace(priors=rng.dirichlet(np.full(count, 3)))
    return problem, believed.bayes_classifier()


def other_ways(problem, h, seed):
    """Second opinions: name, whether it samples, and the decomposition."""
    if problem.dimension > 1:
        turned = problem.marginal(range(problem.dimension)[::-1])
        same = bw.Linear(h.w[::-1], h.b) if isinstance(h, bw.Linear) else h
        yield "features reversed", bw.decompose(turned, same, rng=seed)
    yield "tolerance 1e-3", bw.decompose(problem, h, tolerance=1e-3, rng=seed + 1)
    yield (
        "tolerance 1e-4",
        bw.decompose(problem, h, tolerance=1e-4 if problem.dimension < 3 else 1e-3, rng=seed + 2),
    )
    yield "sampling", bw.decompose(problem, h, method="sampling", tolerance=2e-3, rng=seed + 3)
    if problem.dimension <= 2:
        is_plane = problem.discrete == (False, False)
        yield (
            "through predict",
            bw.decompose(problem, lambda X: h.predict(X), tolerance=2e-4 if is_plane else None, rng=seed),
        )
    if (
        problem.dimension <= 2
        and all(each.gaussian for each in problem.classes)
        and len(problem.classes) == 2
    ):
        yield "quadratic form", bw.decompose(problem, h, method="quadratic")


def main(count=2000, first_seed=0, only=""):
    warnings.simplefilter("error")
    compared, clashes, unconverged, slowest = Counter(), Counter(), Counter(), (0, "")
    for seed in range(first_seed, first_seed + count):
        family = list(FAMILIES)[seed % len(FAMILIES)]
        if only not in family:
            continue
        problem, h = random_case(family, np.random.default_rng(seed))
        start = time.process_time()
        found = bw.decompose(problem, h)
        slowest = max(slowest, (time.process_time() - start, f"{family}, seed {seed}"))
        if not found.risk.converged:
            unconverged[family] += 1
            print(f"seed {seed}, {family}: {found.risk!r}")
        for way, other in other_ways(problem, h, seed + 1):
            for quantity in "bayes_risk", "risk", "excess":
                a, b = getattr(found, quantity), getattr(other, quantity)
                kind = "sampled" if {a.method, b.method} & {"sampling", "strata"} else "exact"
                compared[kind] += 1
                # `predict` calls a band of relative width 1e-13 a tie, and a support ends within a float.
                if not abs(a.value - b.value) <= a.error + b.error + (1e-13 if "predict" in way else 1e-15):
                    clashes[kind] += 1
                    print(
                        f"seed {seed}, {family}, {way}, {quantity}: {a!r} against {b!r}, off by "
                        f"{a.value - b.value:.1e}"
                    )
    for kind in compared:
        print(f"{kind}: {clashes[kind]} clashes in {compared[kind]} comparisons")
    print(f"not converged: {dict(unconverged) or 'none'}; slowest {slowest[0]:.2f} s ({slowest[1]})")
    return int(clashes["exact"] > 0 or clashes["sampled"] > 0.01 * compared["sampled"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3]), *sys.argv[3:]))
