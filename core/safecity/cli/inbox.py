"""`safecity inbox`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from safecity.cli.console import note, printable
from safecity.cli.workspace import can_ask, open_workspace, settle_lock
from safecity.errors import SafeCityError
from safecity.phrases import count, listed, quoted

if TYPE_CHECKING:
    from safecity.intake.entry import Entry
    from safecity.intake.inbox import Candidate, Inbox
    from safecity.workspace.store import Workspace

Ids = list[str] | None


def inbox(
    chat: Annotated[Path, typer.Argument(metavar="CHAT", help="An exported WhatsApp chat, as text or ZIP.")],
    dataset: Annotated[str, typer.Option(metavar="NAME", help="The kept dataset. A new name starts one.")],
    ours: Annotated[
        list[str] | None, typer.Option(metavar="SENDER", help="A sender who answers for your group; '' for none.")
    ] = None,
    date_order: Annotated[
        Literal["day-first", "month-first", "year-first"] | None, typer.Option(help="How to read 04/03/2024.")
    ] = None,
    join: Annotated[Ids, typer.Option(metavar="ID", help="Join a candidate to its sender's one before.")] = None,
    accept: Annotated[Ids, typer.Option(metavar="ID", help="Add a candidate as a report, with no date.")] = None,
    skip: Annotated[Ids, typer.Option(metavar="ID", help="Never offer a candidate again.")] = None,
) -> None:
    """Go through a WhatsApp chat's messages, and accept, join or skip each candidate for a report."""
    from safecity.intake.inbox import Inbox
    from safecity.intake.whatsapp import read_chat
    from safecity.workspace.store import checked_name

    box = Inbox(read_chat(chat, chat.name))
    _settle_order(box, date_order)
    _settle_ours(box, ours)
    name = checked_name(dataset)
    store = open_workspace()
    offered = {each.id for each in box.candidates(_seen(store, name))}
    box.joined |= {*(join or ())}
    waiting = {each.id: each for each in box.candidates(_seen(store, name))}
    if unknown := ({*(accept or ()), *(skip or ())} - waiting.keys()) | (box.joined - offered):
        raise SafeCityError(f"No candidate {quoted(sorted(unknown))} is waiting, so nothing was changed.")
    if {*(accept or ())} & {*(skip or ())} or box.joined & waiting.keys():
        raise SafeCityError("A candidate cannot be both accepted and skipped, nor joined if it is its sender's first.")
    for each in dict.fromkeys([*(accept or ()), *(skip or ())]):
        entry = box.entry_for(waiting[each], _seen(store, name))
        _decide(store, name, waiting[each], entry if each in (accept or ()) else None)
    if can_ask() and not (accept or skip):
        _go_through(store, name, box)
    elif left := box.candidates(_seen(store, name)):
        typer.echo("\n\n".join(_described(box, each) for each in left))
        note("Answer with --accept ID, --skip ID and --join ID, or run this in a terminal.")
    seen = _seen(store, name)
    note(f"Waiting: {count(len(box.candidates(seen)), 'candidate')}. {printable(box.about_unheard(seen))}".strip())


def _seen(store: "Workspace", name: str) -> dict[str, str]:
    return store.edits(store.open(name)).chat_messages if name in store.datasets() else {}


def _settle_order(box: "Inbox", given: str | None) -> None:
    question = f"This chat's dates can be read as {listed(box.chat.orders, either=True)}."
    if not (given or box.order) and can_ask():
        given = typer.prompt(f"{question} Which is right?", err=True)
    if given or not box.order:
        box.order = next((each for each in box.chat.orders if each == given), box.order)
    if not box.order:
        raise SafeCityError(f"{question} Say which with --date-order.")


def _settle_ours(box: "Inbox", given: list[str] | None) -> None:
    names = {shown: sender for sender, shown in box.senders.items()}
    senders = printable(quoted(names))
    likely = [box.senders[each] for each in box.likely_ours]
    if given is None and can_ask():
        note(f"The senders are {senders}.")
        typed = typer.prompt(
            "Which answer for your group? Part them by ; or give - for none", ";".join(likely) or "-", err=True
        )
        given = [each.strip() for each in typed.split(";") if each.strip() != "-"]
    if given is None:
        raise SafeCityError(
            f"Which senders answer for your own group? They are {senders}. Add --ours for each; the likely answer is "
            f"{printable(' '.join(f'--ours {quoted([each])}' for each in likely or ['']))}."
        )
    if unknown := set(filter(None, given)) - names.keys() - box.senders.keys():
        raise SafeCityError(f"No sender is {quoted(sorted(unknown))}; they are {senders}.")
    box.ours = [names.get(each, each) for each in given if each]


def _described(box: "Inbox", candidate: "Candidate") -> str:
    lines = [f"{candidate.id}: {box.heading(candidate)}", *(f"  {each}" for each in candidate.story.splitlines())]
    lines += [f"  Location: {latitude}, {longitude}" for latitude, longitude in candidate.points[-1:]]
    return "\n".join(map(printable, lines))


def _decide(store: "Workspace", name: str, candidate: "Candidate", entry: "Entry | None") -> None:
    from safecity.workspace import collecting

    if name not in store.datasets():
        settle_lock(store)
        collecting.start_empty(store, name)
    if entry:
        collecting.add(store, name, entry)
    else:
        collecting.skip(store, store.open(name), candidate)
    note(f"Added {candidate.id} to '{name}'." if entry else f"Skipped {candidate.id}.")


def _go_through(store: "Workspace", name: str, box: "Inbox") -> None:
    later: set[str] = set()
    while True:
        seen = _seen(store, name)
        waiting = box.candidates(seen)
        if not (candidate := next((each for each in waiting if each.id not in later), None)):
            return
        note(f"\n{_described(box, candidate)}")
        answers = "a to accept, s to skip"
        if following := box.following(candidate, waiting):
            note(f"Her next messages:\n{_described(box, following)}")
            answers += ", j to join her next messages to it"
        answer = typer.prompt(f"Type {answers}, or nothing to decide later", "", show_default=False, err=True).lower()
        if answer == "j" and following:
            box.joined.add(following.id)
        elif answer in ("a", "s"):
            entry = _completed(box.entry_for(candidate, seen), candidate) if answer == "a" else None
            _decide(store, name, candidate, entry)
        else:
            later.add(candidate.id)


def _completed(entry: "Entry", candidate: "Candidate") -> "Entry":
    for field, mentions in zip(("day", "clock", "place"), candidate.particulars, strict=True):
        for value, words in mentions:
            shown = f"{value:%H:%M}" if field == "clock" else value
            if typer.confirm(printable(f"Use {shown}? From: “{words}”"), err=True):
                setattr(entry, field, value)
                break
    return entry
