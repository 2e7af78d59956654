"""A form for collecting reports, as an XLSForm for KoboToolbox or ODK."""

import io
import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import pandas as pd
import regex

from safecity.errors import SafeCityError
from safecity.languages import ENGLISH, ROMANISED_HINDI, identify
from safecity.messages import msg
from safecity.phrases import listed
from safecity.reports.categories import FORMS, OTHER, TYPED_ANSWERS, Categories, Category, name_for
from safecity.reports.reading.lexicon.xlsform_words import (
    CATEGORIES,
    CATEGORY_CODES,
    CONSENT,
    CONSENT_CODE,
    xlsform_words,
)
from safecity.reports.tagging import Tagging

STEPS = {
    "KoboToolbox": (
        # Translators: in these steps, name the buttons as KoboToolbox and ODK Central do in your language.
        msg("Sign in, press New, choose Upload an XLSForm, and give it this file."),
        msg("Press Deploy. Under Collect data, allow submissions without a username and password."),
        msg("Copy the form's link, and send it to people."),
    ),
    "ODK Central": (
        msg("Open your project, press New, and give it this file."),
        msg("Press Publish."),
        msg("Under Public Access, create a link, and send it to people."),
    ),
}
"""How to put the form on each platform."""
TRANSLATED = msg("The form is model-translated from English, so have a speaker read it first.")
_STORIES_SAMPLED = 200
_SHARE_OF_STORIES = 0.05
_USES = 3
Row = dict[str, Any]
"""A sheet's row. A value that differs by language is a dictionary."""


def languages_on_offer() -> list[str]:
    """List the codes of the languages in which the form can ask."""
    return list(xlsform_words())


def languages_of(stories: "pd.Series[str]") -> list[str]:
    """Give those of the form's languages that some stories are in, commonest first; all of them if that is none."""
    told = stories[stories != ""]
    codes = told[:: max(len(told) // _STORIES_SAMPLED, 1)].map(identify).replace(ROMANISED_HINDI, "hi")
    shares = codes.value_counts(normalize=True)
    common = [code for code in shares.index[shares >= _SHARE_OF_STORIES] if code in xlsform_words()]
    return common or languages_on_offer()


def choices_of(tagging: Tagging) -> Categories:
    """Give the categories that a form starts with: her own and those that she asks about, or else the built-in ones.

    Anyone can open the form, so a rare tag, which may be a reporter's own words, is not among them.
    """
    used = tagging.answers.sum()
    asked = tagging.answers.count()
    tagged = tagging.answers.notna().any(axis="columns").sum()
    # Three reports typed in by hand have used a category or two, and were asked about all the built-in ones.
    usual = {name for name in FORMS if 2 * asked.get(name, 0) > tagged}
    hers = askable(tagging.categories()).where(lambda each: each.is_own or each.name in usual)
    return hers.where(lambda each: each.may_be_shared or used.get(each.name, 0) >= _USES) or Categories.named(FORMS)


def tick_boxes(offered: Categories, chosen: Iterable[str]) -> Categories:
    """Give the categories that she chose by name or label, and a new one for any other words."""
    by_label = {name_for(each.label): name for name, each in offered.items()}
    typed = (each.strip().replace("|", "/") for each in chosen if each.strip())
    names = {each if each in offered else by_label.get(name_for(each), name_for(each)): each for each in typed}
    return Categories({name: offered.get(name) or Category(name, words, "") for name, words in names.items()})


def askable(categories: Categories) -> Categories:
    """Give the categories that a person could be asked to tick."""
    every = Categories(categories | {name: categories[name] for name in FORMS})
    return every.where(lambda each: not (each.is_hidden or each.is_vague or each.search or each.name == TYPED_ANSWERS))


def write_xlsform(categories: Iterable[Category], languages: Sequence[str]) -> bytes:
    """Write the workbook. The form opens in the first language. Raises `SafeCityError` for one that it lacks."""
    import xlsxwriter
    from babel import Locale

    languages = list(dict.fromkeys(languages))
    if not languages or set(languages) - set(xlsform_words()):
        raise SafeCityError(f"Choose the form's languages from {listed(languages_on_offer())}.")
    titles = {code: f"{Locale(code).language_name} ({code})" for code in languages}
    choices = [{"list_name": "yes_no", "name": name, "label": _words(name)} for name in ("yes", "no")]
    choices += [_choice(each) for each in {each.name: each for each in (*categories, Categories()[OTHER])}.values()]
    settings = {
        "form_title": xlsform_words()[languages[0]]["title"],
        "form_id": "safecity_reports",
        # A server takes a changed form only under a new version.
        "version": f"{datetime.now():%Y%m%d%H%M}{zlib.crc32(repr(choices).encode()) % 100:02}",
        "default_language": titles[languages[0]],
    }
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, rows in {"survey": _survey(), "choices": choices, "settings": [settings]}.items():
            _write_sheet(book.add_worksheet(name), [_by_column(row, titles) for row in rows])
    return content.getvalue()


def _words(key: str) -> dict[str, str]:
    return {code: words.get(key, "") for code, words in xlsform_words().items()}


def _survey() -> list[Row]:
    def question(widget: str, name: str, **more: Any) -> Row:
        asked = {"type": widget, "name": name, "label": _words(name), "hint": _words(f"{name}_hint")}
        return asked | {"relevant": f"${{{CONSENT}}} = 'yes'"} | more

    return [
        question("select_one yes_no", CONSENT, hint=_words("consent_hint"), relevant="", required="yes"),
        question("text", "story", appearance="multiline"),
        question(f"select_multiple {CATEGORIES}", CATEGORIES),
        question("date", "date", constraint=". <= today()", constraint_message=_words("date_message")),
        question("time", "time"),
        question("text", "place"),
        # Without a map to choose on, the point would be wherever her phone is.
        question("geopoint", "point", appearance="placement-map"),
        {"type": "calculate", "name": CONSENT_CODE, "calculation": f"${{{CONSENT}}}"},
        {"type": "calculate", "name": CATEGORY_CODES, "calculation": f"${{{CATEGORIES}}}"},
    ]


def _choice(category: Category) -> Row:
    """Make a tick box's row. Its name is read back as a tag, so it keeps her spelling where that is safe."""
    spelt = "_".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", category.label))
    is_ours = category.name in xlsform_words()[ENGLISH]["choices"]
    labels = {code: words["choices"].get(category.name) for code, words in xlsform_words().items()}
    if not is_ours or category.label != Categories().label(category.name):
        labels = dict.fromkeys(labels, _as_plain_text(category.label))
    name = spelt if not is_ours and name_for(spelt) == category.name else category.name
    return {"list_name": CATEGORIES, "name": name, "label": labels}


def _as_plain_text(label: str) -> str:
    """Make a label plain text. In an XLSForm, `${…}` stands for an answer, and `<…>` and `[…](…)` are markup."""
    return label.replace("${", "$ {").replace("](", "] (").replace("<", "‹").replace(">", "›")


def _by_column(row: Row, titles: Mapping[str, str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for name, value in row.items():
        is_worded = isinstance(value, dict)
        cells |= {f"{name}::{title}": value[code] for code, title in titles.items()} if is_worded else {name: value}
    return cells


def _write_sheet(sheet: Any, rows: list[dict[str, str]]) -> None:
    for column, header in enumerate(dict.fromkeys(name for row in rows for name in row)):
        sheet.set_column(column, column, 40 if "::" in header else 24)
        for line, cell in enumerate([header, *(row.get(header) for row in rows)]):
            if cell:
                sheet.write_string(line, column, cell)
