"""The questions of the XLSForm that this program writes, by which it knows that form's exports."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

CONSENT = "consent_to_count"
CATEGORIES = "categories"
CONSENT_CODE, CATEGORY_CODES = "consent_code", "category_codes"
"""Hidden copies of those two answers. They have no labels, so every export gives them as they are stored."""
ROLE_QUESTIONS = {
    "text": "story",
    "date": "date",
    "time": "time",
    "place": "place",
    "point": "point",
    "tags": CATEGORIES,
}
"""The name of the question that fills each role."""


@cache
def xlsform_words() -> dict[str, dict[str, Any]]:
    """Give the form's words in each language. A question's label stands under its name."""
    return tomllib.loads(files(__package__).joinpath("xlsform_words.toml").read_text("utf-8"))
