"""What an update or a merge would do."""

from dataclasses import replace

from safecity.reports.dataset import Edits, Entries
from safecity.reports.reading import Reading
from safecity.reports.reading.source_tags import source_tags
from safecity.reports.tag_wording import TagReading, tag_readings
from safecity.reports.tagging import Tagging
from safecity.workspace.cache import result
from safecity.workspace.project_file import Project
from safecity.workspace.updates.colleagues import Merge
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.withdrawn_copies import CopyAnswer
from safecity.workspace.uploads import Upload


@result(keep=1, private=True)
def _matched(*, upload: Upload, holdings: Holdings, entries: Entries) -> Plan:
    return Plan.of(holdings, upload.incoming, entries)


@result(_matched, keep=1)
def update_plan(
    unanswered: Plan, *, answers: dict[int, str], copy_answers: dict[str, CopyAnswer], takes_older: bool
) -> Plan:
    """Set an upload against a kept dataset, with the user's answers about unclear rows and about copies."""
    return replace(unanswered, answers=answers, copy_answers=copy_answers, takes_older=takes_older)


@result(keep=1, private=True)
def merge(*, project: Project, holdings: Holdings, entries: Entries) -> Merge:
    """Set a colleague's project file against a kept dataset."""
    return Merge(holdings, entries, project.holdings, project.edits, project.name)


@result(keep=1, private=True)
def tags_of_file(*, reading: Reading, holdings: Holdings | None) -> tuple[list[TagReading], set[str]]:
    """Say how each tag of a file is understood, and give the keys of those that a kept dataset already has."""
    known = {tag.key for tag in source_tags(holdings.reports)} if holdings else set()
    return tag_readings(Tagging(reading.reports, Edits())), known
