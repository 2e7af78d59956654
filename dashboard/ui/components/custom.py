"""Components of our own, from `assets/widgets`."""

from typing import Any

import streamlit as st

from safecity.paths import asset


def component(name: str, html: str, variant: str = "") -> Any:
    """Give the component whose script and style sheet have this name. Each other `html` needs its own `variant`."""
    css, js = (asset(f"widgets/{name}.{suffix}").read_text("utf-8") for suffix in ("css", "js"))
    return st.components.v2.component(name + variant, html=html, css=css, js=js)
