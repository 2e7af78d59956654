"""A file's layout, from the user's choices, its platform's rules, its headers and a sample of its rows."""

from collections.abc import Collection, Iterable, Sequence

from safecity.errors import SafeCityError
from safecity.phrases import quoted
from safecity.reports import columns as col
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.matching import says, words_of
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.roles.answer_columns import (
    as_options,
    guess_kept_columns,
    guess_status_columns,
    guess_tag_columns,
)
from safecity.reports.reading.roles.candidates import says_when_made
from safecity.reports.reading.roles.guessing import guess_roles, story_rivals
from safecity.reports.reading.roles.personal import holds_reporters_contacts, may_be_personal, personal_columns
from safecity.reports.reading.roles.sampled import Column, sampled_columns
from safecity.reports.reading.values.moments import is_clock, is_date


def settle_layout(grid: Grid, options: ReadOptions, sheets: tuple[str, ...]) -> Layout:
    """Settle how a grid is read. Raises a `ColumnQuestion` where the columns leave a role unclear."""
    platform, every = grid.platform, {column.header: column for column in sampled_columns(grid)}

    def find(names: Sequence[str] | None, refused: Collection[str] = ()) -> tuple[str, ...]:
        found = tuple(dict.fromkeys(_find(name, grid.headers) for name in _several(names or ())))
        if private := [header for header in found if header in refused]:
            raise SafeCityError(f"Column {quoted(private)} seems to identify people, so it is never read.")
        return found

    def apart_from(*used: Collection[str]) -> list[Column]:
        excluded = personal.union(*used)
        return [column for header, column in every.items() if header not in excluded]

    # Our own `tag_phone_calls` holds no phone numbers.
    answers = col.tag.each(col.tag.names(every)) if grid.own else []
    personal = personal_columns(list(every.values()), platform) - {*find(options.columns.get("text")), *answers}
    contacts = _contacts([column for header, column in every.items() if header in personal], grid)
    reporters = find(options.columns.get("reporter", contacts))
    personal |= set(reporters)
    readable = apart_from()
    if not readable:
        raise SafeCityError(f"{grid.name} has no column of stories.")
    chosen = {role: find(names, personal) for role, names in options.columns.items() if role != "reporter"}
    free, as_option = apart_from(*chosen.values()), as_options(readable, platform)
    guessed_tags = answers if grid.own else guess_tag_columns(free, as_option)
    tag_columns = find(guessed_tags if options.tag_columns is None else options.tag_columns, personal)
    statuses = guess_status_columns(free, platform) if options.status_columns is None else options.status_columns
    # A question's own column only repeats its choices' columns.
    answered = {*tag_columns, *(as_option[header].question for header in tag_columns)}
    if grid.own:
        roles = {role: (role,) for role in ROLES if role in (column.header for column in free)} | chosen
    else:
        roles = guess_roles(apart_from(answered), chosen, platform)
    if not roles.get("text"):
        raise SafeCityError("The stories are the one column that is required; name it with --column text=HEADER.")
    if answered.issuperset(roles.get("tags", ())):
        roles["tags"] = ()

    personal |= {column.header for column in apart_from(answered, *roles.values()) if may_be_personal(column)}
    roles["reporter"] = reporters
    unused = apart_from(answered, *roles.values())
    dates, times = ([every[header] for header in roles.get(role, ())] for role in ("date", "time"))
    own_extras = [column.header for column in apart_from() if column.header.startswith(col.extra.prefix)]
    countable = [] if grid.own else [each for each in unused if each.header not in {*statuses, *options.leave_out}]
    kept = guess_kept_columns(countable, platform) if options.keep is None else options.keep
    said_utc = None if options.utc_columns is None else find(options.utc_columns)
    return Layout(
        platform=platform.name,
        columns={role: roles[role] for role in ROLES if roles.get(role)},
        story_rivals=() if grid.own else story_rivals([every[header] for header in roles["text"]], unused),
        made_columns=() if times == dates else _made_columns(dates, grid),
        utc_columns=_utc_columns(dates, times, said_utc, platform),
        tag_columns={header: as_option[header].tag for header in tag_columns},
        status_columns=find(statuses, personal),
        leave_out={_find(name, grid.headers): _several(values) for name, values in options.leave_out.items()},
        keep=find([*own_extras, *_several(kept)], personal),
        headers=tuple(column.header for column in readable),
        keepable=tuple(column.header for column in unused),
        personal=tuple(header for header in grid.headers if header in personal),
        contacts=contacts,
        header_line=grid.header_line,
        sheet=grid.sheet.name,
        sheets=sheets,
        tags_as_written=options.tags_as_written,
        encoding=grid.sheet.encoding,
    )


def _contacts(personal: list[Column], grid: Grid) -> tuple[str, ...]:
    if grid.own and col.REPORTER in grid.headers:
        return (col.REPORTER,)
    return tuple(column.header for column in personal if holds_reporters_contacts(column, grid.platform))


def _several(given: object) -> tuple[str, ...]:
    """In Python, one header or value need not be put in a list."""
    return tuple(map(str, given if isinstance(given, Iterable) and not isinstance(given, str) else [given]))


def _find(name: str, headers: tuple[str, ...]) -> str:
    matches = [name] if name in headers else [header for header in headers if words_of(header) == words_of(name)]
    if len(matches) != 1:
        raise SafeCityError(f"There is no column '{name}'; the file has {quoted(headers)}.")
    return matches[0]


def _made_columns(dates: list[Column], grid: Grid) -> tuple[str, ...]:
    if among((date.header for date in dates), [grid.platform.editable_date]):
        return tuple(among(grid.headers, grid.platform.made))
    return tuple(date.header for date in dates if says_when_made(date, grid.platform))


def _utc_columns(
    dates: list[Column], times: list[Column], said: tuple[str, ...] | None, platform: Platform
) -> tuple[str, ...]:
    """A platform's rule covers only dates with a clock: a time by itself is what someone typed."""
    headers = [column.header for column in (*dates, *times)]
    if strays := [header for header in said or () if header not in headers]:
        raise SafeCityError(f"Column {quoted(strays)} is not read as the date or the time, so it cannot be UTC.")
    marked = {column.header for column in (*dates, *times) if says("utc", column.label)} if said is None else set(said)
    # Said of a day with no clock, it can only mean the time beside it.
    if times and any(date.header in marked and not date.share(is_clock) for date in dates):
        marked = {time.header for time in times}
    if said is None:
        stamped = (each for each in (*dates, *times) if each.share(lambda cell: is_date(cell) and is_clock(cell)))
        marked.update(among((column.header for column in stamped), platform.utc))
    return tuple(header for header in dict.fromkeys(headers) if header in marked)
