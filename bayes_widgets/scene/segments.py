"""Seven binary features as a seven-segment display, whose segments set the probe."""

from __future__ import annotations

import numpy as np

from ..scenario.window import Handle
from .axes import Axis
from .marks import Grip, Mark, Panel, Path, Plot, Table
from .moment import Moment

# The centre of each segment: top, upper left, upper right, middle, lower left, lower right, bottom.
CENTRES = [(0, 2), (-1, 1), (1, 1), (0, 0), (-1, -1), (1, -1), (0, -2)]
OUTLINE = np.array([[-0.94, -0.72, 0.72, 0.94, 0.72, -0.72], [0, 0.22, 0.22, 0, -0.22, -0.22]])


def display(moment: Moment) -> list[Panel]:
    whole = moment.whole
    if whole.dimension != len(CENTRES) or not all(whole.discrete) or any(whole.levels):
        return [Table("segments", "Display", [], [], note="It needs seven features that are 0 or 1.")]
    marks: list[Mark] = []
    grips = []
    for feature, lit, (x, y) in zip(whole.features, moment.probe > 0.5, CENTRES, strict=True):
        dx, dy = OUTLINE[::-1] if x else OUTLINE
        marks.append(Path(x + dx, y + dy, "class3" if lit else "wash", width=0, fill=1))
        flipped = {f"probe.{feature}": int(not lit)}
        label = f"{feature} segment, {'on' if lit else 'off'}"
        handle = Handle(f"segment.{feature}", label, "switch", {}, lambda _, to=flipped: to)  # type: ignore[misc]
        grips.append(Grip(handle, x, y, "muted", "ring"))
    across, up = Axis(-3.3, 3.3, names=[]), Axis(-2.6, 2.6, names=[])
    return [
        Plot("segments", "What the display shows: click a segment's ring", across, up, marks, handles=grips)
    ]
