"""A list of cases, one of them open with the researcher's mark, and their export."""

from collections.abc import Callable, Mapping

import pandas as pd
import streamlit as st

from safecity.analysis.errors.study import MARKS, Study
from safecity.analysis.view import MODEL
from safecity.reports.forms import FORMS, form_in_words
from safecity.sharing import spreadsheet
from safecity.sharing.cases import cases_export
from ui import datasets, keeping, text
from ui.workbench import examining, studies

PAGE_SIZE = 200
_CHANCE = st.column_config.NumberColumn(format="%.2f", width=60)
_MARK = st.column_config.TextColumn(width=62)


def browse(
    study: Study, cases: pd.DataFrame, name: str, more: Mapping[str, str] | None = None, other: Study | None = None
) -> None:
    """`name` says what the cases are and names their file. `more` labels further columns to list."""
    if cases.empty:
        text.line("No story is in this list.")
        return
    listing, reading = st.columns([4, 3], gap="medium")
    with listing:
        table = st.container()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            pages = -(-len(cases) // PAGE_SIZE)
            page = (
                st.number_input(f"Page, of {pages:,}", 1, pages, key=studies.key(name), width=130) if pages > 1 else 1
            )
            export(text.count(len(cases)), lambda: cases_export(cases, study.answers.title), name)
        shown = cases.iloc[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        columns = {"Tag": shown["tag"].map({True: "yes", False: "no"})}
        columns |= {label: shown[column] for column, label in (more or {"probability": "Model"}).items()}
        columns |= {"Trained": shown["trained"]} if shown["trained"].any() else {}
        width = 480 - 60 * len(columns)
        # As much as three lines of that width hold.
        openings = shown["text"].str.replace(rf"(?s)^(.{{{width // 3}}})..+", r"\1…", regex=True)
        picked = table.dataframe(
            pd.DataFrame({"Story": openings, **columns, "Mark": shown["mark"]}),
            column_config={label: _CHANCE for label, values in columns.items() if values.dtype == float}
            | {"Story": st.column_config.TextColumn(width=width), "Mark": _MARK},
            hide_index=True,
            height=min(500, 38 + 66 * len(shown)),
            row_height=66,
            placeholder="",
            key=studies.key(f"{name}:{hash(tuple(shown['id']))}"),
            on_select="rerun",
            selection_mode="single-row-required",
        ).selection.rows
    row = picked[0] if picked else 0
    position, form = int(shown.index[row]), shown["form"].iloc[row]
    with reading:
        _read(study, position)
        _mark(study, shown.iloc[row])
        examining.probabilities(study, position, form, other)
    examining.look_closer(study, position, form, other)


def export(what: str, table: Callable[[], pd.DataFrame], name: str) -> None:
    st.download_button(
        f"Export {what} as CSV",
        lambda: spreadsheet.to_csv(table(), private=True),
        f"private-{name.replace(' ', '-')}.csv",
        help="The file holds whole stories, and is marked as private. Do not share it.",
        on_click="ignore",
    )


def _read(study: Study, position: int) -> None:
    report = study.view.table.iloc[position]
    predicted = {form: False for form in FORMS if report[f"by_{form}"] == MODEL}
    text.stories(study.view.table.iloc[[position]].assign(**predicted))
    trained = " The model was trained on this text." if study.training.trained[position] else ""
    others = ", ".join(tag for tag in report["tags"].split("|") if tag not in FORMS)
    text.small(f"Report {report['id']}.{others and f' Other tags: {others}.'}{trained}")


def _mark(study: Study, case: pd.Series) -> None:
    report, form, edits = case["id"], case["form"], study.view.edits
    key = studies.key(f"mark:{report}:{form}:{case['mark']}")

    def change(kind: str, value: object) -> None:
        own = getattr(datasets.edits(), kind).get(report, {}) | {form: value}
        datasets.edit(kind, {report: {form: value for form, value in own.items() if value is not None} or None})

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            f"Your mark for {form_in_words(form)}",
            MARKS,
            default=case["mark"] or None,
            format_func=str.capitalize,
            key=key,
            on_change=lambda: change("marks", st.session_state[key]),
        )
        if case["corrected"]:
            st.button("Undo my correction", on_click=change, args=("corrections", None), type="tertiary")
        elif case["mark"] == "tag wrong":
            st.button(
                f"Correct it to {'no' if case['tag'] else 'yes'}",
                on_click=change,
                args=("corrections", not case["tag"]),
                help="A mark changes no figure. A correction replaces the tag in every count, score and training.",
            )
    if edits.marks:
        keeping.warn_if_unsaved()
