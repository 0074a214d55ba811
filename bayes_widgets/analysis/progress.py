"""A progress bar for notebooks and terminals."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")

PATIENCE = 0.5  # seconds; quicker work shows no bar, and leaves no widget or line behind


def progress(steps: Iterable[Step], total: int, label: str, unit: str = "fit") -> Iterator[Step]:
    """The same `total` steps, with a bar that appears once they take a while and goes when they end."""
    start, bar = monotonic(), None
    try:
        for done, step in enumerate(steps, 1):
            yield step
            if bar is not None:
                bar.update()
            elif done < total and monotonic() - start >= PATIENCE:
                from tqdm.auto import tqdm

                # Its monitor is a thread, and a browser kernel has none.
                threadless = type("Bar", (tqdm,), {"monitor_interval": 0})
                bar = threadless(desc=label, total=total, initial=done, leave=False, miniters=1, unit=unit)
    finally:
        if bar is not None:
            bar.close()
