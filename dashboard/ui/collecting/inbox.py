"""Going through a WhatsApp chat, one candidate at a time."""

from functools import partial

import streamlit as st

from safecity.intake.entry import Entry
from safecity.intake.inbox import Candidate, Inbox
from safecity.intake.whatsapp import Chat, read_chat
from safecity.messages import msg, plural
from safecity.phrases import full_date, in_a_row, in_quotes, sentences, shortened
from safecity.workspace import collecting
from ui import controls, state
from ui.collecting import destination, entry_fields
from ui.components import text
from ui.translation import say

_MOST_LISTED = 200


def _start_of(story: str, letters: int) -> str:
    """A plain string, which a sentence fences in as someone's own words."""
    return say(shortened(story, letters))


def _open_inbox() -> controls.Slot[Inbox | None]:
    return controls.choice("inbox", every_dataset=True)


def open_chat(chat: Chat) -> None:
    """Make a chat the one that the inbox shows."""
    _open_inbox().set(Inbox(chat))
    destination.tab().set("chat")


def go_through() -> None:
    """Draw the place to drop a chat, its questions, and then its candidates."""
    if not (inbox := _open_inbox().value):
        label = msg("An exported chat, as text or ZIP")
        controls.file(label, lambda content, name: open_chat(read_chat(content, name)))
        text.small(
            msg(
                "In WhatsApp, open the chat's menu and choose Export chat, without media. Only the reports that you "
                "accept are saved, without any phone number."
            )
        )
        return
    if inbox.is_settled:
        _candidates(inbox)
    else:
        _ask(inbox)
    with st.container(horizontal=True):
        if inbox.is_settled:
            controls.action(msg("Change the answers about this chat"), lambda: open_chat(inbox.chat), type="tertiary")
        controls.action(msg("Close this chat"), partial(_open_inbox().set, None), type="tertiary")


def _ask(inbox: Inbox) -> None:
    ours = partial(controls.choice, ("ours", inbox.chat.messages[0].mark(""), *inbox.senders), inbox.likely_ours)
    text.lead(plural("This chat has {count} message.", "This chat has {count} messages.", len(inbox.chat.messages)))
    label = msg("Which senders answer for your own group? Their messages are left out.")
    controls.several(label, inbox.senders, ours(), inbox.senders.__getitem__, placeholder=msg("None of them"))
    begun = [(name, shortened(inbox.first_words.get(each, ""), 100)) for each, name in inbox.senders.items()]
    if len(inbox.chat.orders) > 1:
        days = {order: full_date(day) for order, day in inbox.readings.items()}
        slot = controls.Slot(("order", id(inbox)), inbox.order, partial(setattr, inbox, "order"))
        controls.radio(
            msg("The dates can be read in more than one way. When was one of its last messages sent?"), days, slot
        )
    controls.action(
        msg("Show the messages"), lambda: setattr(inbox, "ours", ours().value), type="primary", disabled=not inbox.order
    )
    text.table_of([msg("Sender"), msg("First words")], begun[:_MOST_LISTED])


def _candidates(inbox: Inbox) -> None:
    session = state.session()
    store = session.workspace
    dataset = session.dataset
    seen = session.edits.chat_messages
    waiting = {each.id: each for each in inbox.candidates(seen)}
    chosen = controls.choice("candidate")

    def restore(entry: Entry) -> None:
        controls.choice(("entry", entry.messages)).set(entry)
        chosen.set(entry.id)

    if waiting:
        text.lead(
            plural("To go through: {count} possible report.", "To go through: {count} possible reports.", len(waiting))
        )
        first = list(waiting.items())[:_MOST_LISTED]
        titles = {name: in_a_row([inbox.heading(each), _start_of(each.story, 60)], ": ") for name, each in first}
        which = controls.select(msg("Messages"), titles, chosen, titles.__getitem__)
        _candidate(inbox, waiting[which], inbox.following(waiting[which], list(waiting.values())))
    else:
        text.lead(msg("Nothing new is left in this chat."))
    if inbox.about_ours:
        text.small(inbox.about_ours)
    if unheard := inbox.about_unheard(seen):
        text.notice(unheard)
    with st.container(horizontal=True, vertical_alignment="center"):
        entry_fields.offer_to_take_back(restore, from_chat=True)
        if collecting.skipped(seen):
            again = partial(collecting.offer_skipped_again, store, dataset)
            controls.action(msg("Offer the skipped ones again"), again, type="tertiary")


def _candidate(inbox: Inbox, candidate: Candidate, following: Candidate | None) -> None:
    session = state.session()
    fresh = inbox.entry_for(candidate, session.edits.chat_messages)
    slot = controls.choice(("entry", fresh.messages), fresh)
    slot.set(entry := slot.value)
    entry.same_person_as = fresh.same_person_as
    attached = plural("Not read: {count} attachment.", "Not read: {count} attachments.", candidate.attachments)
    undated = msg("The date starts empty, as it may not be the day of the message.")
    text.small(sentences(undated, attached) if candidate.attachments else undated)
    with entry_fields.ask(entry, lambda _: candidate.particulars, candidate.points):
        if following:
            words = in_quotes(_start_of(following.story, 200)) if following.story else msg("a location")
            day = full_date(following.sent.date(), short=True)
            text.small(msg("Her next messages, on {date}: {words}", date=day, words=words))
        with st.container(horizontal=True):
            controls.action(msg("Accept as a report"), partial(entry_fields.add, entry), entry.messages, type="primary")
            if following:
                controls.action(msg("Join her next messages"), partial(inbox.joined.add, following.id), following.id)
            if len(joins := inbox.joins_in(candidate)):
                controls.action(msg("Part them again"), partial(inbox.joined.difference_update, joins), entry.messages)
            skip = partial(collecting.skip, session.workspace, session.dataset, candidate)
            controls.action(msg("Skip"), skip, entry.messages)
