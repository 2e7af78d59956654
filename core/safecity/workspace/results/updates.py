"""What an update or a merge would do."""

from dataclasses import replace

from safecity.reports.dataset import Entries
from safecity.workspace.cache import result
from safecity.workspace.project_file import Project
from safecity.workspace.updates.colleagues import Merge
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.plan import Plan
from safecity.workspace.uploads import Upload


@result(keep=1, private=True)
def _matched(*, upload: Upload, holdings: Holdings, entries: Entries) -> Plan:
    return Plan.of(holdings, upload.export, entries)


@result(_matched, keep=1)
def update_plan(unanswered: Plan, *, answers: dict[int, str], takes_older: bool) -> Plan:
    """Set an upload against a kept dataset, with the user's answers about unclear rows."""
    return replace(unanswered, answers=answers, takes_older=takes_older)


@result(keep=1, private=True)
def merge(*, project: Project, holdings: Holdings, entries: Entries) -> Merge:
    """Set a colleague's project file against a kept dataset."""
    return Merge(holdings, entries, project.holdings, project.edits, project.name)
