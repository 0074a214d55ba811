"""An explorer's state over time: its changes, their undoing, and the last picture that could be drawn."""

from __future__ import annotations

from collections import deque
from typing import Any

from ..model.problem import Problem
from ..model.rules import Linear
from ..scenario.parameters import Values, unique_names
from ..scenario.scenario import Scenario
from ..scenario.sources import EditedProblem, with_another_class, without_class
from ..scenario.window import fit_window
from ..scene.marks import Plot
from ..scene.stage import Stage
from .gestures import Gesture, Report, place_in

UNDO_STEPS = 100
# Seconds for each long job: in the first picture, which a saved notebook keeps, and in each that follows.
FIRST_SLICE, SLICE = 0.25, 0.06


class Session:
    def __init__(self, scenario: Scenario) -> None:
        self.origin, self.stage = scenario, Stage(scenario)
        self.scene = self.stage.scene(patience=FIRST_SLICE)
        self.error = ""
        self.history: deque[tuple[Scenario, Values]] = deque(maxlen=UNDO_STEPS)
        self._action: Any = None
        self._gesture: Gesture | None = None

    def draw(self, *, draft: bool, patience: float = 0) -> None:
        """If the user's code fails, the last good scene stays, under the error."""
        try:
            self.scene, self.error = self.stage.scene(draft=draft, patience=patience), ""
        except Exception as error:
            self.complain(error)

    def complain(self, error: Exception) -> None:
        self.error = "\n".join([f"{type(error).__name__}: {error}"[:600], *getattr(error, "__notes__", [])])

    def change(self, changes: Values, action: Any = None) -> None:
        """Changes in a row with the same `action`, such as one drag, are undone together."""
        before = self.stage.scenario, self.stage.values
        self.stage.change(changes)
        if self.stage.values != before[1]:
            if action is None or action != self._action:
                self.history.append(before)
            self._action = action

    def undo(self) -> None:
        if self.history:
            self.stage.scenario, self.stage.values = self.history.pop()
        self._action = self._gesture = None

    def reset(self) -> None:
        self._restart(self.origin)

    def add_class(self) -> None:
        own = self.stage.scenario.source.classifier
        self._recast(with_another_class(self.stage.whole), None if isinstance(own, Linear) else own)

    def remove_class(self, name: str) -> None:
        """The user's own classifier goes too, since it may predict that class."""
        self._recast(without_class(self.stage.whole, unique_names(self.stage.whole.labels).index(name)), None)

    def _recast(self, problem: Problem, own: Any) -> None:
        home = self.stage.home
        self._restart(self.stage.scenario.carried_to(EditedProblem(problem, own), self.stage.values))
        self.stage.home = home

    def _restart(self, scenario: Scenario) -> None:
        self.history.append((self.stage.scenario, self.stage.values))
        self.stage, self._action, self._gesture = Stage(scenario), None, None

    def respond(self, report: Report) -> None:
        """Acts on a report from the page, and draws the result."""
        stage = self.stage
        if report.type == "hello":
            return
        if report.type == "settle":
            if isinstance(self._action, str):  # a control's name; gestures and play have their own ends
                self._action = None
            # The sharp picture comes first, and long work after it.
            self.draw(draft=False, patience=0 if self.scene.draft else SLICE)
            return
        if report.type == "undo":
            self.undo()
        elif report.type == "hover":
            stage.hover = place_in(stage.window(), report.points[0]) if len(report.points) else {}
        else:
            if self._gesture is None or self._gesture.key != report.gesture:
                self._gesture = self._begin(report)
            stage.hover = {}
            self.change(self._gesture.changes(report, stage.scenario, stage.values), report.gesture)
        self._draw_after(report)

    def slide(self, changes: Values, report: Report) -> None:
        self.change(changes, report.gesture)
        self._draw_after(report)

    def _draw_after(self, report: Report) -> None:
        # A slow final picture waits for the page to ask, which it does only if the hand stays still.
        self.draw(draft=not (report.done and self._is_quick()))

    def _is_quick(self) -> bool:
        try:
            return not self.stage.moment(draft=True).rule.is_opaque
        except Exception:  # `draw` will show it
            return True

    def _begin(self, report: Report) -> Gesture:
        plots = [panel for panel in self.scene.panels if isinstance(panel, Plot)]
        handles = {grip.handle.name: grip.handle for plot in plots for grip in plot.handles}
        window = self.stage.window()
        home = self.stage.home or fit_window(self.stage.whole, window.features)
        return Gesture(report.gesture, window, home, handles)
