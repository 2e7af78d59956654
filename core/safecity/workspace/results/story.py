"""What a model makes of one story."""

import pandas as pd

from safecity.drafting.draft import StoryReading, read_story
from safecity.explainers.base import Attribution
from safecity.explainers.counterfactuals import counterfactuals
from safecity.explainers.story import EXPLAINERS, explain, strongest_passage
from safecity.messages import msg
from safecity.models.base import Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.registry import load_checkpoint
from safecity.progress import Progress
from safecity.workspace.cache import result


@result(waiting=msg("Loading the model."), keep=1)
def warm_up(*, checkpoint: Checkpoint) -> None:
    """Load a model and its explainers, so that the first real story need not wait for them."""
    explain("he stared", load_checkpoint(checkpoint))


@result(private=True)
def story_reading(*, model: Model, story: str) -> StoryReading:
    """Read a story for a draft report."""
    return read_story(story, model)


@result(keep=24, private=True)
def passage(*, model: Model, story: str, label: str) -> str:
    """Choose the part of a story to explain."""
    return strongest_passage(model, story, label)


@result(keep=24, private=True)
def attribution(*, model: Model, story: str, method: str, progress: Progress) -> Attribution:
    """Weigh a story's words."""
    progress(0)
    return EXPLAINERS[method].attribute(model, story, progress)


@result(keep=8, private=True)
def smallest_edits(*, model: Model, story: str, label: str, progress: Progress) -> pd.DataFrame:
    """Find what would change the answer to one story."""
    return counterfactuals(story, model, label, progress=progress)
