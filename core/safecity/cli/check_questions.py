"""The data checks' questions at the command line, and the option that answers them."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from safecity.cli.console import printable
from safecity.errors import SafeCityError
from safecity.phrases import count

if TYPE_CHECKING:
    import pandas as pd

    from safecity.analysis.view import View
    from safecity.reports.quality import Doubt

Answers = Annotated[
    list[str] | None,
    typer.Option("--answer", metavar="KEY=yes|no", help="Answer a question of the data checks; each prints its key."),
]
_MEANINGS = {"yes": True, "no": False}
_MOST_OF_A_CHECK = 8


def read_answers(answers: list[str] | None) -> dict[str, bool]:
    """Turn `--answer` options into `Edits.overruled`. Raises `SafeCityError` for one that no check could have asked."""
    from safecity.reports.quality import CheckName

    rulings = {}
    for answer in answers or ():
        key, _, word = answer.rpartition("=")
        if word.lower() not in _MEANINGS or key.partition(":")[0] not in list(CheckName):
            raise SafeCityError("--answer takes the key that a question prints, and then =yes or =no.")
        rulings[key] = _MEANINGS[word.lower()]
    return rulings


def unused_answers(view: "View", rulings: dict[str, bool]) -> list[str]:
    """Name the answers that match nothing in this file."""
    known = {name for doubt in view.doubts for name in (doubt.key, doubt.check)}
    return [printable(f"Nothing in this file matches --answer {key}.") for key in rulings if key not in known]


def question_lines(view: "View", rows: "pd.DataFrame") -> list[str]:
    """Word the open questions about some reports, those of one check together, with the options that answer them."""
    from safecity.reports.quality.doubts import grouped

    lines = [line for group in grouped(view.questions(rows)) for line in _group_lines(group)]
    if minor := [each for each in view.questions(rows, minor_too=True) if each.minor]:
        lines.append(
            f"{count(len(minor), 'more set')} of reports may each be one incident, and a brief counts each as one "
            "person. No place depends on them. The app lists them under Your data: Data checks."
        )
    return [printable(line) for line in lines]


def _group_lines(group: "list[Doubt]") -> Iterator[str]:
    from safecity.reports.quality import wording

    shown = group[:_MOST_OF_A_CHECK]
    rest = group[_MOST_OF_A_CHECK:]
    asking = wording.asking(group[0].check)
    yield f"Question: {asking.question if group[1:] else wording.question(group[0])}"
    for doubt in shown:
        likely = (asking.yes if doubt.likely_ruling else asking.no).lower()
        yield f"  - {wording.detail(doubt).removesuffix(f' {doubt.rules[0].reason}')} {wording.reason(doubt)}"
        yield f"    Likely: {likely}."
    yield f"  {wording.effect(group[0])}"
    if len(group) == 1:
        yield f"  Add {_option(group[0], ruling=True)} or {_option(group[0], ruling=False)}"
    else:
        yield f"  To confirm them, add {' '.join(_option(each, ruling=each.likely_ruling) for each in shown)}"
        yield "  Where you disagree, change yes to no, or no to yes."
    if rest:
        whole_check = f"--answer {rest[0].check}=yes answers all of one check"
        yield f"  {count(len(rest), 'smaller question')} will follow once these are answered; {whole_check}."


def _option(doubt: "Doubt", *, ruling: bool) -> str:
    return "--answer " + shlex.quote(f"{doubt.key}={'yes' if ruling else 'no'}")
