"""The explorer's picture, without the explorer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..scenario.arguments import as_scenario
from ..scene.stage import Stage
from .figure import paint

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(
    p: Any = None,
    h: Any = None,
    *,
    panels: Sequence[str] | None = None,
    values: Mapping[str, Any] | None = None,
    **ranges: Any,
) -> Figure:
    """What `explore(p, h)` shows, as a matplotlib figure. `values` are those of an explorer.

    >>> figure = plot("threshold", values={"rule.threshold": 0.5})
    """
    stage = Stage(as_scenario(p, h, panels, None, ranges))
    stage.change(values or {})
    return paint(stage.scene())
