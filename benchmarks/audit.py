"""How often the audit's range holds the true Bayes risk, and what a large table costs.

python benchmarks/audit.py                # every problem once at 2,000 and 200 rows, then the two sizes
python benchmarks/audit.py --repeats 5    # more samples of each problem
python benchmarks/audit.py --only tuning  # while changing the audit, so that the fresh problems stay so
python benchmarks/audit.py --only sizes
"""

import argparse
import os
import resource
import subprocess
import sys
import time

import numpy as np
from joblib import Parallel, delayed
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bayes_widgets as bw
from bayes_widgets import Categorical, Gaussian, Independent, Mixture, Problem


def correlated(d, rho):
    return rho ** np.abs(np.subtract.outer(np.arange(d), np.arange(d)))


def blobs(seed, count, d, sd, shift=0.0):
    return Mixture([Gaussian(m, sd=sd) for m in np.random.default_rng(seed).normal(shift, 1, (count, d))])


def padded(means, d, sd):
    """Blobs in the first features; the others are noise."""
    return Mixture(
        [Gaussian(np.pad(m, (0, d - len(m))), sd=[sd] * len(m) + [1] * (d - len(m))) for m in means]
    )


def arc(angles, radius, sd, centre=(0, 0)):
    points = np.reshape(radius, (-1, 1)) * np.column_stack([np.cos(angles), np.sin(angles)]) + centre
    return Mixture([Gaussian(point, sd=sd) for point in points])


def board(side, parity):
    return [(i, j) for i in range(side) for j in range(side) if (i + j) % 2 == parity]


def corners(d, parity):
    return [2.0 * np.array(c) - 1 for c in np.ndindex(*[2] * d) if sum(c) % 2 == parity]


def table(*probabilities):
    return Categorical(dict(zip("abcdef", probabilities, strict=False)))


def spent(zeros, scale):
    """An amount that is often nothing. Here nothing is a sliver, which `trial` rounds to zero."""
    return Mixture([stats.uniform(0, 1e-12), stats.expon(scale=scale)], [zeros, 1 - zeros])


def driven(columns, shift):
    """Columns that depend on each other through one hidden factor, which is normal about `shift`."""
    factors = np.linspace(-3, 4, 15)
    weights = stats.norm.pdf(factors, shift)
    return Mixture([Independent(columns(f)) for f in factors], weights / weights.sum())


def rating(factor):
    return stats.binom(4, stats.logistic.cdf(factor), loc=1)


def tuning_problems():
    """The problems on which the audit's constants were chosen."""
    half = np.linspace(0, np.pi, 12)
    return {
        "shift 1": Problem([Gaussian(0), Gaussian(2)]),
        "rare class 1": Problem([Gaussian(0), Gaussian(1.5, sd=2)], [0.85, 0.15]),
        "skewed 1": Problem([stats.gamma(2), stats.lognorm(0.5, scale=4)]),
        "uniform 1": Problem([stats.uniform(0, 1), stats.uniform(0.6, 1)]),
        "quadratic 2": Problem(
            [Gaussian([0, 0], cov=correlated(2, 0.8)), Gaussian([1, 0], cov=correlated(2, -0.5))]
        ),
        "ten blobs 2": Problem([blobs(1, 10, 2, 0.45), blobs(2, 10, 2, 0.45, 0.5)]),
        "moons 2": Problem([arc(half, 1, 0.3), arc(-half, 1, 0.3, (1, 0.5))]),
        "chessboard 2": Problem([padded(board(4, k), 2, 0.3) for k in (0, 1)]),
        "heavy tails 3": Problem(
            [stats.multivariate_t(np.full(3, m), correlated(3, 0.4), df=3) for m in (0, 1.3)]
        ),
        "four classes 3": Problem([Gaussian(m) for m in 1.8 * np.vstack([np.zeros(3), np.eye(3)])]),
        "gammas 4": Problem([Independent([stats.gamma(a)] * 4) for a in (1.5, 2.8)]),
        "mixed 4": Problem(
            [
                Independent([Gaussian(0), stats.expon(), stats.poisson(2), table(0.5, 0.3, 0.2)]),
                Independent([Gaussian(1), stats.expon(scale=2), stats.poisson(3), table(0.2, 0.3, 0.5)]),
            ]
        ),
        "blobs 5": Problem([blobs(3, 4, 5, 0.9), blobs(4, 4, 5, 0.9)]),
        "xor in noise 6": Problem([padded(corners(2, k), 6, 0.7) for k in (0, 1)]),
        "linear 8": Problem([Gaussian(np.full(8, m), cov=correlated(8, 0.5)) for m in (0, 1)]),
        "spheres 8": Problem([Gaussian(np.zeros(8), sd=sd) for sd in (1, 1.5)]),
        "no signal 8": Problem([Gaussian(np.zeros(8))] * 2),
        "lognormals 8": Problem([Independent([stats.lognorm(0.8, scale=s)] * 8) for s in (1, 1.7)]),
        "customers 3": Problem(
            [
                Independent([stats.beta(a, b, 18, 62), stats.lognorm(0.8, scale=s), stats.poisson(m)])
                for a, b, s, m in ((1, 1.3, 45e3, 0.3), (1.4, 1, 22e3, 0.7))
            ],
            [0.6, 0.4],
        ),
        "spending 3": Problem(
            [
                Independent([spent(zeros, scale), stats.nbinom(2, p), stats.gamma(a)])
                for zeros, scale, p, a in ((0.7, 100, 0.5, 2), (0.35, 250, 0.3, 3))
            ]
        ),
        "sizes 4": Problem(
            [
                driven(lambda f, k=k: [stats.lognorm(0.5, scale=np.exp(f + k * j / 3)) for j in range(4)], 0)
                for k in (0, 1)
            ]
        ),
        "ratings 6": Problem(
            [driven(lambda f, k=k: [rating(f + k * (-1) ** j) for j in range(6)], 0) for k in (0, 0.8)]
        ),
    }


def fresh_problems():
    """Problems that were played no part in choosing the audit's method or constants."""
    turn, coil = np.linspace(0, 2 * np.pi, 24, endpoint=False), np.linspace(1, 8, 40)
    return {
        "Cauchy 1": Problem([stats.cauchy(0), stats.cauchy(2.5)]),
        "comb 1": Problem([Mixture([Gaussian(2 * i + k, sd=0.4) for i in range(5)]) for k in (0, 1)]),
        "rings 2": Problem([arc(turn, r, 0.4) for r in (1, 2)]),
        "spirals 2": Problem([arc(coil + k * np.pi, coil / 2, 0.55) for k in (0, 1)]),
        "betas 2": Problem(
            [Independent([stats.beta(a, b)] * 2) for a, b in ((0.7, 1.5), (3, 2))], [0.4, 0.6]
        ),
        "nearly apart 3": Problem([Gaussian(np.zeros(3)), Gaussian(np.full(3, 2.6), cov=correlated(3, 0.3))]),
        "parity 3": Problem([padded(corners(3, k), 3, 0.6) for k in (0, 1)]),
        "boxes 4": Problem([Independent([stats.uniform(s, 1)] * 4) for s in (0, 0.2)]),
        "counts 5": Problem([Independent([stats.poisson(m + j) for j in range(5)]) for m in (1, 2.5)]),
        "three mixtures 6": Problem([blobs(seed, 3, 6, 1.0) for seed in (5, 6, 7)], [0.5, 0.3, 0.2]),
        "Laplace 7": Problem([Independent([stats.laplace(m, s)] * 7) for m, s in ((0, 1), (0.6, 1.3))]),
        "heavy tails 8": Problem(
            [stats.multivariate_t(np.full(8, m), correlated(8, r), df=4) for m, r in ((0, 0.6), (0.5, 0.1))]
        ),
        "Pareto 2": Problem(
            [Independent([stats.pareto(b), stats.weibull_min(0.7, scale=b)]) for b in (1, 3)]
        ),
        "rare counts 4": Problem(
            [
                Independent([stats.geom(p), stats.poisson(m), stats.binom(8, p), stats.nbinom(1, p / 5)])
                for p, m in ((0.7, 0.1), (0.45, 0.5))
            ],
            [0.8, 0.2],
        ),
        "claims 5": Problem(
            [
                driven(
                    lambda f, k=k: [
                        stats.poisson(np.exp(f / 2)),
                        stats.gamma(2, scale=np.exp(f / 2 - k / 2)),
                        spent(stats.logistic.cdf(-f), 50),
                        rating(k - f / 2),
                        table(0.5 - k / 5, 0.3, 0.2 + k / 5),
                    ],
                    k,
                )
                for k in (0, 1)
            ]
        ),
        "three shops 6": Problem(
            [
                Independent([stats.fisk(3, scale=s), stats.chi2(s + 1), stats.poisson(4 - s)] * 2)
                for s in (1, 2, 3)
            ]
        ),
    }


def logistic():
    return make_pipeline(StandardScaler(), LogisticRegression())


def trial(problem, rows, seed):
    """Whether each range holds the truth, and its width, in the order of the table's columns."""
    X, y = problem.sample(rows, rng=[seed, rows])
    numbers = [j for j, levels in enumerate(problem.levels) if not levels]

    def recorded(X):
        X[:, numbers] = np.where(abs(X[:, numbers]) < 1e-12, 0, X[:, numbers])
        return X

    report = bw.audit(logistic(), recorded(X), y, rng=seed)
    best = bw.audit(problem.bayes_classifier().predict, X, y, rng=seed)
    # The truths by plain sampling, which shares nothing with the audit. Their error is about 0.001.
    X, y = problem.sample(100_000, rng=1)
    posterior = problem.posterior(X)
    predicted = np.searchsorted(problem.labels, report.classifier.predict(X))
    least = 1 - posterior.max(axis=1).mean()
    excess = 1 - posterior[np.arange(len(X)), predicted].mean() - least
    checks = [(report.bayes_risk_range, least), (best.bayes_risk_range, least)]
    checks += [(report.cover_hart, least), (report.excess_range, excess)]
    found = [(low - 1e-9 <= truth <= high + 1e-9, high - low) for (low, high), truth in checks]
    return found, best.losing.any() or best.excess_range[0] > 0


def coverage(groups, repeats, first_seed):
    print("Held / median width of: the Bayes risk, auditing a logistic regression and the Bayes rule;")
    print("the Cover-Hart bracket; the regression's excess. Then the audits that blamed the Bayes rule.")
    for rows in (2000, 200):
        for group, problems in groups.items():
            runs = [(name, seed) for name in problems for seed in range(first_seed, first_seed + repeats)]
            trials = Parallel(-1)(delayed(trial)(problems[name], rows, seed) for name, seed in runs)
            found, blamed = map(np.array, zip(*trials, strict=True))
            cells = "".join(
                f"{held.mean():8.0%} /{np.median(width):6.3f}" for held, width in found.transpose(1, 2, 0)
            )
            missed = [name for (name, _), held in zip(runs, found[:, :2, 0], strict=True) if not held.all()]
            print(
                f"{group:7}{rows:6} rows{len(runs):4} runs{cells}{blamed.sum():4}   "
                f"missed: {', '.join(missed) or 'none'}"
            )


def size(rows, d):
    """In a process of its own, so that the time includes loading and the peak memory is the audit's."""
    X, y = Problem([blobs(8, 3, d, 2.0), blobs(9, 3, d, 2.0)]).sample(rows, rng=0)
    start, cpu = time.perf_counter(), time.process_time()
    bw.audit(logistic(), X, y)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{rows:,} × {d}: {time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s CPU), "
        f"{peak:.0f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--only", choices=["tuning", "coverage", "sizes"])
    parser.add_argument("--size", type=int, nargs=2, metavar=("ROWS", "FEATURES"))
    options = parser.parse_args()
    os.environ["TQDM_DISABLE"] = "1"
    if options.size:
        size(*options.size)
        sys.exit()
    if options.only != "sizes":
        fresh = {} if options.only == "tuning" else {"fresh": fresh_problems()}
        coverage({"tuning": tuning_problems(), **fresh}, options.repeats, options.seed)
    if options.only in (None, "sizes"):
        for shape in (["2000", "8"], ["200000", "20"]):
            subprocess.run([sys.executable, __file__, "--size", *shape], check=True)
