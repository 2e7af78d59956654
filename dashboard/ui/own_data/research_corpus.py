"""The offer to download the research corpus."""

import streamlit as st

from safecity.corpus.files import TERMS, has_corpus
from safecity.messages import msg
from safecity.workspace.selection import CORPUS
from ui import controls, progress, state
from ui.components import text


def offer() -> None:
    """Draw the terms and the download in a folded section, unless the corpus is here or the server keeps nothing."""
    if has_corpus() or state.session().shared:
        return
    with controls.section(msg("Get the research corpus: the 9,892 real stories of the SafeCity paper")):
        text.line(TERMS)
        if controls.pressed(msg("Accept the terms and download (about 9 MB, from GitHub)")):
            from safecity.corpus.fetch import fetch_corpus

            with progress.bar(msg("Downloading the research corpus.")) as advance:
                fetch_corpus(advance)
            state.session().open(CORPUS)
            st.switch_page("../pages/home.py")
