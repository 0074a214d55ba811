"""An ipywidgets control for each parameter, made when first needed."""

from __future__ import annotations

import contextlib
import html
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import ipywidgets as w

from ..scenario.parameters import Changes, Choice, Number, Parameter, Switch, Values
from .gestures import Report
from .sliders import IS_VERSION_7, make_room, position_of, slider_for, value_at

HELD_SECONDS = 1  # after the last report of a drag, in case its release is lost


class Controls(Mapping[str, Any]):
    """Controls by the name of their value. Each is an ordinary widget, which `ipywidgets.link` accepts."""

    def __init__(self, on_change: Callable[[str, Any], None]) -> None:
        self._on_change = on_change
        self._parameters: dict[str, Parameter] = {}
        self._values: Values = {}
        self._made: dict[str, Any] = {}
        self._snapped: dict[str, tuple[float, float]] = {}  # a slider's rounded position, and its value
        # The positions that each slider was given since the page last spoke.
        self._sent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=8))
        self._held_until: dict[str, float] = {}
        self._showing: set[str] = set()  # the controls that we, not the user, are moving

    def __getitem__(self, name: str) -> Any:
        if name not in self._made:
            control = self._made[name] = _control(self._parameters[name])
            if isinstance(self._parameters[name], Number):
                control.add_class(_marker(name))
            self._show(name)
            control.observe(lambda change: self._moved(name, change["new"]), "value")
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parameters)

    def __contains__(self, name: object) -> bool:
        return name in self._parameters

    def __len__(self) -> int:
        return len(self._parameters)

    def __repr__(self) -> str:
        return f"<Controls for {', '.join(map(repr, self))}>"

    def follow(self, parameters: Mapping[str, Parameter], values: Values) -> None:
        """Shows `values`. A control and its links outlive a change of scenario if its parameter does."""
        earlier, self._values = self._parameters, values
        self._parameters = {n: p for n, p in parameters.items() if p.has_control}
        for name in list(self._made):
            now = self._parameters.get(name)
            if now is None or type(now) is not type(earlier[name]):
                dispose(self._made.pop(name))
            elif now is not earlier[name] or now.needs or not self._agrees(name):
                self._show(name, earlier[name])

    @contextlib.contextmanager
    def sliding(self, report: Report) -> Iterator[Changes]:
        """The change that a slider in the hand asks for. Its own updates lag, and are ignored meanwhile."""
        changes = {
            name: _reading(self._parameters[name], value_at(slider, report.position))
            for name, slider in self._made.items()
            if report.handle == _marker(name) and isinstance(self._parameters[name], Number)
        }
        try:
            yield changes
        finally:
            self._held_until = {} if report.done else dict.fromkeys(changes, time.monotonic() + HELD_SECONDS)

    def _agrees(self, name: str) -> bool:
        position, value = self._made[name].value, self._values[name]
        return bool(
            _reading(self._parameters[name], position) == value
            or self._snapped.get(name) == (position, value)
        )

    def _show(self, name: str, earlier: Parameter | None = None) -> None:
        control, parameter, value = self._made[name], self._parameters[name], self._values[name]
        self._showing.add(name)
        try:
            if isinstance(parameter, Number):
                make_room(control, parameter, value)  # in a message of its own, before the value
                self._sent[name].append(position_of(control, value))
            with control.hold_sync():
                control.description = as_description(parameter.label)
                if parameter.needs:
                    control.disabled = not self._values[parameter.needs]
                if isinstance(parameter, Choice) and parameter is not earlier:
                    control.options = [(caption, option) for option, caption in parameter.options.items()]
                control.value = (
                    value if value or not isinstance(control, w.FloatLogSlider) else 10**control.min
                )
        finally:
            self._showing.discard(name)

    def _moved(self, name: str, position: Any) -> None:
        if name not in self._parameters or name in self._showing:
            return
        control, parameter, value = self._made[name], self._parameters[name], self._values[name]
        # A slider in the page rounds whatever it is given to its nearest step, and reports that as a move.
        if isinstance(parameter, Number) and "value" in control._property_lock:
            at, sent = position_of(control, position), self._sent.pop(name, ())
            if time.monotonic() < self._held_until.get(name, 0):
                return
            rounding = 0.501 * (control.step or 1e-6)
            if abs(at - position_of(control, value)) < rounding:
                self._snapped[name] = position, value
                return
            if any(0 < abs(at - earlier) < rounding for earlier in sent):
                self._show(name)  # the rounding of a value that Python has since replaced
                return
        self._on_change(name, _reading(parameter, position))

    def close(self) -> None:
        while self._made:
            dispose(self._made.popitem()[1])


def _marker(name: str) -> str:
    """The CSS class by which the page names a slider in its reports."""
    return f"bayes-slider-{name.encode(errors='replace').hex()}"


def _reading(parameter: Parameter, shown: Any) -> Any:
    """The value that a control's position stands for."""
    if not isinstance(parameter, Number):
        return shown
    value = min(max(shown, parameter.limits[0]), parameter.limits[1])
    return round(value) if parameter.whole else value


def _control(parameter: Parameter) -> Any:
    if isinstance(parameter, Number):
        return slider_for(parameter)
    return w.Checkbox(indent=False) if isinstance(parameter, Switch) else w.Dropdown()


def as_description(text: str) -> str:
    """Text that stays text: ipywidgets typesets any TeX in a description, and version 7 reads HTML too."""
    # Not TeX's own escapes, which would show wherever nothing typesets.
    text = text.replace("\\", "\\\N{WORD JOINER}")
    text = text.replace("$", "\N{FULLWIDTH DOLLAR SIGN}") if text.count("$") > 1 else text
    return html.escape(text) if IS_VERSION_7 else text


def dispose(widget: Any) -> None:
    """Closes a widget with its layout and style, which are widgets too and would stay registered."""
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if part is not None:
            part.close()
