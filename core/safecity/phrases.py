"""Numbers, times and lists as they are written in every page, command and brief."""

import unicodedata
from collections.abc import Container, Iterable, Sequence


def count(number: int, noun: str = "report", plural: str = "") -> str:
    """Write a number with its noun.

    >>> count(1), count(1311), count(2, "day")
    ('1 report', '1,311 reports', '2 days')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(part: int, whole: int) -> str:
    """Write a share as a percentage, which never rounds some to none or most to all.

    >>> percent(1, 3), percent(1, 300), percent(299, 300), percent(0, 0)
    ('33%', 'under 1%', 'over 99%', '0%')
    """
    written = f"{part / max(whole, 1):.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(written, written) if 0 < part < whole else written


def clock(minutes: int) -> str:
    """Write minutes after midnight as a time.

    >>> clock(485)
    '08:05'
    """
    return "{:02}:{:02}".format(*divmod(minutes, 60))


def listed(words: Sequence[str], last: str = "and") -> str:
    """Join words as in a sentence.

    >>> listed(["a", "b", "c"]), listed(["a"]), listed([])
    ('a, b and c', 'a', '')
    """
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def quoted(names: Iterable[str]) -> str:
    """List names, each in quotes."""
    return ", ".join(f"'{name}'" for name in names)


def isolated(name: str) -> str:
    """Fence in a name that runs from right to left, which would otherwise turn the numbers after it round."""
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if backwards else name


def opening(words: str) -> str:
    """Put a capital first, and leave the rest alone.

    >>> opening("macro-F1")
    'Macro-F1'
    """
    return words[:1].upper() + words[1:]


def unused_name(name: str, taken: Container[str], pattern: str = "{} ({})") -> str:
    """Give a name, with a number added if it is taken.

    >>> unused_name("ours", ["ours", "ours (2)"]), unused_name("theirs", ["ours"])
    ('ours (3)', 'theirs')
    """
    numbered, number = name, 1
    while numbered in taken:
        number += 1
        numbered = pattern.format(name, number)
    return numbered


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Lay out cells as a Markdown table."""
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def could_settle(low: float, high: float) -> str:
    """Say a share's 95% interval to someone who has not met one.

    >>> could_settle(0.16, 0.45)
    'With more reports, it could settle anywhere from 16% to 45%.'
    """
    return f"With more reports, it could settle anywhere from {low:.0%} to {high:.0%}."


def shortened(words: str, letters: int) -> str:
    """Cut a name to so many letters at most.

    >>> shortened("Amber Station", 7), shortened("Amber", 7)
    ('Amber…', 'Amber')
    """
    return words if len(words) <= letters else f"{words[: letters - 1].rstrip()}…"
