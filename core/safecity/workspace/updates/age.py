"""Telling that a file is older than the dataset that it would update."""

from dataclasses import replace

import pandas as pd

from safecity.reports import columns as col
from safecity.workspace.updates import trace
from safecity.workspace.updates.holdings import FATE, Fate
from safecity.workspace.updates.incoming import differences, is_filled
from safecity.workspace.updates.plan import Plan


def looks_older(plan: Plan) -> bool:
    """Tell whether a file would turn something back, and shows no sign of being the later one."""
    if plan.is_own:
        return False
    plan = plan if plan.takes_older or plan.turning_back.empty else replace(plan, takes_older=True)
    same = plan.matching.same
    returning = same[FATE].isin([Fate.PENDING, Fate.WITHDRAWN]) & (same.index < len(plan.incoming.reports))
    changed = plan.changed.difference(_only_filled_in(plan))
    if len(plan.withdrawn) or len(plan.blanked) or not (len(changed) or len(plan.held) or returning.any()):
        return False
    turns_back = _turns_back(plan, changed) or _fills_a_removed_story(plan)
    lacks_the_latest = _lacks_the_latest(plan)
    if plan.identities[FATE].isin(["", Fate.UNDONE]).any():
        return turns_back and lacks_the_latest
    came_before = plan.incoming.digest in [update.digest for update in plan.holdings.updates[:-1]]
    return came_before or turns_back or lacks_the_latest


def _only_filled_in(plan: Plan) -> pd.Index:
    """Give the reports whose only change is that empty cells are filled, as when a slip is put right."""
    before, after = plan.before.loc[plan.changed], plan.after.loc[plan.changed]
    overwritten = differences(before, after)[before.columns] & before.apply(is_filled).astype(bool)
    return before.index[~overwritten.any(axis="columns")].difference(plan.turning_back)


def _lacks_the_latest(plan: Plan) -> bool:
    """Tell whether the dataset has reports that are dated after all of the file's."""
    # A file of just a few rows lacks much else too, and a report drafted here has no line in any file.
    absent = plan.absent[plan.absent[col.LINE].notna()]
    return bool((absent[col.DATE] > plan.incoming.rows[col.DATE].max()).any()) and len(absent) <= len(plan.before)


def _fills_a_removed_story(plan: Plan) -> bool:
    """Tell whether the file has a story that has since been replaced by a note such as [removed]."""
    before, after = (each.loc[plan.changed, col.TEXT] for each in (plan.before, plan.after))
    shown = plan.matching.same[plan.matching.same.index < len(plan.incoming.reports)]
    withdrawn = plan.holdings.traces_by_fate(Fate.WITHDRAWN)
    removed = withdrawn.loc[withdrawn[trace.WORDS].eq(0), col.ID]
    return bool(
        (before.ne("") & trace.is_placeholder(before) & ~trace.is_placeholder(after)).any()
        or shown[col.ID].isin(removed).any()
    )


def _turns_back(plan: Plan, changed: pd.Index) -> bool:
    """Tell whether most changes lead to a version that an update has replaced."""
    keys = [col.ID, trace.STORY, *trace.FACTS, trace.TAGS]
    before, after = (plan.holdings.traces_for(each.loc[changed], Fate.KEPT)[keys] for each in (plan.before, plan.after))
    former = plan.holdings.traces_by_fate(Fate.SUPERSEDED)[keys].drop_duplicates()
    return len(after[after.ne(before).any(axis="columns")].merge(former)) > len(after) / 2
