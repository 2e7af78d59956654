"""Which backups are worth keeping."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from safecity.workspace.storage.backups.archives import Backup, Reason

LONGEST_KEPT = timedelta(days=30)
"""As long as an update can be undone, so that nothing lasts longer in a backup than it does in the store."""
_NEWEST = 2
_PERIODS = {"%F %H": 2, "%F": 3, "%G %V": 4}
"""An hour, a day and a week, each with how many of the latest such periods keep their last backup."""
_CLOCK_SLACK = timedelta(days=1)


def is_overdue(made: datetime, now: datetime) -> bool:
    """Tell whether something is too old to keep. What a wrong clock dated in the future would never grow old."""
    return not now - LONGEST_KEPT < made < now + _CLOCK_SLACK


def worth_keeping(whole: Sequence[Backup], now: datetime) -> set[Backup]:
    """Choose among a folder's undamaged backups, which are given newest first."""
    recent = [backup for backup in whole if not is_overdue(backup.made, now)]
    routine = [backup for backup in recent if backup.about and backup.about.reason == Reason.ROUTINE]
    kept = {*routine[:_NEWEST], *(set(recent) - set(routine))}
    # The last hour's first is from before whatever she has just been doing.
    kept.update([backup for backup in routine if now - backup.made < timedelta(hours=1)][-1:])
    for pattern, number in _PERIODS.items():
        last_of_each: dict[str, Backup] = {}
        for backup in routine:
            last_of_each.setdefault(backup.made.astimezone().strftime(pattern), backup)
        kept.update(list(last_of_each.values())[:number])
    return kept
