"""A chat as an inbox: each sender's messages that belong together are a candidate for one report."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

import regex

from safecity.drafting.particulars import Particulars, read_particulars
from safecity.errors import SafeCityError
from safecity.intake.chat_words import Content, is_a_helpers, what_it_says, without_contacts
from safecity.intake.entry import Entry
from safecity.intake.whatsapp import Chat
from safecity.languages import identify
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import clock, full_date, in_a_row, listed
from safecity.reports.reading import DateOrder
from safecity.reports.reading.values.points import Point

_PAUSE = timedelta(hours=3)
"""After this long, what she sends is taken to be another matter, until the user joins the two."""
_PHONE = regex.compile(r"\+?\d[\d ()\p{Pd}]{6,}")
_DIGITS_SHOWN = 3
_MOST_NAMED = 5


class Part(NamedTuple):
    """One message of a candidate."""

    mark: str
    sent: datetime
    said: Content


@dataclass(frozen=True)
class Candidate:
    """Messages of one sender that may be one report. Numbers and addresses have been taken out of their words."""

    sender: str
    parts: tuple[Part, ...]

    @property
    def id(self) -> str:
        """The id of the report that it becomes."""
        return f"chat-{self.parts[0].mark[:12]}"

    @property
    def sent(self) -> datetime:
        """When it was begun, which is not when the incident happened."""
        return self.parts[0].sent

    @property
    def story(self) -> str:
        """Her words, a message to a line."""
        # A number may be spread over two messages.
        return without_contacts("\n".join(part.said.words for part in self.parts if part.said.words))

    @property
    def points(self) -> list[Point]:
        """The locations that she shared, in order."""
        return list(dict.fromkeys(part.said.point for part in self.parts if part.said.point))

    @property
    def attachments(self) -> int:
        """How many photos, recordings and the like came with it. None of them is read."""
        return sum(part.said.has_attachment for part in self.parts)

    @cached_property
    def particulars(self) -> Particulars:
        """What her words mention. "Yesterday" is reckoned from the day of the message that says it."""
        language = identify(self.story)
        each = [read_particulars(part.said.words, part.sent.date(), language) for part in self.parts]
        merged = ({one.value: one for mentions in fact for one in mentions} for fact in zip(*each, strict=True))
        return Particulars(*(tuple(fact.values()) for fact in merged))


@dataclass(eq=False)
class Inbox:
    """An open chat, with what the user has said of it. It is only ever held in memory."""

    chat: Chat
    order: DateOrder | None = None
    ours: Collection[str] | None = None
    """The senders who answer for the group; None until she says."""
    joined: set[str] = field(default_factory=set)
    """The ids of the candidates that go on from their sender's last one."""

    def __post_init__(self) -> None:
        if len(self.chat.orders) == 1:
            self.order = self.chat.orders[0]

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to ask before the candidates can be shown."""
        return self.order is not None and self.ours is not None

    @property
    def readings(self) -> dict[DateOrder, date]:
        """The day of one message under each order that the dates could be in, for her to tell which is right."""
        days = ({order: each.sent(order).date() for order in self.chat.orders} for each in self.chat.messages[::-1])
        return max(days, key=lambda read: len(set(read.values())))

    @cached_property
    def senders(self) -> dict[str, str]:
        """How each sender is shown, in order of first message. Of a phone number, that is only its last digits."""
        shown: dict[str, str] = {}
        seen = Counter[str]()
        for sender in dict.fromkeys(each.sender for each in self.chat.messages):
            name = _PHONE.sub(lambda number: "…" + regex.sub(r"\D", "", number[0])[-_DIGITS_SHOWN:], sender)
            seen[name] += 1
            shown[sender] = name if seen[name] == 1 else f"{name} ({seen[name]})"
        return shown

    @cached_property
    def first_words(self) -> dict[str, str]:
        """The first thing that each sender says beyond a greeting, by which the user can tell who she is."""
        spoken = zip(self.chat.messages[::-1], self._said[::-1], strict=True)
        return {message.sender: said.words for message, (said, _) in spoken if said.words}

    @property
    def likely_ours(self) -> list[str]:
        """The senders whose first words are a helper's greeting. A wrong guess hides reports, so she is asked."""
        return [each for each in self.senders if is_a_helpers(self.first_words.get(each, ""))]

    @property
    def about_ours(self) -> Message:
        """Say whose messages are left out; "" if nobody's are."""
        names = listed([self.senders[each] for each in self.ours or ()])
        return msg("Left out, as your own group's: the messages of {names}.", names=names) if names else NOTHING

    @cached_property
    def _said(self) -> list[tuple[Content, str]]:
        """What each message says, and its mark. No sender or number goes into that, so none can be guessed from it."""
        marked = []
        alike = Counter[str]()
        for each in self.chat.messages:
            said = what_it_says(each.text, by_app=each.by_app)
            content = f"{said.words}{said.point or ''}{said.has_attachment and not said.words}"
            # Two people may send the same words, or a photo each, in one minute.
            alike[mark := each.mark(content)] += 1
            marked.append((said, each.mark(f"{content} {alike[mark]}")))
        return marked

    def candidates(self, seen: Container[str] = ()) -> list[Candidate]:
        """List the candidates, oldest first, without the messages whose marks have been `seen`."""
        found: list[Candidate] = []
        latest: dict[str, int] = {}
        for each in self._conversations(seen):
            if not (each.story or each.points):
                continue
            if each.id in self.joined and (at := latest.get(each.sender)) is not None:
                found[at] = Candidate(each.sender, found[at].parts + each.parts)
            else:
                latest[each.sender] = len(found)
                found.append(each)
        return found

    def unheard(self, seen: Container[str] = ()) -> list[Candidate]:
        """List the conversations that hold only a recording, a photo or the like. One may be a report all the same."""
        return [each for each in self._conversations(seen) if not (each.story or each.points)]

    def about_unheard(self, seen: Container[str] = ()) -> Message:
        """Say where in WhatsApp to find the latest `unheard` conversations; "" if there is none."""
        if not (found := self.unheard(seen)):
            return NOTHING
        return plural(
            "Not offered: {count} conversation with only a recording, a photo or a file ({latest}). "
            "If one is a report, add it by hand.",
            "Not offered: {count} conversations with only a recording, a photo or a file ({latest}). "
            "If one is a report, add it by hand.",
            len(found),
            latest=in_a_row(map(self.heading, found[-_MOST_NAMED:]), "; "),
        )

    def heading(self, candidate: Candidate) -> Message:
        """Say who sent a candidate, and when."""
        sent = candidate.sent
        return msg(
            "{sender}, sent {date}, {time}",
            sender=self.senders[candidate.sender],
            date=full_date(sent.date(), short=True),
            time=clock(sent.hour * 60 + sent.minute),
        )

    def following(self, candidate: Candidate, waiting: list[Candidate]) -> Candidate | None:
        """Give the same sender's next candidate, which may be joined to this one."""
        return next((each for each in waiting[waiting.index(candidate) + 1 :] if each.sender == candidate.sender), None)

    def joins_in(self, candidate: Candidate) -> set[str]:
        """Give the ids of the `joined` candidates that are now part of this one."""
        return self.joined & {Candidate(candidate.sender, (part,)).id for part in candidate.parts[1:]}

    def entry_for(self, candidate: Candidate, seen: Mapping[str, str]) -> Entry:
        """Start a candidate's report: her words and the last location that she shared, but no date.

        `seen` gives the report that each earlier message went into, which tells who she is even with no hash of her.
        """
        hers = (part for each in self._conversations(()) if each.sender == candidate.sender for part in each.parts)
        earlier = {report for part in hers if part.said.words and (report := seen.get(part.mark))}
        return Entry(
            candidate.id,
            candidate.story,
            point=next(reversed(candidate.points), None),
            teller=candidate.sender,
            same_person_as=sorted(earlier),
            messages=tuple(part.mark for part in candidate.parts),
        )

    def _conversations(self, seen: Container[str]) -> Iterator[Candidate]:
        if self.order is None or self.ours is None:
            raise SafeCityError("First say how the chat's dates are written, and which senders are your own group.")
        begun: list[tuple[str, list[Part]]] = []
        going: dict[str, tuple[datetime, list[Part]]] = {}
        for message, (said, mark) in zip(self.chat.messages, self._said, strict=True):
            if message.sender in self.ours:
                continue
            sent = message.sent(self.order)
            last, parts = going.get(message.sender, (None, []))
            if last is None or abs(sent - last) > _PAUSE:
                begun.append((message.sender, parts := []))
            going[message.sender] = sent, parts
            if any(said) and mark not in seen:
                parts.append(Part(mark, sent, said))
        return (Candidate(sender, tuple(parts)) for sender, parts in begun if parts)
