"""The list of situations, as `assets/situations/list.toml` has it."""

import tomllib
from dataclasses import dataclass
from functools import cache

from safecity.messages import Message, msg
from safecity.paths import asset

METHOD, WHO, NEXT = "method", "who", "next"
"""Three of the list's groups. The others tell where it happened."""


@dataclass(frozen=True)
class Situation:
    """Something that a story may tell, such as a crowd, or that nobody helped."""

    id: str
    """What it is stored and translated under. It never changes."""
    group: str
    label: Message
    """A whole phrase, for a button, a table or a category."""
    in_name: str
    """Its words within a theme's English name."""
    form: str = ""
    """The built-in category that says the same."""
    unless: str = ""
    """The situation that overrules it. She may not have gone to the police at first, and gone later."""
    is_plain: bool = False
    """True for one that is too general to point out, such as a street. It can still help to name a theme."""
    is_withheld: bool = False
    """True for one whose finds were too often wrong, or too few to judge: see `safecity situations`."""

    @property
    def is_news(self) -> bool:
        """Whether it tells something that the built-in categories do not."""
        return not (self.is_plain or self.form)


@cache
def all_situations() -> dict[str, Situation]:
    """Give every situation by its id, even those that are withheld."""
    groups = tomllib.loads(asset("situations/list.toml").read_text("utf-8"))
    return {
        key: Situation(key, group, **fields | {"label": msg(fields["label"])})
        for group, own in groups.items()
        for key, fields in own.items()
    }


@cache
def offered() -> dict[str, Situation]:
    """Give the situations whose finds are right often enough to show, by id."""
    return {key: each for key, each in all_situations().items() if not each.is_withheld}
