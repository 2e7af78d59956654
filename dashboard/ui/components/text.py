"""Text on screen, translated and escaped. Most Streamlit elements render Markdown, so all words go through here."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Literal

import pandas as pd
import streamlit as st

from ui.translation import say

_MARKDOWN = re.compile(r"[\\`*_\[\]<>$~|&#@]|:(?=[^\s\d])|:(?=\w+:)|-(?=-)|www\.|^\s*(?:[-+=]|\d+[.)])", re.M | re.I)
"""Each match ends in the sign to escape: marks, emoji, links, dashes, and the start of a list or a rule."""


def as_html(words: str) -> str:
    """Translate and escape words for our own HTML."""
    return escape(say(words))


def title(words: str) -> None:
    """Draw a page's title."""
    st.title(label(words), anchor=False)


def subtitle(words: str) -> None:
    """Draw the heading of a large part of a page."""
    st.html(f'<p class="sc-subtitle" role="heading" aria-level="2">{as_html(words)}</p>')


def lead(sentence: str) -> None:
    """Draw a page's finding."""
    st.html(f'<p class="sc-lead">{as_html(sentence)}</p>')


def heading(words: str) -> None:
    """Draw a section's heading."""
    st.html(f'<p class="sc-heading" role="heading" aria-level="2">{as_html(words)}</p>')


def strong(sentence: str) -> None:
    """Draw a sentence in bold."""
    st.html(f'<p class="sc-line"><strong>{as_html(sentence)}</strong></p>')


def line(sentence: str) -> None:
    """Draw a sentence."""
    st.html(f'<p class="sc-line">{as_html(sentence)}</p>')


def question(sentence: str) -> None:
    """Draw a question that the user is to answer."""
    st.html(f'<p class="sc-line"><strong>{as_html(sentence)}</strong></p>', width="content")


def small(sentence: str) -> None:
    """Draw a sentence in small print."""
    st.html(f'<p class="sc-small">{as_html(sentence)}</p>')


def notice(sentence: str, tone: Literal["note", "problem"] = "note", *, floating: bool = False) -> None:
    """Draw a sentence that stands out, in the page or `floating` over it."""
    role = "alert" if tone == "problem" else "note"
    st.html(f'<div class="sc-notice {tone}{" floating" * floating}" role="{role}">{as_html(sentence)}</div>')


def label(words: str) -> str:
    """Translate and escape words for an element that Streamlit reads as Markdown. `controls` does this itself."""
    return escaped(say(words))


def escaped(words: str) -> str:
    """Escape what Markdown would read as more than text, and no more: a screen reader is given the escapes too."""
    return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)


def table(rows: pd.DataFrame) -> None:
    """Draw a few rows of a data frame, without its index. A frame can lose messages, so give those to `table_of`."""
    table_of(rows.columns, rows.itertuples(index=False, name=None))


def table_of(headers: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """Draw a few rows under their headers. On a phone, each row of a wide table becomes a card."""
    names = [as_html(str(name)) for name in headers]
    head = "".join(f"<th>{name}</th>" for name in names)
    body = "".join(
        "<tr>"
        + "".join(f'<td data-name="{name}">{_cell(cell)}</td>' for name, cell in zip(names, row, strict=True))
        + "</tr>"
        for row in rows
    )
    style = "sc-table wide" if len(names) > 3 else "sc-table"
    st.html(f'<div class="{style}"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>')


def _cell(value: object) -> str:
    """An interval stays on one line."""
    return re.sub(
        r"\([-+\d.]+ to [-+\d.]+\)",
        lambda interval: interval[0].replace(" ", "\N{NO-BREAK SPACE}"),
        as_html(str(value)),
    )


def facts(sentences: Iterable[str]) -> None:
    """Draw a list of sentences in small print."""
    st.html(f'<ul class="sc-small sc-facts">{"".join(f"<li>{as_html(each)}</li>" for each in sentences)}</ul>')


def legend(words: str, colours: Mapping[str, str]) -> None:
    """Draw a key to some colours."""
    keys = [
        f'<span><span class="sc-swatch" style="background:{colour}"></span>{as_html(name)}</span>'
        for name, colour in colours.items()
    ]
    st.html(f'<div class="sc-legend"><span>{as_html(words)}</span>{"".join(keys)}</div>')
