"""An audit in plain words, as text and as HTML."""

from __future__ import annotations

import base64
import textwrap
from collections import Counter
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ...model.arrays import brief
from .dataset import counted
from .ranges import Range

if TYPE_CHECKING:
    from .report import Audit

CLOSE = 0.03  # an excess that is certainly below this is called small
WIDE = 0.06  # a range wider than this is explained
NO_TRUTH = (
    "The data contradict every fitted truth. So none can say where it loses, and the lower end "
    "assumes only that the best rule tried is as good as a nearest-neighbour rule with endless data."
)
# A stored picture cannot be painted again when the theme changes, so the page turns its lightness over
# and keeps its hues. Brightness lifts the dim colours, and contrast ends white at JupyterLab's #111.
DARK_THEME = (
    '<style>[data-jp-theme-light="false"] img.bayes-verdict '
    "{ filter: invert(1) hue-rotate(180deg) brightness(1.3) contrast(0.867) }</style>"
)


def percentages(limits: Range) -> str:
    return f"{limits[0]:.1%} to {limits[1]:.1%}"


def headline(audit: Audit) -> str:
    model, (low, high) = audit.model_name, audit.excess_range
    at_most = f"{high * 100:.1f} points"
    if low >= 0.0005:
        return f"{model} can be beaten: it is {low * 100:.1f} to {at_most} from the best possible."
    if high <= CLOSE:
        return f"{model} is close to the best possible: within {at_most} of it."
    return f"{model} was not clearly beaten. It may be the best possible, or up to {at_most} from it."


def findings(audit: Audit) -> list[str]:
    risk = audit.model_risk
    rival, least = min(audit.achieved.items(), key=lambda item: item[1])
    rows = f"{audit.rows_used:,} {'rows' if risk.method == 'count' else 'held-out rows'}"
    return [
        f"It errs on {risk.value:.1%} of {rows} (99% range: {percentages(audit.model_risk_range)}).",
        f"The best possible rule on these features errs on {percentages(audit.bayes_risk_range)}.",
        f"The best other rule tried, {rival}, errs on {least:.1%}.",
        _where_it_loses(audit),
        *_why_wide(audit),
    ]


def _where_it_loses(audit: Audit) -> str:
    if not audit.truths:
        return NO_TRUTH
    losing = audit.losing
    if not losing.any():
        return "At no row do the kept truths agree that it clearly loses."
    better = np.sum(audit.held_out, axis=0).argmax(axis=0)
    pairs = Counter(zip(audit.predicted[losing], better[losing], strict=True))
    said, right = (brief(audit.data.labels[k]) for k in pairs.most_common(1)[0][0])
    return (
        f"All kept truths agree that it loses at {counted(int(losing.sum()), 'row')}, "
        f"{'most often by' if len(pairs) > 1 else 'by'} saying {said} where {right} is likelier."
    )


def _why_wide(audit: Audit) -> list[str]:
    steps, (low, high) = audit.reckoning, audit.bayes_risk_range
    width = high - low
    if width <= WIDE and (low > 0 or high <= CLOSE):
        return []
    reasons = []
    if steps.unexplored > 0.15 * steps.start:
        reasons.append(f"there are many features ({len(audit.data.features)}) for so few rows")
    if steps.ceiling - steps.achieved + steps.noise > 0.3 * width:
        reasons.append(f"{audit.rows_used:,} rows are too few to measure an error rate closely")
    if steps.unlearnt > 0.15 * width:
        reasons.append("the fits still improve with more rows")
    if audit.truths and steps.achieved - steps.start > 0.15 * width:
        reasons.append("the fitted truths promise less error than any rule achieved")
    state = "is wide" if width > WIDE else "reaches zero"
    return [f"The range {state} because {'; '.join(reasons)}."] if reasons else []


def _truth_lines(audit: Audit) -> list[str]:
    return [
        f"{name}: Bayes risk of the fitted model {each.bayes_risk.value:.1%}; {each.standing}"
        for name, each in audit.candidates.items()
    ]


def as_text(audit: Audit) -> str:
    sentences = (textwrap.fill(text, 100) for text in (audit.headline, *audit.findings, *audit.notes))
    return "\n".join([*sentences, "Fitted truths:", *(f"  {line}" for line in _truth_lines(audit))])


def as_html(audit: Audit) -> str:
    picture = base64.b64encode(audit.plot()._repr_png_()).decode()
    found, notes, truths = (
        "<br>".join(map(escape, lines)) for lines in (audit.findings, audit.notes, _truth_lines(audit))
    )
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{DARK_THEME}<p><b>{escape(audit.headline)}</b></p>'
        f'<p>{found}</p><p style="opacity: 0.8">{notes}</p>'
        f'<img class="bayes-verdict" src="data:image/png;base64,{picture}" style="max-width: 100%" '
        'alt="The risk of each rule beside the range of the Bayes risk, and the rows of the table">'
        f"<details><summary>Fitted truths</summary>{truths}</details>"
        '<p style="opacity: 0.8"><code>.explore()</code> shows each fitted truth and feature.</p></div>'
    )
