"""Components of our own, from `assets/widgets`."""

from functools import cache
from typing import Any

import streamlit as st

from safecity.paths import asset


def component(name: str, html: str | None = None, variant: str = "") -> Any:
    """Give the component whose script has this name. One with `html` has a style sheet too.

    Each other `html` for one script needs its own `variant`.
    """
    css = _source(f"{name}.css") if html else None
    return st.components.v2.component(name + variant, html=html, css=css, js=_source(f"{name}.js"))


@cache
def _source(file: str) -> str:
    return asset(f"widgets/{file}").read_text("utf-8")
