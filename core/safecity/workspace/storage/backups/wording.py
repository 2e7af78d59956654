"""What she is told of her backups."""

from datetime import datetime, timedelta
from pathlib import Path

from safecity.phrases import count, quoted
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.storage.backups.archives import Backup, Reason
from safecity.workspace.storage.backups.folders import Elsewhere
from safecity.workspace.storage.backups.restoring import Restored
from safecity.workspace.storage.files import BACKUPS, Fault, State

NOWHERE_ELSE = "Your work is on this computer only. Keep a copy on a USB stick, in case it breaks or is stolen."
_RECENT = timedelta(days=7)
_LINES: dict[str, str] = {
    Reason.ROUTINE: "{when}, {where}",
    Reason.BEFORE_RESTORE: "{when}, {where}: just before a restore",
    Reason.DELETED: "{when}, {where}: a dataset that you deleted",
}


def when(moment: datetime) -> str:
    """Write a moment in this computer's time."""
    moment = moment.astimezone()
    return f"{moment.day} {moment:%B %Y, %H:%M}"


def line(home: Path, backup: Backup) -> str:
    """Describe a backup in a list."""
    pattern = _LINES.get(backup.about.reason, _LINES[Reason.ROUTINE]) if backup.about else "{when}, {where}: damaged"
    where = "on this computer" if backup.path.parent == home / BACKUPS else f"in {backup.path.parent}"
    if any(each.owner != backup.owner for each in archives.local(home)[:1]):
        where = f"made by another computer, {where}"
    return pattern.format(when=when(backup.made), where=where)


def way_back(home: Path, fault: Fault, newest: Backup | None) -> str:
    """Say, before she presses the button, how much of her work the `newest` backup gives back."""
    if fault.is_of_key:
        copy = "Your backups hold a copy of this file." if newest else "Your recovery key opens it without this file."
        return f"None of your work is lost. {copy}"
    if not newest:
        return "No backup is in reach. If you keep backups on a stick, plug it in and give its folder below."
    rest = " So does later work, if it can still be read." * (fault.state == State.DAMAGED)
    return f"You have a good backup: {line(home, newest)}. All your work up to then comes back.{rest}"


def reminder(home: Path) -> str:
    """Say what she should do about backups, if anything."""
    if problem := tending.problems.get(home):
        return f"No backup could be made. {problem}"
    if not (named := folders.named(home)):
        return NOWHERE_ELSE
    if problem := next((each.problem for each in named if each.problem), ""):
        return f"A backup could not be copied. {problem}"
    about, latest = archives.newest_about(home), max(named, key=lambda each: each.copied)
    for each in named:
        is_behind = about and each.copied and (each.key, each.erasure) != (about.key, about.erasure)
        if about and is_behind and not folders.is_in_reach(Path(each.path)):
            if each.key != about.key:
                return f"Plug in {each.path}: its backups do not have your new passphrase yet."
            return f"Plug in {each.path}: its backups still hold something that has been erased here."
    if not latest.copied:
        return f"Plug in {latest.path}: it has no backup yet." if about else ""
    copied = datetime.fromisoformat(latest.copied)
    if about and latest.content != about.content and tending.now() - copied > _RECENT:
        return f"Plug in {latest.path}: your work was last copied there on {when(copied)}."
    return ""


def standing(home: Path, folder: Elsewhere) -> str:
    """Say how one of her other folders stands."""
    if folder.problem:
        return folder.problem
    copied = f"Last copied on {when(datetime.fromisoformat(folder.copied))}." if folder.copied else "No copy yet."
    if folders.shares_a_disk(home, Path(folder.path)):
        return f"{copied} It is on the same disk as your work, so it helps only if something copies it elsewhere."
    return copied


def outcome(restored: Restored) -> str:
    """Say what a restore did."""
    if not (backup := restored.backup):
        done = "Your work is mended." if restored.lost else "Your work is mended, and nothing was lost."
    elif backup.is_of_everything:
        done = f"Your work is restored from the backup of {when(backup.made)}."
    else:
        done = "The dataset is back."
    if restored.before:
        undo = " To take this back, restore the backup marked “just before a restore”."
    else:
        undo = " Check the last changes that you made." * bool(backup and backup.is_of_everything)
    if restored.withdrawn:
        undo += f" It has brought back {count(restored.withdrawn)} that a later file withdrew; load that file again."
    lost = f" These datasets were damaged, and in no backup: {quoted(restored.lost)}." if restored.lost else ""
    return done + undo + lost
