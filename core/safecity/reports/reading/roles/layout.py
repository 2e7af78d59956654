"""A file's layout, from the user's choices, its platform's rules, its headers and a sample of its rows."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import quoted
from safecity.reports import columns as col
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.formats.repeats import lacks_parent
from safecity.reports.reading.lexicon.matching import words_of
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.questions import Question, which_column
from safecity.reports.reading.roles.answer_columns import as_tick_boxes, guess_tag_columns, is_countable, is_status
from safecity.reports.reading.roles.coordinates import order_in_header
from safecity.reports.reading.roles.guessing import guess_roles
from safecity.reports.reading.roles.passed_over import passed_over_questions
from safecity.reports.reading.roles.personal import identifying, may_be_personal, reporters_among
from safecity.reports.reading.roles.story import story_rivals
from safecity.reports.reading.row_questions import consent_questions, layer_questions
from safecity.reports.reading.values.moments import is_clock, is_date

_MOST_KEPT = 12
_LACKS_PARENT = msg(
    "These rows are a form's repeat group, and the form's main sheet is missing or cannot be linked to them. "
    "Any date, place or status in that sheet is not read. "
    "To read them, load the whole export as it was downloaded, with no sheet or column removed."
)


def settle_layout(grid: Grid, options: ReadOptions) -> tuple[Layout, list[Question]]:
    """Settle how a grid is read, and give the questions that come next. Their answers may raise others."""
    if known := grid.sheet.roles:
        options = replace(options, columns={**known, **options.columns}, point_order=options.point_order or "lat-lon")

    def find(names: Sequence[str] | None, refused: Collection[FileColumn] = ()) -> list[FileColumn]:
        found = list(dict.fromkeys(_find(name, grid) for name in _several(names or ())))
        if private := quoted(column.header for column in found if column in refused):
            raise SafeCityError(msg("Column {columns} seems to identify people, so it is never read.", columns=private))
        return found

    def apart_from(*used: Iterable[FileColumn]) -> list[FileColumn]:
        excluded = personal.union(*used)
        return [column for column in grid.columns if column not in excluded]

    # Personal columns come first, so that no later guess can read one. Our own `tag_phone_calls` holds no phones.
    ours, no_role = find(grid.added_by_us), find(options.no_role)
    our_tags = find(col.tag.each(col.tag.names(grid.headers))) if grid.own else []
    personal = identifying(grid.columns) - {*find(options.columns.get("text")), *our_tags}
    contacts = _headers(reporters_among(grid, personal - {*no_role}))
    reporters = find(options.columns.get("reporter", contacts))
    personal |= set(reporters)
    readable = apart_from()

    # The roles: her own choices, then the tick boxes and statuses, then guesses among the columns that are left.
    chosen = {role: find(names, personal) for role, names in options.columns.items() if role != "reporter"}
    if grid.own:
        chosen = {each.header: [each] for each in apart_from(*chosen.values()) if each.header in ROLES} | chosen
    free = apart_from(*chosen.values(), ours, no_role)
    boxes = as_tick_boxes(readable, grid.platform)
    ticks = [*our_tags, *guess_tag_columns(free, boxes)]
    ticks = ticks if options.tag_columns is None else find(options.tag_columns, personal)
    statuses = [*filter(is_status, free)] if options.status_columns is None else find(options.status_columns, personal)
    # A question's own column only repeats its choices' columns.
    ticked = {boxes[column].question for column in ticks}
    answered = {*ticks, *(column for column in readable if column.header in ticked)}
    roles, questions = guess_roles(apart_from(answered, ours, no_role), chosen, has_surveys=bool(grid.platform.survey))
    if not roles["text"]:
        hint = "If it has, use --column text=HEADER."
        raise SafeCityError(msg("{file} seems to have no column of stories.", file=grid.name), hint=hint)
    if answered.issuperset(roles["tags"]):
        roles["tags"] = []
    elif ticks and "tags" not in chosen and not roles["tags"][0].names("tags"):
        questions.append(which_column("tags", roles["tags"][:1], likely_none=True))
    # The incident's own date may be in the sheet that is missing.
    if "date" not in chosen and not questions and lacks_parent(grid) and _made_columns(roles["date"], grid):
        questions.append(which_column("date", roles["date"], cause=_LACKS_PARENT))
    if roles["point"] and not (roles["latitude"] and roles["longitude"]):
        roles["latitude"] = roles["longitude"] = []

    # The columns without a role are hidden, kept as filters, or asked about.
    leave_out = {_find(name, grid): _several(values) for name, values in options.leave_out.items()}
    fixed = [each for each in readable if each.is_fixed("paperwork", "made", "editable_date", "survey", "id")]
    unexplained = apart_from(answered, *roles.values(), ours, no_role, statuses, leave_out, fixed, find(options.keep))
    unexplained = [each for each in unexplained if not each.says("derived", "scores")]
    personal |= set(filter(may_be_personal, apart_from(answered, *roles.values(), fixed)))
    roles["reporter"] = reporters
    used = answered.union(*roles.values())
    if options.keep is None:
        kept = list(filter(is_countable, apart_from(used, statuses, leave_out, ours)))[:_MOST_KEPT]
    else:
        kept = find(options.keep, personal)
    dates, times = roles["date"], roles["time"]
    said_utc = None if options.utc_columns is None else find(options.utc_columns)
    layout = Layout(
        columns={role: _headers(roles[role]) for role in ROLES if roles[role]},
        story_rivals=_headers(story_rivals(roles["text"], apart_from(used, ours, no_role))),
        made_columns=() if times == dates else _headers(_made_columns(dates, grid)),
        utc_columns=_headers(_utc_columns(dates, times, said_utc)),
        tag_columns={column.header: boxes[column].tag for column in ticks},
        status_columns=_headers(statuses),
        leave_out={column.header: values for column, values in leave_out.items()},
        keep=_headers([*(each for each in apart_from() if each.header.startswith(col.extra.prefix)), *kept]),
        headers=_headers(readable),
        keepable=_headers(apart_from(used)),
        personal=_headers(column for column in grid.columns if column in personal),
        contacts=contacts,
        header_line=grid.header_line,
        sheet=grid.sheet.name,
        point_order=options.point_order or next((order_in_header(each.header) for each in roles["point"]), None),
    )
    questions += consent_questions([each for each in unexplained if each not in personal])
    if not options.storyless:
        questions += layer_questions(apart_from(leave_out), roles["text"][0])
    lacks_status = bool(grid.platform.statuses) and not statuses and options.status_columns is None
    return layout, questions or passed_over_questions(unexplained, roles, layout, options, lacks_status=lacks_status)


def _headers(columns: Iterable[FileColumn]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column.header for column in columns))


def _several(given: object) -> tuple[str, ...]:
    """Give one header or value, or a list of them, as a tuple."""
    return tuple(map(str, given if isinstance(given, Iterable) and not isinstance(given, str) else [given]))


def _find(name: str, grid: Grid) -> FileColumn:
    matches = [each for each in grid.columns if each.header == name]
    matches = matches or [each for each in grid.columns if words_of(each.header) == words_of(name)]
    if len(matches) != 1:
        raise SafeCityError(
            msg("There is no column '{column}'; the file has {columns}.", column=name, columns=quoted(grid.headers))
        )
    return matches[0]


def _made_columns(dates: list[FileColumn], grid: Grid) -> list[FileColumn]:
    if any(date.is_fixed("editable_date") for date in dates):
        return [column for column in grid.columns if column.is_fixed("made")]
    return [date for date in dates if date.says_when_made]


def _utc_columns(dates: list[FileColumn], times: list[FileColumn], said: list[FileColumn] | None) -> list[FileColumn]:
    """List the date and time columns that are in UTC: those that the user `said`, or else by header and platform.

    A platform's rule covers only dates with a clock, since a time by itself is what someone typed.
    """
    dated = dates + times
    if strays := quoted(column.header for column in said or () if column not in dated):
        raise SafeCityError(
            msg("Column {columns} is not read as the date or the time, so it cannot be UTC.", columns=strays)
        )
    marked = {column for column in dated if column.says("utc")} if said is None else set(said)
    # Said of a day with no clock, it can only mean the time beside it.
    if times and any(date in marked and not date.share(is_clock) for date in dates):
        marked = set(times)
    if said is None:
        fixed = (column for column in dated if column.is_fixed("utc"))
        marked.update(column for column in fixed if column.share(lambda cell: is_date(cell) and is_clock(cell)))
    return [column for column in dated if column in marked]
