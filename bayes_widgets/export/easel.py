"""Paints one scene after another as `render.figure` would, but only the parts that move."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from ..render.figure import paint, paint_marks, paint_readout
from ..scene.marks import Field, Plot, Readout, Scene, Term
from ..scene.theme import LIGHT

DPI = 100


class Easel:
    """Titles, legends and axes take most of a figure's time, so their pixels are kept while they hold."""

    def __init__(self) -> None:
        self._backdrop: Scene | None = None
        self._canvas: Any = None
        self._words: dict[Any, Any] = {}

    def picture(self, scene: Scene) -> Image.Image:
        if (backdrop := _emptied(scene)) != self._backdrop:
            self._prepare(backdrop)
        self._pixels[:] = self._blank
        figure = self._canvas.figure
        plots = [panel for panel in scene.panels if isinstance(panel, Plot)]
        for plot, axes in zip(plots, [axes for axes in figure.axes if axes.get_gid()], strict=True):
            marks = list(plot.marks)
            if marks and isinstance(ground := marks[0], Field):
                self._stretch(ground, axes)
                del marks[0]
            with self._stamping(axes):
                paint_marks(axes, replace(plot, marks=marks))
            for spine in axes.spines.values():
                axes.draw_artist(spine)
        with self._stamping(figure):
            paint_readout(figure, scene)
        return Image.fromarray(self._pixels).convert("RGB")

    def _prepare(self, backdrop: Scene) -> None:
        self._backdrop, self._canvas, self._words = backdrop, FigureCanvasAgg(paint(backdrop)), {}
        self._canvas.figure.set_dpi(DPI)
        self._canvas.draw()
        self._pixels = np.asarray(self._canvas.buffer_rgba())  # a view: writing to it paints the canvas
        self._blank = self._pixels.copy()

    @contextlib.contextmanager
    def _stamping(self, parent: Axes | Figure) -> Iterator[None]:
        """Whatever is added to `parent` is drawn, and then taken away."""
        before = set(parent.get_children())
        yield
        added = [artist for artist in parent.get_children() if artist not in before]
        for artist in sorted(added, key=lambda artist: artist.zorder):
            if isinstance(artist, Text) and isinstance(parent, Figure):
                self._write(artist)
            else:
                parent.draw_artist(artist)
            artist.remove()

    def _write(self, text: Text) -> None:
        """Words on bare paper are set once, and copied from then on."""
        key = text.get_text(), text.get_position(), text.get_color()
        if key in self._words:
            self._canvas.restore_region(self._words[key])
        elif text.get_text():
            self._canvas.figure.draw_artist(text)
            self._words[key] = self._canvas.copy_from_bbox(text.get_window_extent().padded(2))

    def _stretch(self, field: Field, axes: Axes) -> None:
        """A field on bare paper. Pillow does in bytes what matplotlib does far more slowly in floats."""
        left, bottom, right, top = map(round, axes.bbox.extents)
        colours = Image.fromarray(field.index.astype(np.uint8))
        colours.putpalette(bytes.fromhex("".join(LIGHT[colour][1:] for colour in field.colours)))
        image = Image.new("RGB", colours.size, LIGHT["paper"])
        image.paste(colours, mask=Image.fromarray((255 * field.opacity + 0.5).astype(np.uint8)))
        image = image.resize((right - left, top - bottom), Image.Resampling.BILINEAR)
        self._pixels[::-1][bottom:top, left:right] = np.asarray(image.convert("RGBA"))


def _emptied(scene: Scene) -> Scene:
    """The scene with no marks and no readout, but with room for the readout's notes."""
    notes = [re.sub(r"\S", "\N{NO-BREAK SPACE}", note) for note in scene.readout.notes]
    panels = [replace(p, marks=(), handles=(), note="") if isinstance(p, Plot) else p for p in scene.panels]
    return replace(scene, readout=Readout([Term("", "", "", "ink")], "", notes), panels=panels)
