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
    """Draw evenly spaced values, a line for each name, on a scale from lowest to highest."""
    drawn = {name: values for name, values in series.items() if values}
    low = min(map(min, drawn.values()), default=0)
    high = max(map(max, drawn.values()), default=0)

    def height(value: int) -> int:
        return HEIGHT - HEIGHT * (value - low) // (high - low) if high > low else HEIGHT // 2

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
            "zero": height(0) if low <= 0 <= high else None,
            "high": show_value(high),
            "low": show_value(low),
            "first_label": first_label,
            "last_label": last_label if last_label != first_label else "",
        },
    )


def _spread(values: Sequence[int]) -> list[tuple[int, int]]:
    """Give each value its x. A long series is thinned, but keeps its ends, peak and trough."""
    if (last := len(values) - 1) == 0:
        return [(0, values[0]), (WIDTH, values[0])]
    kept = {last * step // (MOST_POINTS - 1) for step in range(MOST_POINTS)}
    kept |= {values.index(max(values)), values.index(min(values))}
    return [(WIDTH * position // last, values[position]) for position in sorted(kept)]
