"""Plots made of plain markup, so that they need no script and their labels wrap and select."""

from collections.abc import Mapping

from gramend.report.html import Html, tag


def bar_chart(values: Mapping[str, float], maximum: float | None = None, unit: str = "") -> Html:
    """One labelled bar a value. A full bar stands for `maximum`, by default the largest value."""
    full = maximum or max(values.values(), default=0) or 1
    rows = []
    for label, value in values.items():
        bar = tag("div", class_="bar", style=f"width:{100 * min(value / full, 1):.1f}%")
        figure = f"{round(value, 1):g}{unit}"
        rows += [tag("span", label), tag("div", bar, class_="track"), tag("span", figure)]
    return tag("div", *rows, class_="bars")
