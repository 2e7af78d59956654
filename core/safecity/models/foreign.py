"""The settings of a model that was made elsewhere, of which only the labels are known."""

from collections.abc import Iterable

from safecity.errors import SafeCityError
from safecity.models.base import Settings
from safecity.reports.categories import name_for


def label_names(labels: Iterable[object]) -> list[str]:
    """Name each label as a category. Raises `SafeCityError` if two would share a name.

    >>> label_names(["POSITIVE", "Phone Calls", "LABEL_2"])
    ['positive', 'phone_calls', 'label_2']
    """
    written: dict[str, object] = {}
    for label in labels:
        if (name := name_for(str(label))) in written:
            raise SafeCityError(f"The labels '{written[name]}' and '{label}' would both be '{name}'; rename one.")
        written[name] = label
    return list(written)


def foreign_settings(kind: str, title: str, labels: Iterable[object], *, single_label: bool) -> Settings:
    """Describe a model by its own labels. Unless it gives a single label, it says yes from a half."""
    names = label_names(labels)
    return Settings(
        kind, title, names, dict.fromkeys(names, 0.5), trained_on="", single_label=single_label, languages=None
    )
