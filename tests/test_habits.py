"""Two mistakes that are easy to make, and that no single behaviour's test would catch."""

import ast

from safecity.paths import app_root

INPUT_WIDGETS = {
    *("checkbox", "date_input", "file_uploader", "form", "form_submit_button", "multiselect", "number_input", "pills"),
    *("radio", "segmented_control", "select_slider", "selectbox", "slider", "tabs", "text_area", "text_input"),
    *("time_input", "toggle", "cache_data", "cache_resource"),
}


def files_with(matches, *folders):
    paths = [path for folder in folders for path in (app_root() / folder).rglob("*.py")]
    return {path.name for path in paths if any(map(matches, ast.walk(ast.parse(path.read_text("utf-8")))))}


def test_pages_hold_no_state_or_cache_in_streamlit():
    def calls_a_widget(node):
        called = getattr(node, "func", None)
        name = ast.unparse(called) if isinstance(called, ast.Attribute) else ""
        return name.rpartition(".")[2] in INPUT_WIDGETS and not name.startswith(("controls.", "when."))

    def reads_the_state(node):
        return isinstance(node, ast.Attribute) and node.attr in ("session_state", "query_params")

    assert files_with(calls_a_widget, "dashboard", "pages") == {"controls.py"}
    assert files_with(reads_the_state, "dashboard", "pages") == {
        "browser_tab.py",
        "events.py",
        "state.py",
        "translation.py",
    }


def test_no_page_or_analysis_reads_reports_past_the_users_edits():
    def reads_the_source(node):
        return isinstance(node, ast.Attribute) and ast.unparse(node).endswith("dataset.reports")

    later = ["dashboard", "pages", *(f"core/safecity/{stage}" for stage in ("analysis", "sharing", "exports"))]
    assert files_with(reads_the_source, *later) == {"view.py"}
