"""The pictures of results, which have no scenario behind them."""

from __future__ import annotations

from .marks import Scene


def scene_of_result(result: object) -> Scene | None:
    """None for anything else. A result's module is imported only by whoever has made one."""
    if type(result).__name__ == "LearningCurve":
        from .learning_curves import curve_scene

        return curve_scene(result)  # type: ignore[arg-type]
    if type(result).__name__ == "Audit":
        from .verdict import verdict

        return verdict(result)  # type: ignore[arg-type]
    return None
