"""Saving a search as a category of the open dataset, and removing it."""

from safecity.reports import category_edits
from safecity.reports.categories import SITUATION, Categories
from safecity.workspace.session import Session


def save(session: Session, categories: Categories, label: str, query: str) -> str:
    """Make a category of a search, and give its name. Raises `SafeCityError` for a label or query that will not do."""
    name, declared = category_edits.make(categories, label)
    for edit in (category_edits.set_search(name, query), declared):
        session.edit(*edit)
    return name


def save_situation(session: Session, categories: Categories, label: str, situation: str) -> str:
    """Make a category of a listed situation, by its id, and give its name. Raises `SafeCityError` as `save` does."""
    return save(session, categories, label, SITUATION + situation)


def remove(session: Session, name: str) -> None:
    """Remove a category that was made from a search, with all that she has said of it."""
    session.refresh(session.page)
    for edit in category_edits.remove(session.edits, name):
        session.edit(*edit)
