"""A file that the user has loaded and not kept. Nothing of it reaches the disk."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import pandas as pd

from safecity.errors import SafeCityError
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset, Edits, renamed, reports_named
from safecity.reports.reading import Reader, Reading, ReadOptions
from safecity.reports.table import new_table
from safecity.workspace.shelf import Opened
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.incoming import Incoming
from safecity.workspace.updates.recall import kinship, recalled, remembered

FIRST_GUESS = ReadOptions(keep=None)
"""How the app reads a new file."""


@dataclass(frozen=True, eq=False)
class Source:
    """A file that she has loaded, how it was read, and the reports or the error that came of that."""

    content: Path | bytes
    name: str
    options: ReadOptions
    outcome: Reading | SafeCityError
    meant_for: str = ""
    """The kept dataset that it would update, if any."""
    unaimed: "Source | None" = None
    """The file as it was read before that dataset's choices were added."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """The `arguments` of the choice that she has picked, by the question's key, until she confirms them all."""

    @property
    def waits(self) -> bool:
        """Whether it cannot be opened yet: it has a fault, or a question that must be answered first."""
        return not isinstance(self.outcome, Reading) or any(each.stops for each in self.outcome.questions)

    def read_with(self, options: ReadOptions, answers: Mapping[str, str] = {}) -> "Source":
        """Read the file in another way."""
        return replace(read_source(self.content, self.name, options, answers), meant_for=self.meant_for)

    def aimed_at(self, name: str, holdings: Holdings) -> "Source":
        """Give the file as an update of a kept dataset, read as that dataset's earlier files were."""
        plain = self.unaimed or self
        options = recalled(self.content, self.name, plain.options, holdings)
        read_so = replace(self.options, keep=self.outcome.layout.keep) if isinstance(self.outcome, Reading) else None
        source = replace(self, options=options) if options in (self.options, read_so) else self.read_with(options)
        return replace(source, meant_for=name, unaimed=plain)

    def aimed_nowhere(self) -> "Source":
        """Give the file as a dataset of its own. It keeps another's choices only if it cannot be read without them."""
        plain = self.unaimed if self.unaimed and not self.unaimed.waits else self
        return replace(plain, meant_for="")

    def recognised(self, kept: Iterable[tuple[str, Holdings]]) -> "Source":
        """Aim the file at the kept dataset that it matches best, if it matches any."""
        best, closest = None, 0.0
        for name, holdings in kept:
            # What was answered for a dataset's earlier files may settle this one's question.
            read = self.aimed_at(name, holdings) if isinstance(self.outcome, Reading) and self.waits else self
            if isinstance(read.outcome, Reading):
                kin = kinship(as_incoming(read.outcome, read.name, read.options), holdings)
                best, closest = ((name, holdings), kin) if kin > closest else (best, closest)
        return self.aimed_at(*best) if best else self

    def lines(self) -> dict[str, str]:
        """Give where each report stands in the file, by its id. That stays the same however the file is read."""
        if not isinstance(reading := self.outcome, Reading):
            return {}
        lines = zip(reading.reports[col.ID].tolist(), reading.reports[col.LINE].tolist(), strict=True)
        return {report: f"\0{reading.layout.sheet}\0{line}" for report, line in lines}


def read_source(content: Path | bytes, name: str, options: ReadOptions, answers: Mapping[str, str] = {}) -> Source:
    """Read a file under the `answers` to its questions, or the likely ones. A fault is its outcome, and not raised."""
    try:
        return Source(content, name, options, Reader(content, name, options, answers).read(), answers=answers)
    except SafeCityError as error:
        return Source(content, name, options, error, answers=answers)


def as_incoming(reading: Reading, name: str, options: ReadOptions) -> Incoming:
    """Give a file's reading as an update takes it."""
    layout = reading.layout
    has_statuses = bool(layout.status_columns) and not options.all_statuses
    return Incoming(
        name,
        reading.reports,
        withdrawn=reading.account.withheld if has_statuses else None,
        pending=reading.account.held if has_statuses else None,
        lists_tags="tags" in layout.columns,
        reading=remembered(reading.options, layout),
        disowns_reporters=bool(layout.contacts) and not layout.of("reporter"),
        corrections=reading.corrections,
        reporter_marks=reading.reporters.marks,
    )


def edits_after_reading_again(edits: Edits, before: Source, after: Source) -> Edits:
    """Move edits to the ids that their lines now have. Those of a line that is not read wait under its number."""
    entries = asdict(edits)
    lines = before.lines()
    ids = {line: report for report, line in after.lines().items()}
    places = {key: lines.get(key, key) for key in reports_named(entries)}
    return Edits.of(renamed(entries, {key: ids.get(place, place) for key, place in places.items()}))


@dataclass(frozen=True, eq=False)
class Upload:
    """A dataset in memory: a file's reports, reports that the user drafted, or both."""

    opened: Opened
    source: Source | None = None
    drafted: pd.DataFrame | None = None

    @classmethod
    def of(cls, name: str, reports: pd.DataFrame, source: Source | None = None) -> "Upload":
        """Hold a reports table under a name."""
        return cls(Opened(Dataset(name, "upload", reports)), source)

    def with_drafted(self, reports: pd.DataFrame) -> "Upload":
        """Give a copy with some drafted reports added, or replaced where their ids are there already."""
        dataset = self.opened.dataset
        drafted = reports if self.drafted is None else _put(self.drafted, reports)
        return Upload(Opened(replace(dataset, reports=_put(dataset.reports, reports))), self.source, drafted)

    @property
    def incoming(self) -> Incoming:
        """Its reports, as keeping and updating take them."""
        dataset, source = self.opened.dataset, self.source
        if source and isinstance(source.outcome, Reading):
            return replace(as_incoming(source.outcome, source.name, source.options), reports=dataset.reports)
        return Incoming(dataset.name, dataset.reports)


def _put(reports: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    return new_table(pd.concat([reports[~reports[col.ID].isin(others[col.ID])], others]))
