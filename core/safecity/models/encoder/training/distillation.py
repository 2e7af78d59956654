"""Learning from another encoder's answers: a larger teacher's, or those of the encoder that training begins from."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from safecity.errors import SafeCityError
from safecity.models.base import Arrays, Floats, Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.training.examples import Example
from safecity.models.registry import load_checkpoint
from safecity.paths import atomic_write


def completed(examples: list[Example], start: Encoder) -> list[Example]:
    """Fill the missing targets with an encoder's own answers, so that further training does not undo what it knows."""
    texts = [example.text for example in examples]
    return [
        replace(example, spans=spans if example.spans is None else example.spans)
        for example, spans in zip(_blended(examples, _answers(start, texts), 0), start.all_spans(texts), strict=True)
    ]


def distilled(examples: list[Example], teacher: Checkpoint, share: float) -> list[Example]:
    """Move each target by `share` towards the teacher's answer, which also fills the missing ones.

    The answers take minutes, so they are kept in the teacher's folder for the next run. They are numbers alone.
    Raises `SafeCityError` unless the teacher is an encoder.
    """
    if teacher.settings.kind != "encoder" or not isinstance(teacher.folder, Path):
        raise SafeCityError(f"'{teacher.name}' is not an encoder, so it cannot be a teacher.")
    texts = [example.text for example in examples]
    path = teacher.folder / f"answers-{hashlib.sha256(repr((teacher.digest, texts)).encode()).hexdigest()[:16]}"
    try:
        answers = load(path.read_bytes())
    except (OSError, SafetensorError):
        answers = _answers(load_checkpoint(teacher), texts)
        with suppress(OSError, SafeCityError), atomic_write(path) as scratch:  # a read-only teacher still teaches
            scratch.write_bytes(save(answers))
    return _blended(examples, answers, share)


def _answers(model: Model, texts: list[str]) -> Arrays:
    prediction = model.predict(texts)
    return {"forms": prediction.probabilities, "circumstances": np.hstack(list(prediction.circumstances.values()))}


def _blended(examples: list[Example], answers: Arrays, share: float) -> list[Example]:
    def blend(targets: Floats, answer: Floats) -> Floats:
        return np.where(np.isnan(targets), answer, (1 - share) * targets + share * answer)

    return [
        replace(example, labels=blend(example.labels, labels), circumstances=blend(example.circumstances, classes))
        for example, labels, classes in zip(examples, answers["forms"], answers["circumstances"], strict=True)
    ]
