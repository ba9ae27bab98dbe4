"""Line charts as inline SVG, styled by wuerfelkrieg/charts.css."""

from collections.abc import Callable, Mapping, Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from wuerfelkrieg.formats.numbers import grouped

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 200


def line_chart(
    series: Mapping[str, Sequence[int]],
    *,
    caption: str,
    first_label: str = "",
    last_label: str = "",
    show_value: Callable[[int], str] = grouped,
) -> SafeString:
    """Evenly spaced values, a line for each name. The scale always includes zero."""
    drawn = {name: values for name, values in series.items() if values}
    low = min([0, *map(min, drawn.values())])
    high = max([0, *map(max, drawn.values())])

    def height(value: int) -> int:
        return HEIGHT - HEIGHT * (value - low) // (high - low or 1)

    lines = [
        {
            "name": name,
            "last": show_value(values[-1]),
            "points": " ".join(f"{x},{height(value)}" for x, value in _spread(values)),
        }
        for name, values in drawn.items()
    ]
    return render_to_string(
        "wuerfelkrieg/chart.html",
        {
            "caption": caption,
            "lines": lines,
            "width": WIDTH,
            "height": HEIGHT,
            "zero": height(0),
            "high": show_value(high),
            "low": show_value(low),
            "first_label": first_label,
            "last_label": last_label if last_label != first_label else "",
        },
    )


def _spread(values: Sequence[int]) -> list[tuple[int, int]]:
    """A long series is thinned, but keeps its ends, its peak and its trough."""
    if (last := len(values) - 1) == 0:
        return [(0, values[0]), (WIDTH, values[0])]
    kept = {last * step // (MOST_POINTS - 1) for step in range(MOST_POINTS)}
    kept |= {values.index(max(values)), values.index(min(values))}
    return [(WIDTH * position // last, values[position]) for position in sorted(kept)]
