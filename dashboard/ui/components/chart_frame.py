"""What stands round every chart: the app's style, words for a screen reader, clicks, and a way to save it."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go
import plotly.io
import streamlit as st
from plotly.io.json import to_json_plotly

from safecity.exports.figure_style import ON_PAPER, Spec
from safecity.messages import msg
from safecity.phrases import in_a_row, sentences
from ui import events, state
from ui.components import outputs, text
from ui.components.chart_language import label, locale_config, runs_backwards
from ui.components.custom import component
from ui.translation import say

_LEGEND = {"orientation": "h", "yanchor": "bottom", "y": 1, "title": {}, "traceorder": "normal"}
_SAVED_WIDTH = 800
_SAVE_BUTTONS = (
    '<div><button aria-expanded="false"></button><span hidden><input dir="auto">'
    '<button value="svg">SVG</button><button value="png">PNG</button><button value="csv"></button></span></div>'
    "<p hidden></p>"
)


class _Ready(go.Figure):
    """A figure that is already JSON. Given a plain dictionary, Streamlit would have Plotly check and copy all of it."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def to_dict(self) -> Spec:
        """Give the JSON, which is all that Streamlit asks of a figure."""
        return self._spec


@cache
def _theme() -> Spec:
    theme: Spec = plotly.io.templates["streamlit"].to_plotly_json()
    return theme


def show(
    figure: Spec,
    height: int,
    title: str,
    numbers: pd.DataFrame,
    *,
    finding: str = "",
    key: str | None = None,
    on_pick: Callable[[Any], str | None] | None = None,
    on_lasso: Callable[[tuple[Any, ...]], str | None] | None = None,
    zoom: bool = False,
) -> None:
    """Draw a figure in the app's style, with a way to save it.

    The saved picture is headed by the `title` and any chosen city, unless she changes that. `numbers` are what it
    shows, in a table without an index. `on_pick` gets the first custom datum of a clicked point, and `on_lasso` those
    of points drawn round.
    A screen reader gets the `finding`, a sentence, in place of the picture. It and the title are translated here.
    Words within the figure must have gone through `label`.
    """
    start = {"x": 1, "xanchor": "right"} if runs_backwards() else {"x": 0}
    layout = {"template": _theme(), **figure["layout"]} | {
        "height": height,
        "margin": {"l": 0, "r": 32 * zoom, "t": 8, "b": 4},  # room for the zoom buttons
        "legend": figure["layout"].get("legend", {}) | _LEGEND | start,
        "dragmode": "lasso" if on_lasso else "pan" if zoom else False,
        "modebar": {"orientation": "v"},
    }
    spec = {"data": figure["data"], "layout": layout}
    config = {
        "displayModeBar": zoom,
        "modeBarButtons": [["zoomIn2d", "zoomOut2d", "resetScale2d"]],
        "displaylogo": False,
        "showTips": False,
        **locale_config(),
    }
    with st.container(gap=None):
        spoken = sentences(msg("Chart: {title}.", title=title), finding)
        st.html(f'<p class="sc-unseen">{text.as_html(spoken)}</p>')
        on_select: Literal["rerun", "ignore"] = "rerun" if on_pick or on_lasso else "ignore"
        st.plotly_chart(
            _Ready(spec), key=key, config=config, on_select=on_select, selection_mode="lasso" if on_lasso else "points"
        )
        _offer_to_save(spec, in_a_row([title, state.ground()], " · "), numbers, key)
    if key and on_pick:
        events.listen(key, lambda picked: None if picked is None else on_pick(picked), read=_first_picked)
    if key and on_lasso:
        events.listen(key, on_lasso, read=_picked)


def _offer_to_save(spec: Spec, title: str, numbers: pd.DataFrame, key: str | None) -> None:
    """The picture is for paper, whatever the theme. The browser makes it, so no file passes through the server."""
    on_paper = {
        "template": ON_PAPER,
        "title": {
            "text": label(title),
            "x": 0.98 if runs_backwards() else 0.02,
            "xanchor": "right" if runs_backwards() else "left",
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 18, "b": 12},
            "automargin": True,
        },
        "width": _SAVED_WIDTH,
        "height": spec["layout"]["height"] + 130,
        "margin": {"l": 24, "r": 24, "t": 16, "b": 64},
    }
    data = {
        "title": say(title),
        "name": outputs.file_name(say(title)),
        "figure": to_json_plotly(spec | {"layout": spec["layout"] | on_paper, "config": locale_config()}),
        "csv": outputs.numbers_as_csv(numbers),
        "backwards": runs_backwards(),
        "words": {
            "opener": say(msg("Save")),
            "spoken": say(msg("Save the chart: {title}", title=title)),
            "warning": say(msg("Small counts are not withheld, as they are in the brief.")),
            "title": say(msg("Title of the picture")),
            "csv": say(outputs.AS_CSV),
        },
    }
    component("save", _SAVE_BUTTONS)(key=key and f"save-{zlib.crc32(key.encode())}", data=data)


def _picked(chart: Any) -> tuple[Any, ...]:
    return tuple(point["customdata"][0] for point in chart["selection"]["points"] if "customdata" in point)


def _first_picked(chart: Any) -> Any:
    return next(iter(_picked(chart)), None)
