"""The ways into one form's errors. Each ends in a list of stories."""

from itertools import product

import pandas as pd
import streamlit as st

from safecity.analysis.errors import curves, drivers, slices, suspects
from safecity.analysis.errors.study import FALSE_NEGATIVE, FALSE_POSITIVE, MARKS, OUTCOMES, Study, confusion
from safecity.analysis.search import by_words
from safecity.analysis.themes import usual_theme_count
from safecity.errors import SafeCityError
from safecity.reports.forms import FORMS, form_in_words
from safecity.reports.table import digest
from safecity.sharing.cases import marks_export
from ui import keeping, state, text, theming
from ui.workbench import browsing, plots, studies

_CELLS = dict(zip(OUTCOMES, ("found", "missed", "falsely flagged", "rightly passed over"), strict=True))
_PLOTTED_SLICES = 10


def matrix(study: Study, form: str) -> None:
    cases, key = study.cases(form), studies.key("cell")
    counts = confusion(cases)
    errors_first = (FALSE_NEGATIVE, FALSE_POSITIVE, *OUTCOMES)
    chosen = st.session_state.get(key) or next(cell for cell in errors_first if counts[cell])
    with st.container(width=760, gap="xsmall"):
        # Each button names its own cell, so the grid still reads when a phone stacks it.
        grid = [column for _ in range(2) for column in st.columns(2, gap="xsmall")]
        for column, cell, answers in zip(grid, OUTCOMES, product(("yes", "no"), repeat=2), strict=True):
            column.button(
                f"**{text.count(counts[cell], cell)}**  \ntagged {answers[0]}, model says {answers[1]}: {_CELLS[cell]}",
                type="primary" if cell == chosen else "secondary",
                width="stretch",
                size="large",
                wrap=True,
                on_click=st.session_state.update,
                args=({key: cell},),
            )
    text.heading(f"{chosen.capitalize()}s for {form_in_words(form)}, most confident first")
    browsing.browse(study, cases[cases["outcome"] == chosen], f"{form} {chosen}s")


def threshold(study: Study, form: str) -> None:
    cases, own = study.cases(form), study.answers.thresholds[form]
    start = min(max(round(own, 2), 0.01), 0.99)
    control, chart = st.columns([2, 3], gap="large")
    with control:
        moved = st.slider(
            "Say yes from", 0.01, 0.99, start, key=studies.key(f"threshold:{study.answers.digest}:{form}")
        )
        moved = own if moved == start else moved
        table = curves.trade_off(cases, [own, moved])
        before, after = table.iloc[0], table.iloc[1]
        with st.container(horizontal=True):
            for label, column in (("Missed", "missed"), ("False alarms", "false_alarms")):
                change = int(after[column] - before[column])
                st.metric(label, f"{after[column]:,.0f}", f"{change:+,}" if change else None, delta_color="off")
            gain = round(100 * (after.fillna(0)["f1"] - before.fillna(0)["f1"]), 1)
            st.metric("F1", f"{after.fillna(0)['f1']:.1%}", f"{gain:+} points" if gain else None, delta_color="off")
        st.caption(
            f"Only this tab follows the slider: the model keeps its own threshold of {own:.2f}. A threshold picked on "
            "the stories that it is scored on looks better than it is."
        )
    with chart:
        plots.trade_off(curves.trade_off(cases), own, moved)
    if len(changed := curves.changed_answers(cases, moved)) and moved != own:
        text.heading(f"The answer changes for {text.count(len(changed))}")
        browsing.browse(study, changed, f"{form} changed answers")


def weak_slices(study: Study, form: str) -> None:
    view, cases, themes = study.view, study.cases(form), _themes(study)
    basis = ("slices", state.checkpoint().digest, repr(view.edits.overruled), *themes)
    groups = studies.remember(study, basis, lambda: slices.usual_slices(view, state.vocabulary(), themes))
    table = slices.slice_table(cases, groups)
    text.lead(_weakest(table))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(
            "Define a slice of your own", placeholder="look", key=studies.key("slice"), width=380
        ).strip()
        how = st.segmented_control(
            "It is",
            ["Words", "A pattern"],
            default="Words",
            required=True,
            help="Each word must start a word of the story. A pattern is a regular expression, such as star(ed|ing).",
        )
    if query:
        try:
            found = (
                by_words(cases, state.vocabulary(), query).index
                if how == "Words"
                else slices.matching(cases["text"], query)
            )
        except SafeCityError as error:
            text.notice(str(error), "problem")
        else:
            own = {f"Yours: {query}": found}
            groups, table = groups | own, pd.concat([slices.slice_table(cases, own, 1), table])
            if found.empty:
                text.notice("None of these stories matches.")
    if table.empty:
        return
    name = _choose_slice(table, cases["wrong"].mean(), form)
    text.heading(f"Errors in “{name}”")
    browsing.browse(study, cases[cases.index.isin(groups[name]) & cases["wrong"]], f"{form} errors in a slice")


def _themes(study: Study) -> dict[str, pd.Index]:
    """None for a model without activations, and none until they are found."""
    view = study.view
    try:
        themes = theming.themes(view, None, usual_theme_count(theming.space(view, None))).poll("Finding themes") or []
    except SafeCityError:
        return {}
    return {f"{number}. {theme.name(view.edits.theme_names)}": theme.rows for number, theme in enumerate(themes, 1)}


def _weakest(table: pd.DataFrame) -> str:
    if table.empty:
        return f"No slice has {slices.SMALLEST_SLICE} stories, which is the fewest worth testing."
    if (weak := table[table["weak"]]).empty:
        return f"None of the {len(table)} slices tried has more errors than chance would explain."
    first = weak.iloc[0]
    return (
        f"The clearest weak spot is “{weak.index[0]}”: the model errs on {first['share']:.0%} of its "
        f"{first['stories']:,} stories, and on {first['elsewhere']:.0%} of the others. "
        f"Weak slices: {len(weak)} of {len(table)} tried."
    )


def _choose_slice(table: pd.DataFrame, overall: float, form: str) -> str:
    bounds = zip(table["share"], table["low"], table["high"], strict=True)
    shown = pd.DataFrame(
        {
            "Slice": table.index,
            "Weak": table["weak"],
            "Errors (95% interval)": [f"{share:.0%} ({low:.0%} to {high:.0%})" for share, low, high in bounds],
            **{column.replace("_", " ").capitalize(): table[column] for column in table.columns[:4]},
        }
    )
    picked = st.dataframe(
        shown,
        hide_index=True,
        height=min(318, 38 + 35 * len(table)),
        key=studies.key(f"slices:{form}:{hash(tuple(table.index))}"),
        on_select="rerun",
        selection_mode="single-row-required",
    ).selection.rows
    st.caption(
        "Weak means more errors than the other stories by Fisher's exact test, allowing for the number of slices. "
        "Slices where the form is common have more room for error, so compare the misses with those tagged yes."
    )
    with st.expander("The first slices as a chart"):
        plots.intervals(table.head(_PLOTTED_SLICES), "Errors; the dotted line is all stories", guide=overall)
    return str(table.index[picked[0] if picked else 0])


def words(study: Study, form: str) -> None:
    vocabulary, name = state.vocabulary(), form_in_words(form)
    found = studies.remember(study, ("drivers", form), lambda: drivers.driving_words(study, form, vocabulary))
    if found[drivers.YES].empty:
        text.line(f"Too few stories share a word to tell which words drive {name}.")
        return
    leading = {kind: ", ".join(f"“{word}”" for word in table.index[:3]) for kind, table in found.items()}
    alarms = leading[drivers.FALSE_ALARMS] and f" Its false alarms come most from {leading[drivers.FALSE_ALARMS]}."
    text.lead(f"The model's yes to {name} rests most on {leading[drivers.YES]}.{alarms}")
    headings = {
        drivers.YES: ("Words that raise it", "Says yes"),
        drivers.FALSE_ALARMS: ("Behind false alarms, in stories tagged no", "Says yes"),
        drivers.MISSES: ("Behind misses, in stories tagged yes", "Says no"),
    }
    bar = st.column_config.ProgressColumn(
        format="%.2f", max_value=float(pd.concat(found.values())["weight"].max()), color=FORMS[form].colour, width=105
    )
    for column, (kind, (title, answer)) in zip(st.columns(3), headings.items(), strict=True):
        column.markdown(f"**{title}**")
        table = found[kind]
        counts = [f"{hits:,} of {stories:,}" for hits, stories in zip(table["hits"], table["stories"], strict=True)]
        shown = pd.DataFrame({"Word": table.index, "Weight": table["weight"], answer: counts})
        column.dataframe(shown, column_config={"Weight": bar}, hide_index=True, height="content")
    st.caption(
        "Over the whole dataset, training stories included. A weight is how far a word moves the probability with the "
        "other words held equal, by ridge regression. It shows what goes with an answer; edit a story to test a cause."
    )
    options = dict.fromkeys(word for table in found.values() for word in table.index)
    if word := st.selectbox("Read the errors that hold a word", options, None, width=300):
        cases = study.cases(form, everywhere=True)
        holding = vocabulary.reports_with(word)[cases.index]
        browsing.browse(study, cases[holding & cases["wrong"]], f"{form} errors with a word")


def wrong_tags(study: Study, form: str) -> None:
    finding = st.container()
    twins = suspects.conflicting_twins(study, form)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        kinds = ["Confident disagreements", "Identical texts tagged differently"]
        kind = st.segmented_control("Show", kinds, default=kinds[0], required=True)
        sure = st.slider("How sure the model must be", 0.5, 0.99, suspects.SURE, width=260, disabled=kind != kinds[0])
    doubted = suspects.confident_disagreements(study, form, _second_opinion(study, form), sure)
    with finding:
        tagged_yes = int(doubted["tag"].sum())
        text.lead(
            f"A model that never saw the story is at least {sure:.0%} sure against {text.count(len(doubted), 'tag')}: "
            f"{tagged_yes:,} yes and {len(doubted) - tagged_yes:,} no. Identical texts are tagged both ways in "
            f"{text.count(len(twins))}."
        )
        text.small(
            f"Over the whole dataset. Stories that the model was trained on are judged by {suspects.CROSS_VALIDATED} "
            "instead; “Opinion” is the probability that counted. These are suspects, not verdicts: the person who "
            "tagged a story knew more than she wrote."
        )
    if kind == kinds[0]:
        browsing.browse(study, doubted, f"{form} suspected wrong tags", {"out_of_sample": "Opinion"})
    else:
        browsing.browse(study, twins, f"{form} identical texts", {"twins_yes": "Yes", "twins_no": "No"})


def _second_opinion(study: Study, form: str) -> "pd.Series[float]":
    reports, forms = suspects.trained_reports(study), study.answers.forms
    if reports.empty:
        return pd.Series(dtype=float)
    job = state.stored_background(
        f"second opinion:{digest(reports)}:{','.join(forms)}",
        lambda progress: {"probabilities": suspects.second_opinion(reports, forms, progress)},
    )
    arrays = job.poll("Cross-validating the training stories. Until that ends, they are not in this list.")
    return pd.Series(arrays["probabilities"][:, forms.index(form)], reports.index) if arrays else pd.Series(dtype=float)


def marks(study: Study, form: str) -> None:
    given = pd.Series([mark for own in study.view.edits.marks.values() for mark in own.values()], dtype="str")
    if given.empty:
        text.line("Open a story in any other tab and mark it as model wrong, tag wrong or unclear. Marks gather here.")
        keeping.warn_if_unsaved()
        return
    text.lead(f"Your marks, over all forms: {text.listing(given.value_counts().reindex(MARKS, fill_value=0))}.")
    browsing.export("all marks", lambda: marks_export(study.view), "marks")
    cases = study.cases(form, everywhere=True)
    text.heading(f"Marked for {form_in_words(form)}")
    browsing.browse(study, cases[cases["mark"] != ""], f"{form} marked")
