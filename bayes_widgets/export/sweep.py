"""The scenes along some sliders, on axes and colour scales that serve them all."""

from __future__ import annotations

import contextlib
import copy
import itertools
import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from ..analysis.progress import progress
from ..render.frame import encode
from ..scene.marks import Scene
from ..scene.memory import Memory
from ..scene.moment import Moment
from ..scene.panels import PANELS
from ..scene.stage import Stage
from .sliders import Slider

Frame = TypeVar("Frame")
Position = tuple[int, ...]  # a stop of each slider
WIDEST_VIEW = 6  # times the narrowest frame's own; past it a shared view would hide that frame's classes


@dataclass(frozen=True, eq=False)
class _SteadyMoment(Moment):
    """Its scales grow if they must, and never shrink."""

    def hold(self, name: Hashable, needed: float, slack: float = 8) -> float:
        held = self.memory.scales.get(name, 0)
        if held and not held < needed < np.inf:
            return held
        self.memory.scales.pop(name, None)
        return super().hold(name, needed)


class _StageCopy(Stage):
    """A copy of a stage, with all that it has worked out. Nothing done to it reaches the original."""

    is_steady = False

    def __init__(self, stage: Stage) -> None:
        vars(self).update(vars(stage), memory=Memory(), hover={})
        vars(self.memory).update({name: copy.copy(kept) for name, kept in vars(stage.memory).items()})

    def moment(self, *, draft: bool = False) -> Moment:
        moment = super().moment(draft=draft)
        return _SteadyMoment(**vars(moment)) if self.is_steady else moment


class Sweep:
    """Every combination of the sliders' stops, with all other values as they are on the stage."""

    def __init__(self, stage: Stage, sliders: Sequence[Slider]) -> None:
        self.sliders, self.scenario, self.values = sliders, stage.scenario, stage.values
        self.positions = list(itertools.product(*(range(len(slider.stops)) for slider in sliders)))
        self.start = tuple(slider.nearest(stage.values) for slider in sliders)
        self._stage = _StageCopy(stage)
        self._landmarks = self.landmarks(7 if len(sliders) == 1 else 3)
        self._kept: dict[Position, Any] = {}  # the work done at landmarks, which may hold a slow fit
        if sliders:
            self._steady()

    def landmarks(self, count: int) -> list[Position]:
        """Up to `count` stops of each slider, spread from end to end."""
        spreads = (np.linspace(0, len(slider.stops) - 1, count).round() for slider in self.sliders)
        return list(itertools.product(*(sorted(set(map(int, spread))) for spread in spreads)))

    def scene(self, position: Position) -> Scene:
        with self._at(position) as stage:
            return stage.scene()

    def film(self, shoot: Callable[[Position, Scene], Frame]) -> list[Frame]:
        """A frame for each position, in order. Scenes are large, so none is kept."""
        frames = []
        # A slider is idle until moving it alone changes the first picture.
        idle = {i for i, slider in enumerate(self.sliders) if len(slider.stops) > 1}
        for position in progress(self.positions, len(self.positions), "Exporting", unit="frame"):
            scene, moved = self.scene(position), {i for i, stop in enumerate(position) if stop}
            if not moved:
                first = encode(scene)
            elif len(moved) == 1 and moved <= idle and encode(scene) != first:
                idle -= moved
            frames.append(shoot(position, scene))
        for i in idle:
            warnings.warn(
                f"Moving {self.sliders[i].parameter.name!r} changes nothing in the first picture. If it "
                "belongs to a classifier, panel or option that is off, turn that on and export again.",
                stacklevel=5,  # the user's call
            )
        return frames

    def _steady(self) -> None:
        """Looks ahead, so that the axes and colours mean the same in every frame."""
        landmarks, windows = self._landmarks, []
        for position in progress(landmarks, len(landmarks), "Framing", unit="frame"):
            with self._at(position) as stage:
                windows.append(stage.window(draft=False))
        if len({window.features for window in windows}) > 1:
            return
        low = np.min([window.low for window in windows], axis=0)
        span = np.max([window.low + window.span for window in windows], axis=0) - low
        if any((span > WIDEST_VIEW * window.span).any() for window in windows):
            return
        if not self.values["view.window"]:
            shared = windows[0] if len(set(windows)) == 1 else windows[0].moved_to(low, span)
            self.values = {**self.values, "view.window": shared.limits}
        if any(slider.parameter.name.startswith("view.") for slider in self.sliders):
            return  # these change what a scale measures
        self._stage.is_steady = True
        for position in progress(landmarks, len(landmarks), "Scaling", unit="frame"):
            with self._at(position) as stage:
                moment = stage.moment(draft=True)
                for name in stage.values["view.panels"]:
                    PANELS[name].draw(moment)

    @contextlib.contextmanager
    def _at(self, position: Position) -> Iterator[Stage]:
        """Each position is reached from the same values, so that none depends on the one before."""
        changes = {s.parameter.name: s.stops[i] for s, i in zip(self.sliders, position, strict=True)}
        stage = self._stage
        stage.scenario, stage.values = self.scenario, self.values
        results, stage.home = self._kept.get(position, ({}, stage.home))
        stage.memory.results.update(results)
        try:
            stage.change(changes)
            yield stage
            if position in self._landmarks:
                self._kept[position] = dict(stage.memory.results), stage.home
        except Exception as error:
            if changes:
                error.add_note(
                    f"Nothing was exported: this happened at {changes}. To leave that out, give ranges, "
                    f"as in sweep={{{next(iter(changes))!r}: (low, high)}}."
                )
            raise
