"""SafeCity Explorer. Start it with `streamlit run dashboard/Home.py`."""

import streamlit as st
from starlette.formparsers import MultiPartParser

from safecity.logs import keep_stories_out_of_logs
from safecity.paths import asset
from ui import browser_tab, events, failures, state
from ui.components import sidebar
from ui.own_data import locking

PAGES = {
    "": {"home": "Home", "your_data": "Your data", "collect": "Collect reports"},
    "Explore": {"map": "Map", "patterns": "Patterns", "themes": "Themes", "stories": "Stories"},
    "Take action": {"brief": "Brief", "follow_up": "Follow-up", "draft": "Draft a report"},
    "Study the model": {"classify": "Classify", "words": "Words", "models": "Models", "errors": "Errors"},
}

events.collect()
keep_stories_out_of_logs()
# Streamlit's web server would spill any upload over 1 MB into a temporary file; 0 keeps it in memory.
MultiPartParser.spool_max_size = 0

st.set_page_config(page_title="SafeCity Explorer", page_icon=asset("icon.svg"), layout="wide")
st.html(asset("dashboard.css"))
page = st.navigation(
    {
        group: [st.Page(f"../pages/{name}.py", title=title, default=name == "home") for name, title in pages.items()]
        for group, pages in PAGES.items()
    },
    expanded=True,
)
if session := browser_tab.attach():
    # The file given to `safecity dashboard` may come with a question.
    asks_at_once = session.unread and not session.page
    browser_tab.close_if_idle(session)
    events.receive()
    with state.drawing(page.url_path or "home"), failures.explained():
        if asks_at_once:
            st.switch_page("../pages/your_data.py")
        browser_tab.keep_watch()
        sidebar.choose_dataset()
        sidebar.choose_model(is_studied=page.url_path in PAGES["Study the model"])
        if not locking.stands_in_for_page():
            page.run()
    locking.notice_damage()
    if session.results.any_failed:
        st.button("Try again")
