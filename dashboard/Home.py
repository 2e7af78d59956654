"""SafeCity Explorer. Start it with `streamlit run dashboard/Home.py`."""

from collections.abc import Mapping

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import delta_generator

from safecity.logs import keep_stories_out_of_logs
from safecity.messages import ENGLISH, msg
from safecity.paths import asset
from safecity.workspace.preloading import wait_for_imports
from ui import browser_tab, controls, events, failures, state, streamlit_words, translation
from ui.components import quitting, sidebar, text
from ui.components.custom import component
from ui.own_data import locking

# These are in English alone.
STUDY_PAGES = {"classify": "Classify", "words": "Words", "models": "Models", "errors": "Errors"}
PAGES: dict[str, Mapping[str, str]] = {
    "": {"home": msg("Home"), "your_data": msg("Your data"), "collect": msg("Collect reports"), "guide": msg("Guide")},
    msg("Explore"): {
        "map": msg("Map"),
        "patterns": msg("Patterns"),
        "themes": msg("Themes"),
        "stories": msg("Stories"),
    },
    msg("Take action"): {"brief": msg("Brief"), "follow_up": msg("Follow-up"), "draft": msg("Draft a report")},
    # Translators: its four pages are not translated, so add "(in English)".
    msg("Study the model"): STUDY_PAGES,
}

events.collect()
wait_for_imports()
keep_stories_out_of_logs()
# Streamlit's web server would spill any upload over 1 MB into a temporary file; 0 keeps it in memory.
MultiPartParser.spool_max_size = 0
# To see whether it runs in a console, Streamlit would look at the file of every module, for a tenth of a second.
delta_generator._use_warning_has_been_displayed = True

st.set_page_config(page_title="SafeCity Explorer", page_icon=asset("icon.svg"), layout="wide")
st.html(asset("dashboard.css"))
translation.use(language := browser_tab.language())
page = st.navigation(
    {
        text.label(group): [
            st.Page(f"../pages/{name}.py", title=text.label(title), default=name == "home")
            for name, title in pages.items()
        ]
        for group, pages in PAGES.items()
    },
    expanded=True,
)
page_language = ENGLISH if page.url_path in STUDY_PAGES else language
streamlit_words.replace(language, page_language, is_shared=browser_tab.is_shared())
component("focus")(key="focus")
if session := browser_tab.attach():
    # The file given to `safecity dashboard` may come with a question.
    asks_at_once = session.unread and not session.page
    browser_tab.close_if_idle(session)
    events.receive()
    if browser_tab.language() is not language:
        st.rerun()
    with state.drawing(page.url_path or "home"), failures.explained():
        if asks_at_once:
            st.switch_page("../pages/your_data.py")
        # Streamlit drops a fragment's unsent drawing when the fragment is run again. Without a container to hold its
        # place, the page's title would move up into it and be overwritten.
        with st.container():
            browser_tab.keep_watch()
        quitting.cover_when_stopped()
        sidebar.choose_language()
        sidebar.choose_dataset()
        sidebar.choose_model(is_studied=page.url_path in STUDY_PAGES)
        quitting.in_sidebar()
        if not locking.stands_in_for_page():
            translation.use(page_language)
            page.run()
    locking.notice_damage()
    if session.results.any_failed:
        controls.pressed(msg("Try again"))
