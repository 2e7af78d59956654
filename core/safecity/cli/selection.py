"""A FILE or a kept dataset as the pages would see it, with the filters that commands share."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from safecity.cli.check_questions import read_answers, unused_answers
from safecity.cli.console import note, progress_bar
from safecity.cli.files import Reports
from safecity.cli.workspace import KeptDataset, named_checkpoint
from safecity.errors import SafeCityError

if TYPE_CHECKING:
    from safecity.analysis.view import View
    from safecity.reports.categories import Categories
    from safecity.workspace.session import Session


def open_session(file: Reports) -> "Session":
    """Give a session like the app's, with the dataset open. A FILE is an upload, of which nothing is stored."""
    from safecity.workspace.session import Session
    from safecity.workspace.shelf import Shelf
    from safecity.workspace.uploads import Upload

    if isinstance(file, KeptDataset):
        return file.session
    session = Session(Shelf())
    reading = file.read_whole(file.options)
    session.open_upload(Upload.of(file.name, reading.reports))
    session.edit("corrections", reading.corrections)
    return session


def named_categories(declared: "Categories", typed: list[str] | None, option: str) -> list[str]:
    """Give the names of the categories that an option gave by name or label. Raises `SafeCityError` for any other."""
    from safecity.reports.categories import name_for

    offered = declared.where(lambda each: not each.is_hidden)
    by_label = {name_for(each.label): name for name, each in offered.items()}
    names = [name if name in offered else by_label.get(name_for(name), name_for(name)) for name in typed or ()]
    if set(names) - set(offered):
        raise SafeCityError(f"{option} takes one of {', '.join(offered)}.")
    return names


def open_selection(
    file: Reports,
    model: str | None,
    city: str | None,
    categories: list[str] | None,
    since: datetime | None,
    until: datetime | None,
    answers: list[str] | None,
) -> tuple["Session", "View", dict[str, Any]]:
    """Give a session, the view that the app would show, and the inputs under which it has that view and the filters.

    A wrong category or city is told before the model reads anything, which can take minutes.
    """
    from safecity.analysis.filters import Filters
    from safecity.reports import columns as col
    from safecity.workspace.results import data

    rulings = read_answers(answers)
    session = open_session(file)
    checkpoint = named_checkpoint(model, file) if model else None
    tagged = col.tag.names(session.get(data.edited))
    declared = session.get(data.tagging).categories([*tagged, *(checkpoint.settings.labels if checkpoint else ())])
    categories = named_categories(declared, categories, "--form")
    overruled = session.edits.overruled | rulings
    checked = session.get(data.assessment, overruled=overruled).table
    cities = [name for name in checked[col.CITY].value_counts().index if name]
    chosen = tuple(name for name in cities if city and name.casefold() == city.strip().casefold())
    if city and not chosen:
        raise SafeCityError(f"No report is from {city}; the busiest cities are {', '.join(cities[:8]) or 'not given'}.")
    first, last = (day.date() if day else None for day in (since, until))
    filters = Filters(tuple(categories), (), first, last).narrowed(col.CITY, chosen)
    if checkpoint:
        with progress_bar("Reading the stories") as progress:
            session.wait_for(data.scores, progress, checkpoint=checkpoint)
        view = session.get(data.view, checkpoint=checkpoint, overruled=overruled)
    else:
        view = session.get(data.view_from_tags, overruled=overruled)
    for line in unused_answers(view, rulings):
        note(line)
    return session, view, {"filters": filters, "checkpoint": checkpoint, "overruled": overruled}
