"""The figures and claims of lessons 8 and 9, against a fine grid, closed forms and plain sampling."""

import numpy as np
import pytest
from notebooks.test_quoted_figures import ON_LEARNING, faults, prose
from scipy import special, stats

import bayes_widgets as bw


def normals(preset):
    return [stats.multivariate_normal(c.mean, c.cov) for c in bw.presets[preset].first[0].classes]


def on_a_grid(preset):
    """η at the points of a fine grid, and the probability of each point."""
    points = np.stack(np.meshgrid(np.linspace(-9, 12, 1500), np.linspace(-6, 6, 1500)), axis=-1)
    first, second = (normal.pdf(points).ravel() for normal in normals(preset))
    return second / (first + second), (first + second) / (first + second).sum()


def learning_curves():
    eta, mass = on_a_grid("learning")
    least = mass @ np.minimum(eta, 1 - eta)
    first, second = normals("learning")
    # The pooled covariance is diagonal, so LDA cuts the first feature half way between the means.
    lda = np.mean([stats.norm.sf(second.mean[0] / 2 / c.cov[0, 0] ** 0.5) for c in (first, second)])
    classes = normals("ten-features")
    X = np.vstack([normal.rvs(200_000, random_state=k) for k, normal in enumerate(classes)])
    truth = special.expit(classes[1].logpdf(X) - classes[0].logpdf(X))
    naive = X.mean(axis=1) >= 0.5  # every marginal has variance 1, and mean 0 or 1
    return {
        "stays at {} throughout": lda - least,
        "levels off at {}, above $R^* = {}$": [lda, least],
        "approximation error of {}.": np.mean(abs(2 * truth - 1) * (naive != (truth >= 0.5))),
    }


def consistency():
    eta, mass = on_a_grid("consistency")
    least = mass @ np.minimum(eta, 1 - eta)
    figures = {
        "stalls at {}**, against $R^* = {}$": [mass @ (2 * eta * (1 - eta)), least],
        r"$\eta = {}$, the Bayes rule is wrong {}% of the time, and 1-NN {}%": [0.8, 0.2, 2 * 0.8 * 0.2],
        "the bound is {}.": 2 * least * (1 - least),
    }
    (eta, mass), start = on_a_grid("plug-in"), bw.presets["plug-in"].start
    guess = special.expit(start["rule.confidence"] * special.logit(eta) + start["rule.bias"])
    excess = mass @ (abs(2 * eta - 1) * ((guess >= 0.5) != (eta >= 0.5)))
    return figures | {"is {}, and the excess only {}.": [2 * mass @ abs(eta - guess), excess]}


@pytest.mark.parametrize(
    ("path", "figures"), [*zip(ON_LEARNING, [learning_curves, consistency], strict=True)]
)
def test_every_figure_in_the_prose_is_checked_and_correctly_rounded(path, figures):
    assert faults(prose(path), figures()) == []


def test_in_ten_features_naive_bayes_wins_at_30_points_and_qda_at_1000_falling_like_one_over_n():
    problem = bw.presets["ten-features"].first[0]
    curve = bw.learning_curve(problem, ["naive Bayes", "QDA"], sizes=[30, 1000, 10_000])
    naive, qda = curve.excesses.values()
    assert (naive[0] < qda[0]).all()
    assert (naive[1] > qda[1]).all()
    assert 7 < qda[1].mean() / qda[2].mean() < 14
