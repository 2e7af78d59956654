"""Filling a kept dataset without a file: by hand, and from a chat's inbox."""

from collections.abc import Mapping
from dataclasses import replace

from safecity.errors import SafeCityError
from safecity.intake.entry import Entry
from safecity.intake.inbox import Candidate
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset, Edits, Entries, written_over
from safecity.reports.table import new_table
from safecity.reports.tagging import Tagging
from safecity.workspace.store import Workspace
from safecity.workspace.updates.entered import with_entered, without_entered
from safecity.workspace.updates.holdings import Change, Holdings

SKIPPED = ""
"""In `Edits.chat_messages`, stands in place of a report's id."""
_MESSAGES = "chat_messages"


def start_empty(store: Workspace, name: str) -> Dataset:
    """Keep a dataset that has no reports yet."""
    return store.keep(name, new_table({col.ID: [], col.TEXT: []}), {})


def add(store: Workspace, name: str, entry: Entry) -> None:
    """Add a report to a kept dataset. Raises `SafeCityError` if it cannot be right, or its messages are dealt with."""

    def added(holdings: Holdings, edits: Entries) -> Change:
        if not edits.get(_MESSAGES, {}).keys().isdisjoint(entry.messages):
            raise SafeCityError(msg("These messages have been accepted or skipped already."))
        report = entry.to_report(tagging := Tagging(holdings.shown, Edits.of(edits)))
        # A category that she typed herself is hers, and must not be taken for a reporter's words.
        named = {"category_names": entry.new_categories(tagging)}
        edits = written_over(edits, named | {_MESSAGES: dict.fromkeys(entry.messages, entry.id)})
        return with_entered(holdings, edits, report, entry.teller_marks(), entry.same_person_as)

    store.change(name, added)


def take_back(store: Workspace, name: str, entry: Entry) -> None:
    """Take out a report that has just been added. Its messages, if it had any, are offered again."""

    def taken(holdings: Holdings, edits: Entries) -> Change:
        change = without_entered(holdings, edits, entry.id)
        return replace(change, edits=written_over(change.edits, {_MESSAGES: dict.fromkeys(entry.messages)}))

    store.change(name, taken)


def skip(store: Workspace, dataset: Dataset, candidate: Candidate) -> None:
    """Note that a candidate is no report, so that no later export offers it."""
    seen = store.edits(dataset).chat_messages
    store.edit(dataset, _MESSAGES, {part.mark: SKIPPED for part in candidate.parts if part.mark not in seen})


def skipped(seen: Mapping[str, str]) -> set[str]:
    """Give the marks of the messages that were skipped."""
    return {mark for mark, report in seen.items() if report == SKIPPED}


def offer_skipped_again(store: Workspace, dataset: Dataset) -> None:
    """Forget which messages were skipped."""
    store.edit(dataset, _MESSAGES, dict.fromkeys(skipped(store.edits(dataset).chat_messages)))
