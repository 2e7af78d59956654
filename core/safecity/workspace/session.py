"""One user's work in one browser tab: what she has open, what she has chosen, and the results that follow."""

import threading
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from safecity.corpus.files import has_corpus
from safecity.drafting.notebook import Notebook
from safecity.errors import SafeCityError
from safecity.geography.streets.packs import Streets, installed
from safecity.messages import msg
from safecity.models.checkpoint import Checkpoint
from safecity.models.quick import is_outdated, reader_of
from safecity.models.registry import DEFAULT_MODEL, find_checkpoint, load_checkpoint
from safecity.phrases import unused_name
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.editing import apply_edits, as_they_stand
from safecity.reports.reading import Reading, ReadOptions
from safecity.reports.tagging import Tagging
from safecity.translations.offered import Languages, remember
from safecity.workspace.cache import Cache, Disk, Pending, Result, Results
from safecity.workspace.jobs import Job
from safecity.workspace.own_models import is_learnt_from
from safecity.workspace.selection import CORPUS, SAMPLE, DatasetId, Selection
from safecity.workspace.shelf import Opened, Shelf
from safecity.workspace.storage.files import FileFault
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import StoredResults, Workspace
from safecity.workspace.training import TrainingRun
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.uploads import FIRST_GUESS, Source, Upload, edits_after_reading_again, read_source

T = TypeVar("T")
KEEPS_NOTHING = msg("This app is in shared mode, so it keeps nothing.")
_SECONDS_BETWEEN_LOOKS = 0.2


@dataclass
class Desk:
    """All that one user has on one dataset, apart from what is saved."""

    selection: Selection = field(default_factory=Selection)
    choices: dict[Hashable, Any] = field(default_factory=dict)
    """Each page's own choices, under whatever names the pages give them."""
    unsaved: Edits = field(default_factory=Edits)
    """Her edits to a dataset that is not stored."""
    cache: Cache = field(default_factory=Cache)
    """Her private results."""
    learnt: Checkpoint | None = None
    """What was learnt from the tags of a dataset that is not stored."""


@dataclass(frozen=True)
class PutAway:
    """All that a tab had in hand when the lock closed. No page shows it until the lock is opened again."""

    current: DatasetId
    uploads: dict[str, Upload]
    unread: Source | None
    desks: dict[DatasetId, Desk]
    notebook: Notebook
    choices: dict[Hashable, Any]


class Session:
    """The state behind every page. It knows nothing of how they are drawn, and is used by one thread at a time.

    The tabs of one browser are given one `store`, and so one hold on the lock. In `shared` mode a session keeps
    nothing, and shows no kept data. `keeping` has what it can do to kept datasets.
    """

    def __init__(self, shelf: Shelf, store: Workspace | None = None, *, shared: bool = False) -> None:
        self.shelf, self.shared = shelf, shared
        self.store = None if shared else store or Workspace()
        self._chosen_model: str | None = None
        self.added_models: dict[str, Checkpoint] = {}
        """Those that she opened from a folder, the hub or Python, by name."""
        self.opening: Job[Checkpoint] | None = None
        """The model that `open_model` is finding and loading."""
        self.language = "en"
        """The code of the language that the pages are drawn in."""
        self.languages = Languages(shared=shared)
        self.notebook = Notebook()
        self.choices: dict[Hashable, Any] = {}
        """The pages' choices that hold whichever dataset is open."""
        self.unread: Source | None = None
        """The file last loaded, while it waits for an answer or has a fault."""
        self.problem = ""
        """Why the workspace cannot be read, if it cannot."""
        self.fault: FileFault | None = None
        """The file of the workspace that is missing or damaged, if one is known to be."""
        self.put_away: PutAway | None = None
        self.unsent: dict[str, Any] = {}
        """What she had typed and not yet sent when the lock closed, under the pages' own names for the boxes."""
        self.kept: dict[str, int] = {}
        """The number of reports in each kept dataset."""
        self.protection: Protection | None = None
        """None in shared mode, and while the workspace cannot be read."""
        self.drawn = threading.Event()
        """Clear it while a page is being drawn, to hold back work that would slow every thread."""
        self.drawn.set()
        self.uploads: dict[str, Upload] = {}
        self._desks: dict[DatasetId, Desk] = {}
        self.current = SAMPLE
        self.refresh()
        self.resume()

    def resume(self) -> None:
        """Turn to the dataset and city that she last looked at."""
        last = None
        with suppress(SafeCityError):
            last = self.store.last_opened() if self.store else None
        self.current, city = last if last and last[0] in self.datasets else (self.datasets[0], "")
        self.desk.selection = Selection(city)
        self._changed()

    def speak(self, code: str) -> None:
        """Change this tab's language. Unless the app is shared, new tabs start in it too."""
        self.language = code
        if not self.shared:
            remember(code)

    def refresh(self, page: str = "") -> None:
        """Take in what other tabs, commands and jobs have changed. Call it before each drawing of a page."""
        self.page, self.problem, before = page, "", self.protection
        if self.store:
            self._look_at(self.store)
        if before == Protection.UNLOCKED and self.protection == Protection.LOCKED:
            self._put_all_away()
        held = self.put_away if self.protection == Protection.UNLOCKED else None
        if self.protection != Protection.LOCKED:
            self.put_away = None
        goes_on = held and self._take_out(held)
        offered = self.datasets
        self._desks = {which: desk for which, desk in self._desks.items() if which in offered}
        self.current = self.current if self.current in offered else offered[0]
        self._changed()
        if before == Protection.LOCKED and self.protection == Protection.UNLOCKED and not goes_on:
            self._after_unlocking()

    def _look_at(self, store: Workspace) -> None:
        try:
            self.protection = store.lock.protection
            store.expire()
            self.kept = store.datasets()
        except SafeCityError as error:
            self.problem = str(error)
            if store.lock.is_shut or isinstance(error, FileFault):
                self.kept = {}
        with suppress(SafeCityError):
            self.fault = store.lock.fault()
        if self.fault and not (self.fault.is_of_key and self.protection == Protection.UNLOCKED):
            self.problem = self.fault.sentence

    def _put_all_away(self) -> None:
        """A file that she has not kept, or a report that she is writing, is as private as kept work."""
        desks = {which: replace(desk, cache=Cache()) for which, desk in self._desks.items()}
        self.put_away = PutAway(self.current, self.uploads, self.unread, desks, self.notebook, self.choices)
        self.uploads = {}
        self.unread = None
        self._desks = {}
        self.notebook = Notebook()
        self.choices = {}

    def _take_out(self, held: PutAway) -> bool:
        """Tell whether she is back where she was. A file that was loaded meanwhile stays in front."""
        goes_on = not (self.upload or self.unread)
        own = {which: desk for which, desk in self._desks.items() if which.origin == "upload"}
        self.uploads = held.uploads | self.uploads
        self._desks = self._desks | held.desks | own
        self.notebook = held.notebook if held.notebook.story or not self.notebook.story else self.notebook
        self.choices = held.choices
        if goes_on:
            self.current, self.unread = held.current, held.unread
        return goes_on

    def _after_unlocking(self) -> None:
        if source := self.unread or (self.upload.source if self.upload else None):
            self._take(self._recognised(source))
        elif not self.upload:
            self.resume()

    def _changed(self) -> None:
        for name in ("edits", "checkpoints", "checkpoint", "streets", "_opened"):
            vars(self).pop(name, None)
        self.results = Results(self._input, self._cache_for, self._disk, self.drawn.wait)

    # The selection

    @property
    def datasets(self) -> list[DatasetId]:
        """Those that she can open: her uploads, the kept ones, the corpus if it is here, and the sample."""
        own = [*(DatasetId("upload", name) for name in self.uploads), *(DatasetId("kept", name) for name in self.kept)]
        return [*own, *[CORPUS] * has_corpus(), SAMPLE]

    @property
    def desk(self) -> Desk:
        """What she has on the open dataset."""
        return self._desks.setdefault(self.current, Desk())

    @property
    def selection(self) -> Selection:
        """The city, filters and focus on the open dataset."""
        return self.desk.selection

    def open(self, which: DatasetId) -> None:
        """Turn to another dataset, as she last left it."""
        self.current, self.unread = which, None
        self.refresh(self.page)
        self._note_opened()

    def select(self, selection: Selection) -> None:
        """Change which reports are in view."""
        moved, self.desk.selection = selection.city != self.selection.city, selection
        self._changed()
        if moved:
            self._note_opened()

    def _note_opened(self) -> None:
        if self.store and self.current.origin != "upload":
            with suppress(SafeCityError):
                self.store.note_opened(self.current, self.selection.city)

    # The open dataset

    @property
    def dataset(self) -> Dataset:
        """The open dataset."""
        return self._opened.dataset

    @cached_property
    def _opened(self) -> Opened:
        if self.current.origin == "kept":
            return self.shelf.open_kept(self.workspace, self.current.name)
        return self.upload.opened if self.upload else self.shelf.open_public(self.current, may_write=not self.shared)

    @property
    def workspace(self) -> Workspace:
        """The store. Raises `SafeCityError` in shared mode."""
        if not self.store:
            raise SafeCityError(KEEPS_NOTHING)
        return self.store

    @property
    def upload(self) -> Upload | None:
        """The open dataset, if it is in memory only."""
        return self.uploads[self.current.name] if self.current.origin == "upload" else None

    @property
    def storage(self) -> Workspace | None:
        """Where the open dataset's edits and results are written, if anywhere."""
        return self.store if self.current.origin in ("corpus", "kept") else None

    @cached_property
    def edits(self) -> Edits:
        """Everything that she has said of the open dataset."""
        stored = self.storage if self.current != CORPUS or not self.problem else None
        return stored.edits(self.dataset) if stored else self.desk.unsaved

    def edit(self, field_name: str, changes: dict[str, Any]) -> None:
        """Set entries of one field of `Edits`; None removes one."""
        if store := self.storage:
            store.edit(self.dataset, field_name, changes)
        else:
            self.desk.unsaved = self.desk.unsaved.changed(field_name, changes)
        self._changed()

    def replace_correction(self, report: str, seen: dict[str, bool] | None, answers: dict[str, bool] | None) -> bool:
        """Save a report's correction, and tell whether it replaced another than the one that she had `seen`."""
        self._changed()
        there = self.edits.corrections.get(report)
        self.edit("corrections", {report: answers})
        return there not in (seen, answers)

    def edit_reports(self, field_name: str, reports: Iterable[str], parts: dict[str, Any] | None) -> None:
        """Set some parts of reports' entries and leave their others, or with None remove the entries."""
        self._changed()
        own = getattr(self.edits, field_name)
        reports = list(reports)
        # Another tab may have erased one, and her version of its story must not bring it back.
        if self.dataset.reports[col.ID].isin(reports).sum() < len(reports):
            raise SafeCityError(msg("That report is no longer in the dataset, so the change was not saved."))
        self.edit(field_name, {report: None if parts is None else own.get(report, {}) | parts for report in reports})

    def edit_answer(self, field_name: str, report: str, category: str, value: object) -> None:
        """Set, or with None remove, one category's entry among a report's corrections or marks."""
        self._changed()
        # An earlier yes to a category that was merged into this one would overrule it.
        parts = Tagging(self.dataset.reports, self.edits).parts_of(category)
        own = getattr(self.edits, field_name).get(report, {}) | dict.fromkeys(parts) | {category: value}
        self.edit(field_name, {report: {name: each for name, each in own.items() if each is not None} or None})

    def corpus(self) -> Dataset | None:
        """Give the research corpus, if it is on this computer."""
        return self.shelf.open_public(CORPUS, may_write=False).dataset if has_corpus() else None

    def holdings(self, name: str) -> Holdings:
        """Give a kept dataset with its past."""
        return self.shelf.open_kept(self.workspace, name).holdings or self.workspace.holdings(name)

    def kept_reports(self, name: str) -> pd.DataFrame | None:
        """Give a kept dataset's reports as they stand, if there is one of that name."""
        if not self.store or name not in self.kept:
            return None
        dataset = self.shelf.open_kept(self.store, name).dataset
        return as_they_stand(apply_edits(dataset.reports, self.store.edits(dataset)))

    # Results

    def get(self, wanted: Result[T], progress: Progress = silent, **given: Any) -> T:
        """Give a result for what is open and selected, or for the inputs `given`. Raises `Pending` while it waits."""
        if "checkpoint" in given and "reader" in wanted.inputs:
            given["reader"] = reader_of(
                given["checkpoint"] if "checkpoint" in wanted.inputs else given.pop("checkpoint")
            )
        return self.results.get(wanted, progress, **given)

    def wait_for(self, wanted: Result[T], progress: Progress = silent, **given: Any) -> T:
        """Give a result as `get` does, waiting for all the background work that it needs."""
        while True:
            try:
                return self.get(wanted, progress, **given)
            except Pending as pending:
                while not pending.job.done(_SECONDS_BETWEEN_LOOKS):
                    progress(pending.job.share)
                self._changed()

    def _input(self, name: str) -> Any:
        if name == "filters":
            return self.selection.filters_on(self.page)
        if name == "reader":
            return reader_of(self.checkpoint)
        return getattr(self if name in ("dataset", "checkpoint", "streets") else self.edits, name)

    def _cache_for(self, wanted: Result[Any]) -> Cache:
        if wanted.is_private:
            return self.desk.cache
        return self._opened.cache if "dataset" in wanted.inputs else self.shelf.cache

    def _disk(self) -> Disk:
        return StoredResults(self.storage, self.dataset) if self.storage else self.desk.cache

    @cached_property
    def streets(self) -> Streets:
        """The street packs on this computer."""
        return installed()

    # Models

    @cached_property
    def checkpoints(self) -> dict[str, Checkpoint]:
        """The models on offer, by name."""
        in_memory = {self.desk.learnt.name: self.desk.learnt} if self.desk.learnt else {}
        return self.shelf.checkpoints(self.store) | self.added_models | in_memory

    @property
    def learnt(self) -> Checkpoint | None:
        """The model that Learn from my tags made for the open dataset."""
        if self.current.origin != "kept":
            return self.desk.learnt
        return next((each for each in self.checkpoints.values() if is_learnt_from(each, self.current.name)), None)

    @property
    def model_name(self) -> str:
        """The model that she chose, if it is still there; else the usual one."""
        return str(self._chosen_model) if self._chosen_model in self.checkpoints else self.usual_model

    @property
    def usual_model(self) -> str:
        """The model that was learnt for the open dataset, or else the built-in one."""
        return self.learnt.name if self.learnt and not is_outdated(self.learnt.settings) else DEFAULT_MODEL

    @cached_property
    def checkpoint(self) -> Checkpoint:
        """That model's checkpoint."""
        return self.checkpoints[self.model_name]

    def use_model(self, name: str | None) -> None:
        """Choose the model for every page, or with None, let each dataset have its own."""
        self._chosen_model = None if name == self.usual_model else name
        self._changed()

    def open_model(self, name: str) -> None:
        """Start `opening` a model by its folder or Hugging Face name. Raises `SafeCityError` in shared mode."""
        if self.shared:
            raise SafeCityError("In shared mode only the shipped models are offered.")

        def find_and_try(progress: Progress) -> Checkpoint:
            load_checkpoint(checkpoint := find_checkpoint(name))
            return checkpoint

        self.opening = Job(find_and_try)

    def add_model(self, checkpoint: Checkpoint) -> str:
        """Offer a model from elsewhere in this session, and give the name that it is chosen by."""
        if same := [name for name, each in self.checkpoints.items() if each.digest == checkpoint.digest]:
            return same[0]
        # Pages tell models apart by their titles, and the folders of two training runs are often named alike.
        title = unused_name(checkpoint.settings.title, [each.settings.title for each in self.added_models.values()])
        name = unused_name(checkpoint.name, self.checkpoints)
        self.added_models[name] = replace(checkpoint, settings=replace(checkpoint.settings, title=title))
        self._changed()
        return name

    @property
    def training_run(self) -> TrainingRun | None:
        """The training in hand, unless it is of a dataset that is locked to her."""
        training_run = self.shelf.training_runs.get(self.workspace.lock.folder)
        return None if training_run and training_run.origin == "kept" and self.workspace.lock.is_shut else training_run

    # Uploads

    def load_file(self, content: Path | bytes, name: str) -> None:
        """Read a new file and open it. A second file of one name neither replaces the first nor gets its edits."""
        self._take(self._recognised(read_source(content, unused_name(name, self.uploads), FIRST_GUESS)))

    def open_source(self, source: Source) -> None:
        """Open a file that has been read already, in place of any earlier one of its name."""
        self.close_upload(source.name)
        self._take(source)

    def read_again(self, source: Source, options: ReadOptions) -> None:
        """Read a file in another way. Edits stay with their lines."""
        again = source.read_with(options)
        self._take(self._recognised(again) if source.waits and not source.meant_for else again)

    def answer(self, source: Source, question: str, choice: str) -> None:
        """Read a file under another answer to one of its questions. It is asked until she confirms."""
        self._take(source.read_with(source.options, {**source.answers, question: choice}))

    def confirm_reading(self, source: Source) -> None:
        """Make the answers to a file's questions her own choices, and open it."""
        if isinstance(source.outcome, Reading) and source.outcome.questions:
            self.read_again(source, source.outcome.options)

    def aim_upload(self, name: str | None) -> None:
        """Read the open file as a newer export of a kept dataset, or with None, of none."""
        if self.upload and (source := self.upload.source):
            self._take(source.aimed_at(name, self.holdings(name)) if name else source.aimed_nowhere())

    def _recognised(self, source: Source) -> Source:
        with suppress(SafeCityError):
            return source.recognised((name, self.holdings(name)) for name in self.kept)
        return source

    def _take(self, source: Source) -> None:
        if source.waits or not isinstance(source.outcome, Reading):
            self.unread = source
            return
        upload = Upload.of(source.name, source.outcome.reports, source)
        earlier = self.uploads.get(source.name)
        self.open_upload(upload.with_drafted(earlier.drafted) if earlier and earlier.drafted is not None else upload)
        if earlier and earlier.source:
            self.desk.unsaved = edits_after_reading_again(self.desk.unsaved, earlier.source, source)
        else:
            self.desk.unsaved = Edits(corrections=source.outcome.corrections)
        self._changed()

    def open_upload(self, upload: Upload) -> None:
        """Hold a dataset in memory, for this session alone, and turn to it."""
        self.uploads[upload.opened.dataset.name] = upload
        self.open(DatasetId("upload", upload.opened.dataset.name))

    def close_upload(self, name: str) -> None:
        """Forget an upload and all that was done with it."""
        self.uploads.pop(name, None)
        self.refresh(self.page)

    def turn_upload_into(self, name: str) -> None:
        """Go on with the kept dataset that the open upload has gone into. A new one takes her selection and scores."""
        which = DatasetId("kept", name)
        is_new = name not in self.kept
        desk = self.desk if is_new else self._desks.get(which, Desk())
        del self.uploads[self.current.name]
        self._desks[which] = replace(desk, unsaved=Edits(), cache=Cache(), learnt=None)
        self.open(which)
        if is_new:
            desk.cache.copy_saved("scores", self._disk())
