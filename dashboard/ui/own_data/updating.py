"""Updating a kept dataset with the open upload: the preview, its questions, and afterwards what is new."""

from dataclasses import asdict
from functools import partial

import pandas as pd
import streamlit as st

from safecity.messages import msg
from safecity.reports import columns as col
from safecity.workspace import keeping
from safecity.workspace.updates import wording
from safecity.workspace.updates.age import looks_older
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.withdrawn_copies import CopyAnswer
from ui import controls, state
from ui.collecting import server
from ui.components import links, text

_MOST_QUESTIONS = 10
_MOST_LISTED = 50
_HELD = msg("Reports held for approval")


def offer() -> bool:
    """Draw the choice of a dataset to update, and its preview. Tell whether one is chosen."""
    session = state.session()
    if not (session.kept and session.upload):
        return False
    source = session.upload.source
    slot = controls.Slot("update", source.meant_for, session.aim_upload) if source else controls.choice("update", "")
    name = controls.select(
        msg("What to do with it"),
        ["", *session.kept],
        slot,
        lambda each: msg("Update “{name}”", name=each) if each else msg("Keep it as a new dataset"),
        width=420,
    )
    if name:
        _preview(name)
    return bool(name)


def show(preview: wording.Preview) -> None:
    """Draw what an update or a merge would do."""
    text.lead(preview.headline)
    for caution in preview.cautions:
        text.notice(caution, "problem")
    if preview.facts:
        text.facts(preview.facts)


def _preview(name: str) -> None:
    session = state.session()
    upload = session.upload
    # Answers are about rows of one reading, set against one state of the dataset.
    answers = controls.choice(("answers", session.holdings(name).revision, upload and upload.opened.dataset.digest), {})
    older, final = (controls.choice((each, answers.name), False) for each in ("older", "final"))
    about_copies = controls.choice(("copies", answers.name), {})
    plan = keeping.preview(session, name, answers.value, copy_answers=about_copies.value, takes_older=older.value)
    # Withdrawals are why someone would want it, and without them the box would only invite a slip.
    is_final = final.value and bool(len(plan.withdrawn))

    def update() -> str:
        keeping.update(session, name, plan, final=is_final)
        return msg("Updated “{name}”.", name=name)

    said = wording.preview(plan, asdict(session.edits))
    show(said._replace(headline=wording.labelled(plan.incoming.name, said.headline)))
    _list_reports(plan)
    server.deleted_there(name)
    _ask(plan, answers)
    _ask_about_copies(plan, about_copies)
    if looks_older(plan):
        text.notice(wording.OLDER, "problem")
        if not controls.toggle(msg("Use this older file all the same"), older, box=True):
            return
    elif len(plan.turning_back):
        controls.toggle(msg("Take the wording that an earlier update replaced, too"), older, box=True)
    if len(plan.withdrawn):
        controls.toggle(msg("Erase the withdrawn reports now, which makes this update final"), final, box=True)
    if not plan.changes_nothing:
        text.line(wording.about_undoing(final=is_final))
    controls.action(msg("Update the dataset"), update, name, plan.holdings.revision, is_final, type="primary")


def _list_reports(plan: Plan) -> None:
    new = plan.new
    changed = plan.changed
    withdrawn = plan.all_withdrawn
    held = plan.held
    tables = [
        (msg("New reports"), len(new), wording.listing(new[:_MOST_LISTED])),
        (msg("Changed reports"), len(changed), wording.listing_of_changes(plan, changed[:_MOST_LISTED])),
        (msg("Withdrawn reports"), len(withdrawn), wording.listing(withdrawn[:_MOST_LISTED])),
        (_HELD, len(held), wording.listing(held[:_MOST_LISTED])),
        (msg("Kept reports that the file lacks"), len(plan.absent), wording.listing(plan.absent[:_MOST_LISTED])),
    ]
    for title, number, table in tables:
        if number:
            with controls.section(wording.labelled(title, number)):
                text.table(table)
                if number > _MOST_LISTED:
                    text.small(msg("These are the first {number}.", number=_MOST_LISTED))


def _ask(plan: Plan, answers: controls.Slot[dict[int, str]]) -> None:
    def answer(row: int, report: str, is_given: bool = True) -> None:
        # One report can be only one row.
        earlier = controls.choice(answers.name, {}).value.items()
        others = {each: said for each, said in earlier if each != row and not (said and said == report)}
        answers.set(others | {row: report} if is_given else others)

    for row in sorted([*list(plan.answers)[-_MOST_QUESTIONS:], *plan.waiting[:_MOST_QUESTIONS]]):
        with st.container(border=True):
            text.line(wording.in_a_line(plan.incoming.rows.iloc[row]))
            choices = wording.choices(plan, row)
            if row in plan.matching.unclear:
                slot = controls.Slot((answers.name, row), plan.answers.get(row), partial(answer, row))
                controls.radio(wording.question(plan, row), choices, slot)
                text.small(wording.why(plan, row))
            else:
                # A lone radio button could not be unticked after a slip.
                ((report, words),) = choices.items()
                text.line(wording.question(plan, row))
                ticked = controls.Slot((answers.name, row), row in plan.answers, partial(answer, row, report))
                controls.toggle(words, ticked, box=True)


def _ask_about_copies(plan: Plan, answers: controls.Slot[dict[str, CopyAnswer]]) -> None:
    def answer(report: str, said: CopyAnswer) -> None:
        answers.set(controls.choice(answers.name, {}).value | {report: said})

    withdrawn = plan.withdrawn.set_index(col.ID)
    for report in list(plan.copies)[:_MOST_LISTED]:
        with st.container(border=True):
            text.line(wording.in_a_line(withdrawn.loc[[report]].iloc[0]))
            slot = controls.Slot((answers.name, report), plan.copies[report].answer, partial(answer, report))
            controls.radio(wording.ABOUT_COPIES, wording.COPY_ANSWERS, slot)


def last_update(*, with_undo: bool = False) -> None:
    """Say what the open dataset's last update brought, with the way to read it."""
    session = state.session()
    if session.current.origin != "kept":
        return
    holdings = session.holdings(session.current.name)
    if not (holdings.updates or (with_undo and holdings.past)):
        return
    with st.container(border=True):
        for update in holdings.updates[-1:]:
            text.line(wording.outcome(update))
            with st.container(horizontal=True):
                for label, name, ids in (
                    (msg("Read the new reports"), msg("new in the last update"), update.added),
                    (msg("Read the changed reports"), msg("changed in the last update"), update.changed),
                ):
                    if ids:
                        links.opener(label, name, partial(pd.DataFrame, {col.ID: ids}))
        if with_undo:
            _undo_or_make_final(holdings)
            _held(holdings)
        elif holdings.undoable:
            links.to_page(msg("Undo it under Your data"), "your_data")


def _undo_or_make_final(holdings: Holdings) -> None:
    session = state.session()
    name = session.current.name
    asked = state.during_visit("undoing", dict[str, str])
    is_merge = holdings.updates and holdings.updates[-1].is_merge

    def undo() -> str:
        keeping.undo(session, name, holdings)
        return msg("The merge is undone.") if is_merge else msg("The update is undone.")

    def make_final() -> str:
        keeping.make_final(session, name, holdings)
        return msg("What was kept for undoing is erased.")

    text.small(wording.time_left(holdings))
    if not holdings.past:
        return
    question = asked.get(holdings.revision)
    ask = partial(asked.__setitem__, holdings.revision)
    with st.container(horizontal=True):
        if holdings.undoable:
            undoing = msg("Undo this merge") if is_merge else msg("Undo this update")
            controls.action(undoing, partial(ask, "undo"), disabled=bool(question))
        controls.action(msg("Make it final now"), partial(ask, "final"), disabled=bool(question))
    if question:
        text.line(wording.UNDOING if question == "undo" else wording.MAKING_FINAL)
        label, work = (msg("Yes, undo it"), undo) if question == "undo" else (msg("Yes, erase it for good"), make_final)
        with st.container(horizontal=True):
            controls.action(label, work, holdings.revision, type="primary")
            controls.action(msg("Cancel"), asked.clear, "undo")


def _held(holdings: Holdings) -> None:
    """List the held reports, which no other page shows, with the way to erase one."""
    if not holdings.held:
        return
    held = holdings.reports[holdings.reports[col.ID].isin(holdings.held)].set_index(col.ID, drop=False)

    def erase(report: str) -> str:
        keeping.erase(state.session(), [report])
        return msg("The report is erased.")

    with controls.section(wording.labelled(_HELD, len(held))):
        text.table(wording.listing(held[:_MOST_LISTED]))
        report = controls.select(
            msg("Erase one, because its author asked"),
            held.index,
            controls.choice(("held", holdings.revision)),
            lambda each: wording.labelled(each, wording.in_a_line(held.loc[[each]].iloc[0])),
            optional=True,
        )
        if report:
            controls.action(msg("Erase for good"), partial(erase, report), report)
