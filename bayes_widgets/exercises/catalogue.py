"""Every kind of exercise by name, in the order of the lessons."""

import difflib
from collections.abc import Callable
from numbers import Integral

from .exercise import Exercise
from .kinds import bayes_rule, costs, excess, learning, naive
from .question import Draw, Question

BY_LESSON: list[list[Callable[[Draw], Question]]] = [
    [bayes_rule.bayes_risk, bayes_rule.two_thresholds],
    [bayes_rule.posterior, bayes_rule.threshold, bayes_rule.vanishing_class],
    [excess.rule_risk, excess.lucky_sample],
    [excess.overlap, excess.excess_risk, excess.excess_threshold],
    [costs.cost_threshold, costs.reject, costs.auc],
    [costs.many_classes, costs.expected_loss],
    [naive.naive_spam, naive.naive_twins, naive.naive_excess],
    [learning.parameters, learning.crossover],
    [learning.nearest_neighbour, learning.plug_in_bound],
    [learning.error_bar, learning.cover_hart],
]
KINDS = {kind.__name__.replace("_", "-"): kind for kinds in BY_LESSON for kind in kinds}


def exercise(name: str, seed: int = 0) -> Exercise:
    """A question of the named kind. The same seed always gives the same numbers.

    >>> question = exercise("cost-threshold", seed=3)
    >>> question.check("1/2")
    ✗ ½ is the threshold only when both mistakes cost the same.
    >>> bool(question.check(question.answer))
    True
    """
    key = str(name).strip().lower().replace("_", "-").replace(" ", "-")
    if key not in KINDS:
        guess = "".join(f" Did you mean {near!r}?" for near in difflib.get_close_matches(key, KINDS, n=1))
        raise ValueError(f"There is no exercise called {name!r}.{guess} The kinds are {', '.join(KINDS)}.")
    if not isinstance(seed, Integral):
        raise TypeError(f"The seed must be a whole number, such as seed=1, not {seed!r}.")
    draw = Draw(f"{key} {int(seed)}")
    question = KINDS[key](draw)
    while not question.is_fair:
        question = KINDS[key](draw)
    return Exercise(key, int(seed), question)
