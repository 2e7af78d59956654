"""How each tag was understood, and the user's renaming, merging, splitting and hiding of her categories."""

from functools import partial

import streamlit as st

from safecity.analysis import wording
from safecity.analysis.overview import category_counts
from safecity.analysis.view import View, has
from safecity.messages import msg, msg_as, plural
from safecity.phrases import in_a_row, sentences
from safecity.reports import category_edits as change
from safecity.reports import tag_wording
from safecity.reports.categories import FORMS, Categories, Category
from safecity.reports.reading.source_tags import Tag
from safecity.reports.reading.values.tag_lists import pieces_of
from ui import controls, state
from ui.components import links, lists, text
from ui.language import searches
from ui.own_data import tag_proposals, upload
from ui.translation import say

_TAGS_A_PAGE = 8
_HIDDEN = msg_as("a category", "hidden")
_ITS_OWN, _ITS_PIECES = "", "/"
"""Choices for a tag, beside the categories' names."""


def manage(view: View) -> None:
    """Draw every category with the tags behind it, and what can be done to the chosen one."""
    tagging = view.tagging
    hidden = state.session().edits.hidden_categories
    text.line(tag_wording.headline(tagging, view.declared))
    shown = view.declared.where(lambda each: each.name in view.categories or (each.is_own and not each.is_hidden))
    if not upload.asks_of_the_open_file():
        tag_proposals.draw(tagging)
    counts = wording.own_and_predicted(category_counts(view.counted, shown))
    items = {
        name: lists.Item(shown.label(name), tag_wording.origin(tagging, shown[name]), counts[name]) for name in counts
    } | {
        name: lists.Item(view.declared.label(name), tag_wording.origin(tagging, view.declared[name]), _HIDDEN)
        for name in view.declared
        if name in hidden and tagging.whole(name) == name
    }
    if not items:
        return
    listing, panel = st.columns([2, 3], gap="large")
    with listing:
        picked = view.declared[next(filter(items.__contains__, [_picked().value, *items]))]
        lists.pick_list(msg("Categories"), items, picked.name, _picked().set, 560)
    with panel:
        _describe(view, picked)
        _rename(view, picked)
        if picked.search:
            searches.manage(view, picked)
        _link(view, picked)
        _merge_or_hide(view, picked, shown)
        _tags(view, picked, shown)


def _by_itself(name: str) -> str:
    return msg("“{name}” now stands by itself.", name=name)


def _counts_as(name: str, category: str) -> str:
    return msg("“{name}” now counts as “{category}”.", name=name, category=category)


def _picked() -> controls.Slot[str]:
    return controls.choice("picked category")


def _carry_out(then_show: str, sentence: str, *edits: change.Edit) -> str:
    for edit in edits:
        state.session().edit(*edit)
    _picked().set(then_show)
    return sentence


def _describe(view: View, category: Category) -> None:
    rows = view.counted[has(view.counted, category.name)]
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(category.label)
        if len(rows):
            label = plural("Read its {count} report", "Read its {count} reports", len(rows))
            links.opener(label, category.label, lambda: rows)
    if len(rows):
        text.small(wording.counted_by(rows, category.name))
    for sentence in tag_wording.remarks(view.tagging, view.declared, category.name):
        text.small(sentence)


def _rename(view: View, category: Category) -> None:
    def rename(typed: dict[str, str]) -> str:
        return _carry_out(
            category.name, msg("Name saved."), change.rename(view.declared, category.name, typed["label"])
        )

    with (
        controls.form("category name", category.name, say(category.label), border=False) as form,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        form.field("label", st.text_input, msg("Name"), say(category.label))
        form.submit(msg("Rename"), rename)


def _link(view: View, category: Category) -> None:
    if not (tag := view.tagging.main_tag(category.name)) or tag.is_bare or category.is_hidden:
        return

    def link(form: str) -> str:
        holder = view.tagging.main_tag(form) if form else None
        sentence = sentences(msg("The link is changed."), _by_itself(holder.spelling) if holder else "")
        edits = change.link(view.tagging, state.session().edits, category.name, form or None)
        return _carry_out(form or tag.own_name, sentence, *edits)

    controls.select(
        msg("Linked to the built-in category"),
        ["", *FORMS],
        controls.Slot(("link", tag.key, category.name), category.name if category.name in FORMS else "", link),
        lambda form: FORMS[form].label if form else msg("Not linked"),
        help=msg("The model looks for a linked category in the stories that have no tag."),
    )


def _merge_or_hide(view: View, category: Category, shown: Categories) -> None:
    name = category.name
    slot = controls.choice(("merge into", category.name))

    def merge(whole: str) -> str:
        slot.set(None)
        return _carry_out(
            whole, _counts_as(category.label, shown.label(whole)), change.merge(view.tagging, name, whole)
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        whole = controls.select(
            msg("Merge it into"), [each for each in shown if each != name], slot, shown.marked, optional=True
        )
        controls.action(msg("Merge"), partial(merge, whole), name, whole, disabled=not whole)
        hiding = controls.Slot(
            ("hidden", name), category.is_hidden, lambda hide: _carry_out(name, "", change.hide(name, hidden=hide))
        )
        controls.toggle(msg("Hide it"), hiding)
    for part in view.tagging.parts_of(name):
        label = view.declared.label(part)
        separate = partial(_carry_out, part, _by_itself(label), change.unmerge(part))
        controls.action(msg("Undo the merge of “{category}”", category=label), separate, part)


def _tags(view: View, category: Category, shown: Categories) -> None:
    if not (tags := view.tagging.tags_in(category.name)):
        return
    text.heading(msg("Your tags that count here"))
    for tag in lists.paged(tags, _TAGS_A_PAGE, category.name):
        _tag(view, tag, category, shown)


def _tag(view: View, tag: Tag, category: Category, shown: Categories) -> None:
    pieces = change.split_names(view.tagging, tag)

    def count_as(name: str) -> str:
        if name == _ITS_PIECES:
            return _carry_out(pieces[0], msg("“{tag}” is split.", tag=tag.spelling), change.split(view.tagging, tag))
        home = name or change.alone_as(view.tagging, tag)
        sentence = _counts_as(tag.spelling, shown.label(name)) if name else _by_itself(tag.spelling)
        return _carry_out(home, sentence, change.count_as(view.tagging, tag, home))

    # Translators: a choice that splits one tag into these.
    split = msg("Split: {tags}", tags=in_a_row(pieces_of(tag.written)))
    others = {_ITS_OWN: msg("A category of its own"), _ITS_PIECES: split}
    options = [
        category.name,
        *[_ITS_OWN] * (view.tagging.main_tag(category.name) is not tag),
        *[_ITS_PIECES] * (len(pieces) > 1 and len(view.tagging.before_merges(tag)) == 1),
        *(each for each in shown if each != category.name),
    ]
    words, meaning = st.columns(2, vertical_alignment="center")
    with words:
        text.line(tag_wording.with_its_count(tag))
    with meaning:
        controls.select(
            msg("“{tag}” counts as", tag=tag.spelling),
            options,
            controls.Slot(("counts as", tag.key, category.name), category.name, count_as),
            lambda name: others.get(name) or msg("Counts as: {category}", category=view.declared.label(name)),
            label_visibility="collapsed",
        )
