"""A file's layout, from the user's choices, its platform's rules, its headers and a sample of its rows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import quoted
from safecity.reports import columns as col
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.headers import is_computed, is_personal
from safecity.reports.reading.lexicon.matching import says, words_of
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.questions import ColumnQuestion, Question
from safecity.reports.reading.roles.answer_columns import (
    as_tick_boxes,
    guess_kept_columns,
    guess_status_columns,
    guess_tag_columns,
)
from safecity.reports.reading.roles.candidates import says_when_made
from safecity.reports.reading.roles.coordinates import axis_questions, order_in_header, order_questions, point_questions
from safecity.reports.reading.roles.guessing import guess_roles, story_rivals
from safecity.reports.reading.roles.passed_over import Roles, rival_questions, unknown_column_questions, was_rival
from safecity.reports.reading.roles.personal import may_be_personal, personal_columns, tells_reporters_apart
from safecity.reports.reading.roles.sampled import FileColumn, sampled_columns
from safecity.reports.reading.roles.unwanted import consent_questions, layer_questions
from safecity.reports.reading.values.moments import is_clock, is_date

_POINT_ROLES = ("latitude", "longitude", "point")
_BESIDE_OWN = ("categories", "tags_in_source", *col.VIEW.dtypes)


def settle_layout(grid: Grid, options: ReadOptions, sheets: tuple[str, ...]) -> tuple[Layout, list[Question]]:
    """Settle how a grid is read, and give the questions that come next. Their answers may raise others."""
    platform, every = grid.platform, {column.header: column for column in sampled_columns(grid)}
    if known := {role: (header,) for role, header in grid.sheet.roles.items()}:
        options = replace(options, columns={**known, **options.columns}, point_order=options.point_order or "lat-lon")

    def find(names: Sequence[str] | None, refused: Collection[str] = ()) -> tuple[str, ...]:
        found = tuple(dict.fromkeys(_find(name, grid.headers) for name in _several(names or ())))
        if private := [header for header in found if header in refused]:
            raise SafeCityError(
                msg("Column {columns} seems to identify people, so it is never read.", columns=quoted(private))
            )
        return found

    def apart_from(*used: Collection[str]) -> list[FileColumn]:
        excluded = personal.union(*used)
        return [column for header, column in every.items() if header not in excluded]

    # Personal columns come first, so that no later guess can read one.
    ours, no_role = own_headers(grid), find(options.no_role)
    # Our own `tag_phone_calls` holds no phone numbers.
    answers = col.tag.each(col.tag.names(every)) if grid.own else []
    personal = personal_columns(list(every.values()), platform) - {*find(options.columns.get("text")), *answers}
    contacts = _contacts([every[each] for each in every if each in personal and each not in no_role], grid)
    reporters = find(options.columns.get("reporter", contacts))
    personal |= set(reporters)
    readable = apart_from()
    if not readable:
        raise SafeCityError(msg("{file} seems to have no column of stories.", file=grid.name))

    # The roles: her own choices, then the tick boxes and statuses, then guesses among the columns that are left.
    chosen = {role: find(names, personal) for role, names in options.columns.items() if role != "reporter"}
    if grid.own:
        taken = personal.union(*chosen.values())
        chosen = {role: (role,) for role in ROLES if role in every and role not in taken} | chosen
    free, boxes = apart_from(*chosen.values(), ours, no_role), as_tick_boxes(readable, platform)
    guessed_tags = [*answers, *guess_tag_columns(free, boxes)]
    tag_columns = find(guessed_tags if options.tag_columns is None else options.tag_columns, personal)
    guessed_statuses = guess_status_columns(free, platform)
    statuses = find(guessed_statuses if options.status_columns is None else options.status_columns, personal)
    # A question's own column only repeats its choices' columns.
    answered = {*tag_columns, *(boxes[header].question for header in tag_columns)}
    roles, questions = guess_roles(apart_from(answered, ours, no_role), chosen, platform)
    if not roles.get("text"):
        hint = "If it has, use --column text=HEADER."
        raise SafeCityError(msg("{file} seems to have no column of stories.", file=grid.name), hint=hint)
    if answered.issuperset(roles.get("tags", ())):
        roles["tags"] = ()
    elif tag_columns and "tags" not in chosen and not (listing := every[roles["tags"][0]]).names("tags"):
        questions.append(ColumnQuestion("tags", {listing.header: listing.cells}, likely_none=True))
    if roles.get("point") and not (roles.get("latitude") and roles.get("longitude")):
        roles["latitude"] = roles["longitude"] = ()

    # The columns without a role are hidden, kept as filters, or asked about.
    leave_out = {_find(name, grid.headers): _several(values) for name, values in options.leave_out.items()}
    fixed = among(every, [*platform.paperwork, *platform.made, platform.editable_date, platform.survey, platform.id])
    unexplained = apart_from(answered, *roles.values(), ours, no_role, statuses, leave_out, fixed, find(options.keep))
    unexplained = [each for each in unexplained if not is_computed(each.label)]
    hidden = {column.header for column in apart_from(answered, *roles.values(), fixed) if may_be_personal(column)}
    personal |= hidden
    roles["reporter"] = reporters
    held_by = {role: [every[header] for header in headers] for role, headers in roles.items()}
    unused = apart_from(answered, *roles.values())
    dates, times = held_by.get("date", []), held_by.get("time", [])
    own_extras = [column.header for column in apart_from() if column.header.startswith(col.extra.prefix)]
    countable = [each for each in unused if each.header not in {*statuses, *leave_out, *ours}]
    kept = guess_kept_columns(countable, platform) if options.keep is None else options.keep
    said_utc = None if options.utc_columns is None else find(options.utc_columns)
    layout = Layout(
        platform=platform.name,
        columns={role: roles[role] for role in ROLES if roles.get(role)},
        by_cells=tuple(_by_cells(held_by, options, platform)),
        story_rivals=story_rivals(held_by["text"], [each for each in unused if each.header not in {*ours, *no_role}]),
        made_columns=() if times == dates else _made_columns(dates, grid),
        utc_columns=_utc_columns(dates, times, said_utc, platform),
        tag_columns={header: boxes[header].tag for header in tag_columns},
        status_columns=statuses,
        leave_out=leave_out,
        keep=find([*own_extras, *_several(kept)], personal),
        headers=tuple(column.header for column in readable),
        keepable=tuple(column.header for column in unused),
        personal=tuple(header for header in grid.headers if header in personal),
        contacts=contacts,
        header_line=grid.header_line,
        sheet=grid.sheet.name,
        sheets=sheets,
        parent_sheets=grid.sheet.parents,
        point_order=options.point_order or next((order_in_header(each) for each in roles.get("point", ())), None),
        tags_as_written=options.tags_as_written,
        encoding=grid.sheet.encoding,
    )
    questions += consent_questions([each for each in unexplained if each.header not in hidden])
    if not options.storyless:
        questions += layer_questions(apart_from(leave_out), held_by["text"][0].cells)
    return layout, questions or _further_questions(layout, options, platform, held_by, unexplained, hidden)


def own_headers(grid: Grid) -> set[str]:
    """Return the columns that this program writes beside the reports, in a file that it wrote."""
    if not grid.own:
        return set()
    families = tuple(family.prefix for family in col.VIEW.families)
    ours = {header for header in grid.headers if header in _BESIDE_OWN or header.startswith(families)}
    # A "status" is the model's only beside its scores. Otherwise someone has added a moderator's.
    return ours if col.probability.names(grid.headers) else ours - {col.STATUS}


def _further_questions(
    layout: Layout,
    options: ReadOptions,
    platform: Platform,
    roles: Roles,
    unexplained: list[FileColumn],
    hidden: Collection[str],
) -> list[Question]:
    """Ask about the columns that are passed over, one sort of question at a time, so that none is asked about twice."""
    shown = [column for column in unexplained if column.header not in hidden]
    # Text that only stands in for a missing story is asked about with the rows that it concerns.
    stories = roles["text"][0].cells
    stand_ins = [each for each in shown if each.header in layout.story_rivals]
    stand_ins = [each for each in stand_ins if not any(map(all, zip(each.cells, stories, strict=True)))]
    questions = list(rival_questions([each for each in shown if each not in stand_ins], roles, options.columns))
    if not any(role in options.columns for role in _POINT_ROLES):
        questions += point_questions(shown, roles)
        if not questions and roles.get("latitude") and roles.get("longitude"):
            questions += axis_questions(roles["latitude"][0], roles["longitude"][0])
    if not (questions or layout.point_order or layout.of("latitude")):
        questions += (each for point in roles.get("point", ())[:1] for each in order_questions(point))
    if questions:
        return questions
    empty = [role for role in ROLES if not layout.of(role) and role not in options.columns]
    if layout.tag_columns:
        empty = [role for role in empty if role != "tags"]
    if "date" not in options.columns and set(layout.of("date")) <= set(layout.made_columns):
        empty.append("date")
    if platform.statuses and not layout.status_columns and options.status_columns is None:
        empty.append("status")
    unexplained = [column for column in unexplained if not was_rival(column, options.columns)]
    return list(unknown_column_questions(unexplained, empty, hidden, tuple(layout.tag_columns)))


def _by_cells(roles: Roles, options: ReadOptions, platform: Platform) -> Iterator[str]:
    for role, columns in roles.items():
        for column in columns if role not in options.columns else ():
            is_fixed = among([column.header], [platform.id, *platform.contacts, *platform.submission])
            if role == "reporter":
                is_named = is_personal(column.header) or column.header == col.REPORTER
            else:
                is_named = bool(column.names(role)) or column.header == role or says_when_made(column, platform)
            if not (is_fixed or is_named):
                yield column.header


def _contacts(personal: list[FileColumn], grid: Grid) -> tuple[str, ...]:
    if grid.own and col.REPORTER in grid.headers:
        return (col.REPORTER,)
    submission = among(grid.headers, grid.platform.submission) if grid.sheet.parents else []
    return (*(column.header for column in personal if tells_reporters_apart(column, grid.platform)), *submission)


def _several(given: object) -> tuple[str, ...]:
    """Give one header or value, or a list of them, as a tuple."""
    return tuple(map(str, given if isinstance(given, Iterable) and not isinstance(given, str) else [given]))


def _find(name: str, headers: tuple[str, ...]) -> str:
    matches = [name] if name in headers else [header for header in headers if words_of(header) == words_of(name)]
    if len(matches) != 1:
        raise SafeCityError(
            msg("There is no column '{column}'; the file has {columns}.", column=name, columns=quoted(headers))
        )
    return matches[0]


def _made_columns(dates: list[FileColumn], grid: Grid) -> tuple[str, ...]:
    if among((date.header for date in dates), [grid.platform.editable_date]):
        return tuple(among(grid.headers, grid.platform.made))
    return tuple(date.header for date in dates if says_when_made(date, grid.platform))


def _utc_columns(
    dates: list[FileColumn], times: list[FileColumn], said: tuple[str, ...] | None, platform: Platform
) -> tuple[str, ...]:
    """List the date and time columns that are in UTC: those that the user `said`, or else by header and platform.

    A platform's rule covers only dates with a clock, since a time by itself is what someone typed.
    """
    headers = [column.header for column in (*dates, *times)]
    if strays := [header for header in said or () if header not in headers]:
        raise SafeCityError(
            msg("Column {columns} is not read as the date or the time, so it cannot be UTC.", columns=quoted(strays))
        )
    marked = {column.header for column in (*dates, *times) if says("utc", column.label)} if said is None else set(said)
    # Said of a day with no clock, it can only mean the time beside it.
    if times and any(date.header in marked and not date.share(is_clock) for date in dates):
        marked = {time.header for time in times}
    if said is None:
        stamped = (each for each in (*dates, *times) if each.share(lambda cell: is_date(cell) and is_clock(cell)))
        marked.update(among((column.header for column in stamped), platform.utc))
    return tuple(header for header in dict.fromkeys(headers) if header in marked)
