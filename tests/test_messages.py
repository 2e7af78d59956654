import ast
import copy
import pickle
from datetime import date

import pytest

from safecity.errors import SafeCityError
from safecity.messages import Language, msg, plural
from safecity.paths import app_root
from safecity.phrases import listed, sentences
from safecity.translations import offered
from ui.components.text import escaped

FRENCH = Language("fr", {("", "{city} has {number} since {day}."): ("Depuis le {day}, {city} en a {number}.",)})


def test_one_message_is_said_in_each_language_with_its_numbers_dates_and_lists():
    said = msg("{city} has {number} since {day}.", city=listed(["Pune", "Goa"]), number=12345, day=date(2024, 3, 1))
    assert said == "Pune and Goa has 12,345 since 1 March 2024."
    expected = "Depuis le 1 mars 2024, Pune et Goa en a 12\N{NARROW NO-BREAK SPACE}345."
    assert {FRENCH(each) for each in (said, str(SafeCityError(said)), copy.deepcopy(said), sentences("", said))} == {
        expected
    }
    assert pickle.loads(pickle.dumps(said)) == said


def test_arabic_has_six_plural_forms():
    forms = ("zero", "one", "two", "few", "many", "other")
    arabic = Language("ar", {("", "{count} day"): forms}, offered.language("ar").plural_form)
    assert [arabic(plural("{count} day", "{count} days", n)) for n in (0, 1, 2, 103, 11, 100)] == list(forms)


def test_her_words_are_neither_translated_nor_filled_in_nor_able_to_turn_a_line_round():
    language = Language("fr", {("", "Other"): ("Autre",), ("", "{tag}: {number}"): ("{tag} : {number.real}",)})
    assert language("Other") == "Other"
    assert language(msg("{tag}: {number}", tag="{number} \N{RIGHT-TO-LEFT OVERRIDE}x", number=3)) == (
        "{number} x : {number.real}"
    )
    assert Language("ar")(msg("{tag}!", tag="Gate 2")) == "\N{FIRST STRONG ISOLATE}Gate 2\N{POP DIRECTIONAL ISOLATE}!"


@pytest.mark.parametrize(
    ("words", "markdown"),
    [
        ("Yes, it's one place (at 08:05): 50%. Follow-up?", "Yes, it's one place (at 08:05): 50%. Follow-up?"),
        ("![x](http://a.invalid) www.a.b", r"!\[x\](http\://a.invalid) www\.a.b"),
        (":red[a] :100: **b** $c$ <i>", r"\:red\[a\] \:100: \*\*b\*\* \$c\$ \<i\>"),
        ("1. Gate\n- a -- b", "1\\. Gate\n\\- a \\-- b"),
    ],
)
def test_a_label_is_escaped_only_where_markdown_would_read_it(words, markdown):
    assert escaped(words) == markdown


def test_every_message_is_written_out_where_babel_finds_it():
    def english_of(node):
        makers = {"msg": 1, "msg_as": 2, "plural": 2}
        return node.args[: makers.get(ast.unparse(node.func), 0)] if isinstance(node, ast.Call) else []

    def is_hidden(node):
        # Before Python 3.12, Babel does not look inside an f-string.
        if isinstance(node, ast.JoinedStr):
            return any(map(english_of, ast.walk(node)))
        return not all(isinstance(each, ast.Constant) for each in english_of(node))

    files = [path for folder in ("core", "dashboard", "pages") for path in (app_root() / folder).rglob("*.py")]
    hidden = {path.name for path in files if any(map(is_hidden, ast.walk(ast.parse(path.read_text("utf-8")))))}
    # `msg` itself hands its English on, and Babel reads the situations' labels from their own file.
    assert hidden == {"messages.py", "catalogue.py", "tagging.py"}
