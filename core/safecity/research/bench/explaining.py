"""Our LIME against the lime package's own, on the same weights in plain transformers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from lime.lime_text import LimeTextExplainer
from transformers import PreTrainedTokenizerFast

from safecity.corpus.join import load_corpus
from safecity.explainers import lime
from safecity.explainers.story import explain
from safecity.models.base import Floats
from safecity.models.encoder.model import load
from safecity.models.readable import unreadable_reason
from safecity.models.registry import find_checkpoint
from safecity.research.bench.timing import Row, faster, timed
from safecity.words import word_keys

STOCK_SAMPLES, BATCH = 5000, 32


def measure_short(stories: int) -> Iterator[Row]:
    """Time a whole explanation of short stories, beside the stock package's LIME alone."""
    ours, stock, top_category = _explainers()
    texts = _test_stories(14, 24, stories)
    our_weights = [ours(text) for text in texts]
    explain(texts[0])  # loads the model and torch, as the peer's are
    our_time, _ = timed(lambda: [explain(text) for text in texts])
    stock_time, stock_weights = timed(lambda: [stock(text, 0) for text in texts])
    title = f"`explain`, with LIME and saliency, on 14 to 24 words (mean of {stories})"
    yield faster(title, our_time / stories, stock_time / stories)

    reseeded = [stock(text, 1) for text in texts]
    likeliest = [top_category(text) for text in texts]
    for name, agreement in (("Correlation with stock weights", _correlation), ("Top five words shared", _top_five)):
        both = [np.array(list(map(agreement, each, stock_weights))) for each in (our_weights, reseeded)]
        for scope, pick in (("likeliest category", (range(stories), likeliest)), ("all categories", ...)):
            ours_agree, stock_agrees = (f"{each[pick].mean():.3f}" for each in both)
            yield Row(f"{name}, {scope}", ours_agree, stock_agrees, "the peer is stock with another seed")


def measure_long(stories: int) -> Iterator[Row]:
    """Time LIME on long stories, beside the stock package."""
    ours, stock, _ = _explainers()
    texts = _test_stories(100, 300, stories)
    our_time, _ = timed(lambda: [ours(text) for text in texts])
    first_time, _ = timed(lambda: [ours(text, lime.preview_samples(text)) for text in texts])
    stock_time, _ = timed(lambda: [stock(text, 0) for text in texts])
    lengths = ", ".join(str(len(text.split())) for text in texts)
    yield faster(f"LIME, 100 to 300 words, a story ({lengths} words)", our_time / stories, stock_time / stories)
    yield faster("Its first estimate on screen", first_time / stories, stock_time / stories)


def _test_stories(fewest: int, most: int, count: int) -> list[str]:
    """In lower case, since the package would take "He" and "he" for two words."""
    texts = load_corpus().reports.query("split == 'test'")["text"].drop_duplicates()
    texts = texts[texts.str.count(r"\S+").between(fewest, most) & (texts.map(unreadable_reason) == "")]
    return [text.lower().replace("’", "'") for text in texts.sample(count, random_state=0)]


def _explainers() -> tuple[Callable[..., Floats], Callable[[str, int], Floats], Callable[[str], int]]:
    """Ours and the stock one, warmed up, each giving categories x distinct words; and a story's likeliest category."""
    model = load(find_checkpoint())
    tokenizer: Any = PreTrainedTokenizerFast(tokenizer_object=model.cutter.tokenizer, pad_token="<pad>")

    def plain(texts: Sequence[str]) -> Floats:
        batches = []
        for first in range(0, len(texts), BATCH):
            inputs = tokenizer(texts[first : first + BATCH], padding=True, return_tensors="pt")
            with torch.inference_mode():
                outputs = model.network(
                    model.network.get_input_embeddings()(inputs["input_ids"]), inputs["attention_mask"]
                )
            batches.append(outputs.labels.sigmoid().numpy())
        return np.concatenate(batches)

    def stock(text: str, seed: int) -> Floats:
        words = sorted(set(word_keys(text)))
        labels = range(len(model.labels))
        explainer = LimeTextExplainer(split_expression=word_keys, random_state=seed)
        explanation = explainer.explain_instance(text, plain, labels, None, len(words), STOCK_SAMPLES)
        return np.array([[dict(explanation.as_list(label))[word] for word in words] for label in labels])

    def ours(text: str, samples: int | None = None) -> Floats:
        result = lime.attribute(model, text, samples=samples)
        _, first = np.unique(word_keys(text), return_index=True)
        return np.array([result.weights[category][first] for category in model.labels])

    for warm_up in (partial(ours, "he stared at me"), partial(plain, ["he stared at me"])):
        warm_up()
    return ours, stock, lambda text: int(model.probabilities([text]).argmax())


def _correlation(weights: Floats, others: Floats) -> list[float]:
    return [np.corrcoef(one, other)[0, 1] for one, other in zip(weights, others, strict=True)]


def _top_five(weights: Floats, others: Floats) -> list[float]:
    tops = (np.argsort(-np.abs(each))[:, :5] for each in (weights, others))
    return [len(set(one) & set(other)) / 5 for one, other in zip(*tops, strict=True)]
