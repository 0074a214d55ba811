"""From prior × likelihood to posterior, action and regret. Classes and actions run down the first axis."""

import numpy as np

from .arrays import Floats, Indices, log, shifted_exp

TIE = 1e-13  # log scores this close, relative to their size, differ only by rounding


def normalise(log_joint: Floats) -> tuple[Floats, Floats]:
    """The posterior, which is NaN where p(x) = 0, and log p(x)."""
    scaled, shift = shifted_exp(log_joint)
    total = scaled.sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.divide(scaled, total, out=scaled), np.log(total) + shift


def gains(costs: Floats) -> Floats:
    """What each action saves against the worst one for that class. Least cost is greatest gain."""
    return np.asarray(costs.max(axis=1, keepdims=True) - costs)


def action_scores(costs: Floats, log_joint: Floats) -> Floats:
    """The log of each action's expected gain times p(x): smooth in x, and greatest for the Bayes action."""
    gain = gains(costs)
    if (np.count_nonzero(gain, axis=0) <= 1).all():  # as with 0-1 loss: no sum, so nothing underflows
        return np.asarray(log_joint[gain.argmax(axis=0)] + log(gain.max(axis=0))[:, None])
    scaled, shift = shifted_exp(log_joint)
    return log(gain.T @ scaled) + shift


def best(scores: Floats, class_count: int) -> Indices:
    """The action of greatest score. Ties go to the last class, and never to the reject option after it."""
    top = scores.max(axis=0)
    enough = top - TIE * (1 + np.abs(top))
    chosen = np.full(top.shape, len(scores) - 1, dtype=np.intp)
    for action in range(class_count):
        np.putmask(chosen, scores[action] >= enough, action)
    return chosen


def best_actions(costs: Floats, log_joint: Floats) -> Indices:
    """The Bayes action at each point."""
    return best(action_scores(costs, log_joint), len(costs))


def regret(costs: Floats, posterior: Floats, actions: Indices) -> Floats:
    """Expected loss of each action at its point, above the least possible there."""
    expected_loss = costs.T @ posterior
    taken = np.take_along_axis(expected_loss, actions[None], axis=0)[0]
    return np.asarray(taken - expected_loss.min(axis=0))
