"""The ipywidgets slider for a number, and the way between its positions and values."""

from __future__ import annotations

import math
from typing import Any

import ipywidgets as w

from ..scenario.parameters import Number

SLIDER_STEPS = 400  # roughly
IS_VERSION_7 = w.__version__.startswith("7.")


def position_of(slider: Any, value: float) -> float:
    """Where a value lies on a slider's scale. A logarithmic one shows 0 at its low end."""
    if not isinstance(slider, w.FloatLogSlider):
        return value
    return math.log10(value) if value > 0 else float(slider.min)


def value_at(slider: Any, position: float) -> float:
    """The value at a position on a slider's scale, which is held within its ends."""
    position = min(max(position, slider.min), slider.max)
    return float(10**position if isinstance(slider, w.FloatLogSlider) else position)


def slider_for(parameter: Number) -> Any:
    # The page rounds any value to a step before it writes it, so a step is no coarser than the last digit.
    low, high = parameter.low, parameter.high
    if parameter.logarithmic:
        ends = {"min": math.log10(low), "max": math.log10(high)}
        digits = ".0f" if parameter.whole else ".3g"
        return w.FloatLogSlider(low, step=0.005 if IS_VERSION_7 else None, readout_format=digits, **ends)
    if parameter.whole:
        return w.IntSlider(int(low), min=int(low), max=int(high), step=int(parameter.step or 1))
    step = parameter.step or 10.0 ** round(math.log10((high - low) / SLIDER_STEPS or 1))
    if not parameter.step:  # stops at round numbers, within the range
        low, high = math.ceil(low / step) * step, max(math.floor(high / step), math.ceil(low / step)) * step
    slider = w.FloatSlider(low, min=low, max=high)
    _set_step(slider, step)
    return slider


def _set_step(slider: Any, step: float) -> None:
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    slider.step, slider.readout_format = step, f".{decimals}f" if decimals < 7 else ".3g"


def make_room(slider: Any, parameter: Number, value: float) -> None:
    """Widens and refines a slider until the page would neither clamp `value` nor write 0.002 as 0.00."""
    at = position_of(slider, value)
    slider.min, slider.max = min(slider.min, at), max(slider.max, at)
    gap = min(abs(value - limit) for limit in parameter.limits)
    if isinstance(slider, w.FloatSlider) and gap and abs(math.remainder(value, slider.step)) > 0.02 * gap:
        finer = 10.0 ** (math.floor(math.log10(gap)) - 1)
        _set_step(slider, min(slider.step, max(finer, 1e-9 * (slider.max - slider.min))))
