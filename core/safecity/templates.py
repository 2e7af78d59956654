"""HTML from the templates in `assets/templates`. Every value is translated, if it is a message, and escaped."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from safecity.messages import ENGLISH, Language, Message, msg, msg_as, plural
from safecity.paths import asset


@pass_context
def _said(context: Context, value: Any) -> Any:
    return context["language"](value) if isinstance(value, Message) else value


_environment = Environment(
    loader=FileSystemLoader(asset("templates")), autoescape=True, undefined=StrictUndefined, finalize=_said
)
_environment.globals |= {"msg": msg, "msg_as": msg_as, "plural": plural}


def render(template: str, language: Language = ENGLISH, /, **values: Any) -> str:
    """Fill in a template."""
    return _environment.get_template(template).render(values, language=language)
