"""The brief's opening as styled paragraphs, for whatever sets it from top to bottom."""

from typing import Literal, NamedTuple

from safecity.messages import msg
from safecity.phrases import full_date, in_a_row, sentences
from safecity.sharing.public.wording import Words

INK = "#1d1d27"
HEADING = "#3b3277"
MUTED = "#555563"


class Paragraph(NamedTuple):
    """Some words in one style."""

    style: Literal["title", "heading", "body", "small", "finding", "request"]
    words: str = ""
    strong: str = ""
    """Stands in bold before them."""
    under: str = ""
    """Stands on a line of its own after them."""


def outline(words: Words) -> list[Paragraph]:
    """Give all that stands above the map: the title and scope, her note, the findings, the requests and her contact."""
    parts = [
        Paragraph("body", strong=words.own("organisation")),
        Paragraph("title", words.title()),
        Paragraph("small", in_a_row([words.audience(), full_date(words.cover.written)], " · ")),
        *(Paragraph("body", each) for each in (words.basis(), *words.terms(), *words.own("note").splitlines())),
        *[Paragraph("heading", msg("What the reports show"))] * bool(words.findings),
        *(Paragraph("finding", strong=claim, under=support) for claim, support in words.findings),
        Paragraph("small", words.caution()),
        *[Paragraph("heading", msg("What we ask"))] * bool(words.requests),
        *(
            Paragraph("request", sentences(action, by), msg("{aspect}:", aspect=to), because)
            for to, action, by, because in words.requests
        ),
        Paragraph("body", strong=words.contact()),
    ]
    return [each for each in parts if each.words or each.strong]
