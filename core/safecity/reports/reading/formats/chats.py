"""Telling an exported WhatsApp chat from a file of reports."""

import re
from collections.abc import Iterable
from itertools import islice

from safecity.errors import SafeCityError
from safecity.messages import msg

_HALF = r"[^\W\d][^\d\]\-–]{0,20}?"
_STAMP = re.compile(
    r"(?P<iphone>\[)?(?P<date>\d{1,4}([./-]) ?\d\d?\3 ?\d{1,4})\.?(?: ?[гр]\.)?[,،]? (?:(?:à|às|um|kl\.|klo) )?"
    rf"(?:(?P<before>{_HALF}) ?)?(?P<hour>\d\d?)(?:[:.]| h )(?P<minute>\d\d)(?:[:.]\d\d)?(?: ?(?P<after>{_HALF}))?"
    r"(?(iphone)\] | [-–] )"
)
_LOOKS = str.maketrans("\u00a0\u202f\u2009", "   ", "\ufeff\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2068\u2069")
_CLOCK_FIRST = re.compile(r"^\[(\d\d?:\d\d[^,\]]{0,8}), ([\d./-]{6,10})\]")
"""As messages are copied from WhatsApp on a computer."""
_UNDATED = re.compile(r"\[\d\d?[./-]\d\d?\.?,? \d\d?[:.]\d\d[^\]]{0,8}\] [^:]{1,60}: ")
"""As they are copied on a phone, with no year."""
_PHONE_NUMBER = re.compile(r"\+\d[\d ()\-‑]{7}")
_ENCRYPTED = re.compile(r"(?i)end-to-end|extremo a extremo|ponta a ponta|bout en bout|ende-zu-ende|एंड-टू-एंड|مشفرة")
_FIRST_LINES = 200
_LONGEST_SENDER = 60


class IsAChat(SafeCityError):
    """The file is a chat, whose messages are not reports until a person accepts them."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(
            msg("{file} is a WhatsApp chat. Open it in the app, under Collect reports.", file=name),
            hint="Or use `safecity inbox`. Someone must say which of its messages are reports.",
        )
        self.text = text


def as_it_looks(line: str) -> str:
    """Return a line without the marks of direction and the special spaces that WhatsApp puts in, its date first."""
    return _CLOCK_FIRST.sub(r"[\2, \1]", line.translate(_LOOKS))


def stamp_of(line: str) -> re.Match[str] | None:
    """Find the date and time with which a message begins, in a line `as_it_looks`.

    >>> stamp_of("[3/14/26, 9:41:07 PM] Asha: Hi").group("date", "hour", "after"), stamp_of("14/03/2026 he came")
    (('3/14/26', '9', 'PM'), None)
    """
    return _STAMP.match(line)


def sender_and_rest(line: str, stamp: re.Match[str]) -> tuple[str, str]:
    """Part a message's first line after its sender's name. A notice has no sender, though it may quote a colon."""
    sender, colon, rest = f"{line[stamp.end() :].rstrip()} ".partition(": ")
    is_name = colon and len(sender) <= _LONGEST_SENDER and not (len(re.findall('["“”„«»]', sender)) % 2)
    return (sender.lstrip("~ "), rest.strip()) if is_name else ("", "")


def is_chat(lines: Iterable[str]) -> bool:
    """Tell whether a text's first lines are a chat's: one that opens with a message, or else has several."""
    head = [as_it_looks(line) for line in islice(filter(str.strip, lines), _FIRST_LINES)]
    stamped = [(line, stamp) for line in head if (stamp := stamp_of(line))]
    opens_so = bool(stamped) and stamped[0][0] is head[0]
    if (opens_so and _ENCRYPTED.search(head[0])) or any(map(_UNDATED.match, head[:1])):
        return True
    # A group's chat may begin with hundreds of notices that some number has joined.
    sent = sum(bool(sender_and_rest(line, at)[0] or _PHONE_NUMBER.match(line, at.end())) for line, at in stamped)
    # A list of stories may begin each with its date, and one of them may hold a colon.
    return 4 * sent >= len(stamped) and (sent > 2 or opens_so)
