"""The messages of a chat that WhatsApp has exported, on Android or an iPhone, in any locale."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports.reading import DateOrder
from safecity.reports.reading.formats.chats import IsAChat, as_it_looks, sender_and_rest, stamp_of
from safecity.reports.reading.formats.opening import open_sheets
from safecity.reports.reading.values.clocks import in_figures, parse_clock
from safecity.reports.spelling import plain

_APP_WORDS = re.compile("\u200e(?!@)")
"""On an iPhone, this mark stands before whatever the app wrote in a sender's name. A mention is her own."""
_HALVES = {
    "am": "上午|凌晨|清晨|早上|午前|오전|vorm|öö|π.μ|पूर्वाह्न|midnight|d[ae] (?:la )?madrugada",
    "pm": "下午|中午|傍晚|晚上|午後|오후|nachm|ös|μ.μ|अपराह्न|noon",
}
_POSITIONS: dict[DateOrder, tuple[int, int, int]] = {
    "day-first": (2, 1, 0),
    "month-first": (2, 0, 1),
    "year-first": (0, 1, 2),
}
_FIRST_YEAR = 2009
_BUDDHIST_ERA = 543
_CHANGE_OF_ZONE = timedelta(days=2)
"""Messages are in order, but their clocks may run back a little."""


class ChatMessage(NamedTuple):
    """What one person sent."""

    written_date: tuple[int, ...]
    """Its three numbers, in the locale's order."""
    minutes: int
    sender: str
    text: str
    by_app: bool = False
    """Whether the text is the app's, as for a photo or a location. Only an iPhone's export says so."""

    def sent(self, order: DateOrder) -> datetime:
        """Give the moment of sending. Raises `ValueError` if the date cannot be in that order."""
        year, month, day = (self.written_date[position] for position in _POSITIONS[order])
        year += 2000 if year < 100 else 0
        year -= _BUDDHIST_ERA if year > _FIRST_YEAR + _BUDDHIST_ERA else 0
        return datetime(year, month, day) + timedelta(minutes=self.minutes)

    def mark(self, words: str) -> str:
        """Identify it by its minute and some `words`, however the phone orders dates or names the sender."""
        numbers = sorted(number % 100 for number in self.written_date)
        return hashlib.sha256(f"{numbers}{self.minutes}{' '.join(words.split())}".encode()).hexdigest()[:20]


@dataclass(frozen=True, eq=False)
class Chat:
    """A chat's messages, without the notices that have no sender. It is only ever held in memory."""

    messages: list[ChatMessage]
    orders: list[DateOrder]
    """The orders in which its dates could be written. If there are several, only the user can say."""


def read_chat(source: Path | bytes, name: str) -> Chat:
    """Read an exported chat, as text or in a ZIP. Raises `SafeCityError` for any other file."""
    try:
        open_sheets(source, name, None)
    except IsAChat as found:
        return chat_in(found.text)
    raise SafeCityError(
        msg("{file} is not an exported WhatsApp chat. In the chat's menu, choose Export chat.", file=name)
    )


def chat_in(text: str) -> Chat:
    """Read a chat's text. Raises `SafeCityError` if its dates cannot be read."""
    if not (messages := list(_messages(text))):
        raise SafeCityError(msg("This chat has no message with a full date. In the chat's menu, choose Export chat."))
    return Chat(messages, _possible_orders(messages, date.today()))


def _messages(text: str) -> Iterator[ChatMessage]:
    begun: list[tuple[ChatMessage, list[str]]] = []
    for raw in re.split(r"\r\n?|\n", text):
        line = as_it_looks(raw)
        if stamp := stamp_of(line):
            sender, rest = sender_and_rest(line, stamp)
            numbers = tuple(map(int, re.findall(r"\d+", stamp["date"])))
            by_app = bool(stamp["iphone"] and _APP_WORDS.match(raw.partition(": ")[2]))
            begun.append((ChatMessage(numbers, _minutes(stamp), sender, "", by_app), [rest]))
        elif begun:
            begun[-1][1].append(line)
    return (message._replace(text="\n".join(lines).strip()) for message, lines in begun if message.sender)


def _minutes(stamp: re.Match[str]) -> int:
    hour, minute = int(stamp["hour"]), int(stamp["minute"])
    words = (stamp["before"] or stamp["after"] or "").strip().lower()
    half = next((half for half, marks in _HALVES.items() if re.match(marks, words)), plain(words))
    minutes = parse_clock(in_figures(f"{hour}:{minute:02} {half}".strip())).minutes
    return hour * 60 + minute if minutes is None else minutes


def _possible_orders(messages: list[ChatMessage], today: date) -> list[DateOrder]:
    """List the orders of day, month and year under which every date exists, has come, and follows the last."""
    days = list({each.written_date: each._replace(minutes=0) for each in messages}.values())
    read: dict[DateOrder, list[datetime]] = {}
    for order in get_args(DateOrder):
        try:
            read[order] = [each.sent(order) for each in days]
        except ValueError:
            continue
    latest = today + _CHANGE_OF_ZONE
    read = {order: sent for order, sent in read.items() if min(sent).year >= _FIRST_YEAR}
    if not read:
        raise SafeCityError(
            msg("This chat's dates cannot be read. Set the phone to the Gregorian calendar and export again.")
        )
    # A phone with a wrong clock, or two exports in one file, fails these under every order.
    read = {order: sent for order, sent in read.items() if max(sent).date() <= latest} or read
    read = {order: sent for order, sent in read.items() if _is_in_order(sent)} or read
    # A year of two digits seldom comes first, and is taken to only where that brings the messages closer together.
    spans = {order: max(sent) - min(sent) for order, sent in read.items()}
    if any(span <= spans.get("year-first", timedelta.min) for order, span in spans.items() if order != "year-first"):
        del read["year-first"]
    return list({tuple(sent): order for order, sent in reversed(read.items())}.values())[::-1]


def _is_in_order(moments: list[datetime]) -> bool:
    return all(earlier - later <= _CHANGE_OF_ZONE for earlier, later in pairwise(moments))
