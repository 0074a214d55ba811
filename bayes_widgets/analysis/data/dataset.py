"""A user's table or arrays as coded points and classes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from os import PathLike
from typing import Any

import narwhals as nw
import numpy as np

from ...model.arrays import Flags, Indices, Points, brief, listing
from .columns import Column, as_feature, as_target, read_column

MOST_FEATURES = 500


@dataclass(frozen=True, repr=False)
class Dataset:
    """The complete rows of a table. Text is coded by its place in `categories`; numbers stay as they are."""

    points: Points
    classes: Indices
    labels: tuple[Hashable, ...]
    features: tuple[str, ...]
    categories: tuple[tuple[Any, ...] | None, ...]  # None for a measurement
    source: Any  # the feature columns as the user gave them, with every row
    rows: Indices  # where each point is in `source`
    missing: int  # rows left out for a missing value
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.points)

    @property
    def counts(self) -> Indices:
        return np.bincount(self.classes, minlength=len(self.labels))

    def take(self, rows: Any) -> Dataset:
        return replace(self, points=self.points[rows], classes=self.classes[rows], rows=self.rows[rows])

    def as_given(self) -> Any:
        """A copy of these rows with the user's own column types, which is what their model expects."""
        chosen = self.source[self.rows]
        return chosen if isinstance(chosen, np.ndarray) else chosen.to_native()

    def _places(self, rng: np.random.Generator) -> Indices:
        """The rows by class, shuffled within each."""
        return np.lexsort((rng.random(len(self)), self.classes))

    def folds(self, count: int, rng: np.random.Generator) -> Indices:
        """A fold for each row, with every class spread evenly."""
        return np.argsort(self._places(rng)) % count

    def subsample(self, most: int, fewest: int, rng: np.random.Generator) -> Dataset:
        """About `most` random rows with the classes in proportion, and at least `fewest` of each."""
        if len(self) <= most:
            return self
        shares = np.maximum(np.rint(self.counts * most / len(self)).astype(int), fewest)
        by_class = np.split(self._places(rng), np.cumsum(self.counts)[:-1])
        return self.take(
            np.sort(np.concatenate([rows[:n] for rows, n in zip(by_class, shares, strict=True)]))
        )

    def without_copies(self, fewest: int) -> Dataset:
        """Each row once, unless chance explains its repeats: a copy in another fold is a leak."""
        codes = np.array([np.unique(x, return_inverse=True)[1] for x in (*self.points.T, self.classes)])
        _, first, group, copies = np.unique(
            np.ascontiguousarray(codes.T).view(f"V{codes.itemsize * len(codes)}").ravel(), True, True, True
        )
        log_chance = np.log([np.bincount(own)[own] / len(self) for own in codes[:-1]]).sum(axis=0)
        # A row that recurs very often, such as all zeros, is a real feature of the data.
        is_natural = (log_chance > np.log(0.1 / len(self))) | (copies[group] > max(10, len(self) / 100))
        is_kept = is_natural | (first[group] == np.arange(len(self)))
        # Correlated features coincide more often than independent ones, and a few copies change nothing.
        expected = np.exp(log_chance[~is_natural]).sum() * len(self) / 2
        if (~is_kept).sum() <= 4 * expected + len(self) / 100:
            return self
        is_scarce = (
            np.bincount(self.classes[is_kept]) < fewest
        )  # such a class needs every row to fill the folds
        return self.take(np.flatnonzero(is_kept | is_scarce[self.classes]))


def read_dataset(data: Any, target: Any, features: Any, fewest: int) -> Dataset:
    """`target` is a column's name or the labels themselves. Each class needs `fewest` complete rows."""
    if target is None and isinstance(data, tuple) and len(data) == 2:
        data, target = data
    table = _as_table(data)
    is_array = isinstance(table, np.ndarray)
    names = [f"x{j + 1}" for j in range(table.shape[1])] if is_array else list(table.columns)

    def read(name: Any) -> Column:
        return read_column(str(name), table[:, names.index(name)] if is_array else table.get_column(name))

    if target is None or isinstance(target, str | Integral):
        _require_target(target, names, is_array)
        outcome, own_name = read(target), target
    else:
        outcome = _read_labels(target, len(table))
        own_name = getattr(
            target, "name", None
        )  # audit(model, frame, frame["y"]) must not read y as a feature
        own_name = own_name if own_name in names and _is_same(read(own_name), outcome) else None
    chosen = _chosen(features, names, own_name)
    columns = {name: read(name) for name in chosen}
    notes = []
    if features is None and (
        empty := [name for name in chosen if len(table) and columns[name].missing.all()]
    ):
        notes.append(f"Empty columns were ignored: {listing(empty)}.")
        chosen = [name for name in chosen if name not in empty]
    if not chosen:
        raise ValueError(f"The table has no features beside the target {outcome.name!r}. Give at least one.")

    used = [outcome, *(columns[name] for name in chosen)]
    gaps = np.array([column.missing for column in used])
    is_empty: Flags = np.asarray(gaps.all(axis=0))
    for name in names:
        if name not in columns and is_empty.any():
            is_empty &= read(name).missing
    rows = np.flatnonzero(~gaps.any(axis=0))
    missing = len(table) - len(rows) - int(is_empty.sum())
    per_column = (gaps & ~is_empty).sum(axis=1)
    worst = ", ".join(
        f"{per_column[j]:,} in {used[j].name!r}"
        for j in np.argsort(-per_column, stable=True)[:5]
        if per_column[j]
    )
    left_out = f"{counted(missing, 'row')} with missing values left out ({worst})." if missing else ""
    if not len(rows):
        raise ValueError(
            f"The table has no complete rows. {left_out or 'It is empty.'} Give rows with values."
        )

    checked = [as_feature(column, rows, is_array or features is not None) for column in used[1:]]
    try:
        outcome = as_target(outcome.take(rows), fewest)
    except ValueError as error:
        raise ValueError(f"{error} {left_out}".strip()) from None
    notes += [
        f"{listing(x.missing_marks)} in {x.name!r} was kept as a category."
        for x in checked
        if x.missing_marks
    ]
    for name, column in columns.items():
        if not is_array and column.levels is None and table.schema[name] == nw.String:
            table = table.with_columns(nw.new_series(name, column.values, backend=table.implementation))
    places = [names.index(name) for name in chosen]
    return Dataset(
        points=np.column_stack([column.values for column in checked]),
        classes=outcome.values.astype(np.intp),
        labels=outcome.levels or (),
        features=tuple(column.name for column in checked),
        categories=tuple(column.levels for column in checked),
        source=table if places == list(range(len(names))) else table[:, places],
        rows=rows,
        missing=missing,
        notes=(*[left_out] * bool(missing), *notes),
    )


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _as_table(data: Any) -> Any:
    """A narwhals frame or an (n, d) array."""
    if isinstance(data, str | PathLike):
        raise TypeError(f"`data` is the path {brief(data)}. Read it first, with `pandas.read_csv` or polars.")
    try:
        table = nw.from_native(data, pass_through=True, allow_series=True)
    except nw.exceptions.DuplicateError:
        twice = {name for name in data.columns if list(data.columns).count(name) > 1}
        raise ValueError(
            f"The table has several columns named {listing(twice)}. Rename or drop one."
        ) from None
    if isinstance(table, nw.LazyFrame):
        return table.collect()
    if isinstance(table, nw.DataFrame | nw.Series):
        return table if isinstance(table, nw.DataFrame) else table.to_frame()
    array = np.array(data, dtype=object) if isinstance(data, list | tuple) else np.asarray(data)
    if array.ndim not in (1, 2):
        raise TypeError(
            "`data` must be a pandas or polars table, or a dense array of shape (n, d), "
            f"but it is {brief(data)}."
        )
    return array[:, None] if array.ndim == 1 else array


def _require_target(target: Any, names: Sequence[Any], is_array: bool) -> None:
    if is_array:
        raise ValueError("An array has no named columns. Give the labels after it, as in `X, y`.")
    if target in names:
        return
    cause = (
        "Name the column of classes with `target=`" if target is None else f"There is no column {target!r}"
    )
    hint = ""
    if alike := [name for name in names if str(name).strip().casefold() == str(target).strip().casefold()]:
        hint = f" Did you mean {alike[0]!r}?"
    elif len(names) == 1 and (marks := [mark for mark in ";\t|, " if mark in str(names[0])]):
        hint = f" If the separator is {marks[0]!r}, read with `sep=` (pandas) or `separator=` (polars)."
    raise ValueError(f"{cause}. The table's columns are {listing(names, 40)}.{hint}")


def _read_labels(target: Any, count: int) -> Column:
    table = _as_table(target)
    if table.shape != (count, 1):
        raise ValueError(
            f"`target` has shape {np.shape(target)} but the data have {counted(count, 'row')}. "
            "Give one label "
            "per row, or the name of one column."
        )
    if isinstance(table, np.ndarray):
        return read_column("y", table[:, 0])
    return read_column(str(table.columns[0] or "y"), table[:, 0])


def _is_same(one: Column, other: Column) -> bool:
    return np.array_equal(one.values, other.values, equal_nan=True)


def _chosen(features: Any, names: Sequence[Any], target: Any) -> list[Any]:
    if features is None:
        chosen = [name for name in names if name != target]
    else:
        chosen = [
            names[int(each)]
            if each not in names and isinstance(each, Integral) and each in range(len(names))
            else each
            for each in ([features] if isinstance(features, str | Integral) else features)
        ]
        if unknown := [each for each in chosen if each not in names]:
            raise ValueError(
                f"There is no column {listing(unknown)}. The table's columns are {listing(names, 40)}."
            )
        if target in chosen or len(set(chosen)) < len(chosen):
            raise ValueError(f"`features` is {listing(chosen)}. Name each once, and leave out the target.")
    if len(chosen) > MOST_FEATURES:
        raise ValueError(
            f"The table has {len(chosen):,} features and the limit is {MOST_FEATURES}. "
            "Choose some with `features=`."
        )
    return chosen
