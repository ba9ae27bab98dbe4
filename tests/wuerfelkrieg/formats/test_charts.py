import re

from wuerfelkrieg.formats.charts import MOST_POINTS, line_chart


def points(values):
    return re.search('points="([^"]*)"', line_chart({"Gold": values}, caption="Gold"))[1].split()


def test_the_scale_runs_from_the_lowest_value_to_the_highest():
    assert points([500, 510, 490]) == ["0,100", "300,0", "600,200"]
    assert points([-100, 0, 100]) == ["0,200", "300,100", "600,0"]


def test_the_line_at_zero_is_drawn_only_within_the_scale():
    charts = [line_chart({"Gold": [low, 10]}, caption="Gold") for low in (-5, 0, 5)]
    assert ["chart-zero" in chart for chart in charts] == [True, True, False]


def test_a_single_value_is_a_level_line():
    assert points([500]) == ["0,100", "600,100"]


def test_a_long_series_is_thinned_and_keeps_both_ends():
    drawn = points(range(5000))
    assert (len(drawn), drawn[0], drawn[-1]) == (MOST_POINTS, "0,200", "600,0")


def test_a_name_stays_text():
    assert "<i>" not in line_chart({"<i>": [1]}, caption="<i>")


def test_a_thinned_series_keeps_its_peak():
    assert "0,0" in points([0, 1000, *[0] * 5000])
