"""What she is told of her backups."""

from datetime import datetime, timedelta
from pathlib import Path

from safecity.messages import NOTHING, Message, msg, msg_as, plural
from safecity.phrases import clock, full_date, in_a_row, quoted, sentences
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.storage.backups.archives import Backup, Reason
from safecity.workspace.storage.backups.folders import Elsewhere
from safecity.workspace.storage.files import BACKUPS, FileFault
from safecity.workspace.storage.restoring import KEY_FILE_NOT_NEEDED, NONE_FOUND, Restored

NOWHERE_ELSE = msg("Your work is on this computer only. Keep a copy on a USB stick, in case it breaks or is stolen.")
_RECENT = timedelta(days=7)
_REASONS: dict[str, Message] = {
    Reason.BEFORE_RESTORE: msg_as("note on a backup in a list", "just before a restore"),
    Reason.DELETED: msg_as("note on a backup in a list", "a dataset that you deleted"),
}


def when(moment: datetime) -> Message:
    """Write a moment in this computer's time."""
    moment = moment.astimezone()
    return in_a_row([full_date(moment.date()), clock(moment.hour * 60 + moment.minute)])


def line(home: Path, backup: Backup) -> Message:
    """Describe a backup in a list."""
    folder = backup.folder
    is_foreign = any(each.owner != backup.owner for each in archives.local(home)[:1])
    notes = [
        msg_as("note on a backup in a list", "made by another computer") if is_foreign else "",
        msg_as("note on a backup in a list", "on this computer") if folder == home / BACKUPS else str(folder),
        _REASONS.get(backup.about.reason, "") if backup.about else msg_as("note on a backup in a list", "damaged"),
    ]
    return in_a_row([when(backup.made), *notes])


def way_back(home: Path, fault: FileFault, newest: Backup | None) -> Message:
    """Say, before she presses the button, how much of her work the `newest` backup gives back."""
    if fault.is_of_key:
        copy = msg("Your backups hold a copy of this file.") if newest else KEY_FILE_NOT_NEEDED
        return sentences(msg("None of your work is lost."), copy)
    if not newest:
        return NONE_FOUND
    return sentences(
        # Translators: {backup} is its date, its time and where it is.
        msg("You have a good backup: {backup}. All your work up to then comes back.", backup=line(home, newest)),
        msg("Later work comes back too, if it can still be read.") if fault.state == "damaged" else "",
    )


def failure(home: Path) -> Message:
    """Say why the data folder got no backup, if it got none."""
    problem = tending.problems.get(home)
    return sentences(msg("No backup could be made."), problem) if problem else NOTHING


def reminder(home: Path) -> Message:
    """Say what she should do about backups, if anything."""
    if failed := failure(home):
        return failed
    if not (named := folders.named(home)):
        return NOWHERE_ELSE
    if trouble := next((each.trouble for each in named if each.problem), ""):
        return sentences(msg("A backup could not be copied."), trouble)
    about = archives.newest_about(home)
    latest = max(named, key=lambda each: each.copied)
    for each in named:
        is_behind = about and each.copied and (each.key, each.erasure) != (about.key, about.erasure)
        if about and is_behind and not folders.is_in_reach(Path(each.path)):
            if each.key != about.key:
                return msg("Plug in {folder}: its backups do not have your new passphrase yet.", folder=each.path)
            return msg("Plug in {folder}: its backups still hold something that was erased here.", folder=each.path)
    if not latest.copied:
        return msg("Plug in {folder}: it has no backup yet.", folder=latest.path) if about else NOTHING
    copied = datetime.fromisoformat(latest.copied)
    if about and latest.content != about.content and tending.now() - copied > _RECENT:
        return msg(
            "Plug in {folder}: your work was last copied there on {date}.", folder=latest.path, date=when(copied)
        )
    return NOTHING


def standing(home: Path, folder: Elsewhere) -> Message:
    """Say how one of her other folders stands."""
    if folder.problem:
        return folder.trouble
    copied = msg("No backup yet.")
    if folder.copied:
        copied = msg("Newest backup: {date}.", date=when(datetime.fromisoformat(folder.copied)))
    if folders.shares_a_disk(home, Path(folder.path)):
        return sentences(copied, msg("It is on the same disk as your work, and would be lost with it."))
    return copied


def outcome(restored: Restored) -> Message:
    """Say what a restore did."""
    if not (backup := restored.backup):
        said = [msg("Your work is restored.") if restored.lost else msg("Your work is restored, and nothing was lost.")]
    elif backup.is_of_everything:
        said = [msg("Your work is restored from the backup of {date}.", date=when(backup.made))]
    else:
        said = [msg("The dataset is back.")]
    if restored.before:
        said.append(msg("To undo this, restore the backup marked “{note}”.", note=_REASONS[Reason.BEFORE_RESTORE]))
    elif backup and backup.is_of_everything:
        said.append(msg("Check the last changes that you made."))
    if restored.withdrawn:
        said.append(
            plural(
                "This brought back {count} report that a later file withdrew. Load that file again.",
                "This brought back {count} reports that a later file withdrew. Load that file again.",
                restored.withdrawn,
            )
        )
    if restored.lost:
        said.append(msg("These datasets were damaged, and in no backup: {names}.", names=quoted(restored.lost)))
    return sentences(*said)
