"""Going through a WhatsApp chat, one candidate at a time."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.intake.entry import Entry
from safecity.intake.inbox import Candidate, Inbox
from safecity.intake.whatsapp import Chat, read_chat
from safecity.phrases import shortened
from safecity.workspace import collecting
from ui import controls, state
from ui.collecting import destination, entry_form
from ui.components import text

_MOST_LISTED = 200


def _open_inbox() -> controls.Slot[Inbox | None]:
    return controls.choice("inbox", every_dataset=True)


def open_chat(chat: Chat) -> None:
    """Make a chat the one that the inbox shows."""
    _open_inbox().set(Inbox(chat))
    destination.tab().set("chat")


def go_through() -> None:
    """Draw the place to drop a chat, its questions, and then its candidates."""
    if not (inbox := _open_inbox().value):
        label = "An exported chat, as text or ZIP"
        controls.file(label, lambda content, name: open_chat(read_chat(content, name)))
        st.caption(
            "In WhatsApp, open the chat's menu and choose Export chat, without media. The chat stays in memory; only "
            "the reports that you accept are saved, without any phone number."
        )
        return
    if inbox.is_settled:
        _candidates(inbox)
    else:
        _ask(inbox)
    with st.container(horizontal=True):
        if inbox.is_settled:
            controls.action("Change the answers about this chat", lambda: open_chat(inbox.chat), type="tertiary")
        controls.action("Close this chat", partial(_open_inbox().set, None), type="tertiary")


def _ask(inbox: Inbox) -> None:
    ours = partial(controls.choice, ("ours", inbox.chat.messages[0].mark(""), *inbox.senders), inbox.likely_ours)
    text.lead(f"This chat has {text.count(len(inbox.chat.messages), 'message')}.")
    label = "Which senders answer for your own group? Their messages are left out."
    controls.several(label, inbox.senders, ours(), inbox.senders.__getitem__, placeholder="None of them")
    begun = [(name, shortened(inbox.first_words.get(each, ""), 100)) for each, name in inbox.senders.items()]
    if len(inbox.chat.orders) > 1:
        days = {order: f"{day.day} {day:%B %Y}" for order, day in inbox.readings.items()}
        slot = controls.Slot(("order", id(inbox)), inbox.order, partial(setattr, inbox, "order"))
        controls.radio(
            "The dates can be read in more than one way. When was one of its last messages sent?", days, slot
        )
    controls.action(
        "Show the messages", lambda: setattr(inbox, "ours", ours().value), type="primary", disabled=not inbox.order
    )
    text.table(pd.DataFrame(begun[:_MOST_LISTED], columns=["Sender", "First words"]))


def _candidates(inbox: Inbox) -> None:
    session = state.session()
    store, dataset, seen = session.workspace, session.dataset, session.edits.chat_messages
    waiting, chosen = {each.id: each for each in inbox.candidates(seen)}, controls.choice("candidate")

    def restore(entry: Entry) -> None:
        controls.choice(("entry", entry.messages)).set(entry)
        chosen.set(entry.id)

    if waiting:
        text.lead(f"To go through: {text.count(len(waiting), 'possible report')}.")
        first = list(waiting.items())[:_MOST_LISTED]
        titles = {name: f"{inbox.heading(each)}: {shortened(each.story, 60)}" for name, each in first}
        which = controls.select("Messages", titles, chosen, titles.__getitem__)
        _candidate(inbox, waiting[which], inbox.following(waiting[which], list(waiting.values())))
    else:
        text.lead("Nothing new is left in this chat.")
    if inbox.about_ours:
        text.small(inbox.about_ours)
    if unheard := inbox.about_unheard(seen):
        text.notice(unheard)
    with st.container(horizontal=True, vertical_alignment="center"):
        entry_form.offer_to_take_back(restore, from_chat=True)
        if collecting.skipped(seen):
            again = partial(collecting.offer_skipped_again, store, dataset)
            controls.action("Offer the skipped ones again", again, type="tertiary")


def _candidate(inbox: Inbox, candidate: Candidate, following: Candidate | None) -> None:
    session = state.session()
    fresh = inbox.entry_for(candidate, session.edits.chat_messages)
    slot = controls.choice(("entry", fresh.messages), fresh)
    slot.set(entry := slot.value)
    entry.same_person_as = fresh.same_person_as
    attached = f" Not read: {text.count(candidate.attachments, 'attachment')}." * bool(candidate.attachments)
    text.small(f"The day of a message is not the day of the incident, so the date starts empty.{attached}")
    with entry_form.ask(entry, lambda _: candidate.particulars, candidate.points):
        if following:
            words = f"“{shortened(following.story, 200)}”" if following.story else "a location"
            text.small(f"Her next messages, on {following.sent:%d %b %Y}: {words}")
        with st.container(horizontal=True):
            controls.action("Accept as a report", partial(entry_form.add, entry), entry.messages, type="primary")
            if following:
                controls.action("Join her next messages", partial(inbox.joined.add, following.id), following.id)
            if len(joins := inbox.joins_in(candidate)):
                controls.action("Part them again", partial(inbox.joined.difference_update, joins), entry.messages)
            skip = partial(collecting.skip, session.workspace, session.dataset, candidate)
            controls.action("Skip", skip, entry.messages)
