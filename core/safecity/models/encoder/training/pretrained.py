"""Opening a pretrained BERT or RoBERTa as an encoder that has yet to learn."""

from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer, logging

from safecity.errors import SafeCityError
from safecity.languages import ENGLISH
from safecity.models.base import Settings
from safecity.models.details import Details
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.network import Network
from safecity.models.encoder.training.pruning import pruned
from safecity.models.encoder.training.recipe import Recipe
from safecity.reports.categories import FORMS

_SHAPE = (
    *("vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads", "intermediate_size"),
    *("hidden_act", "layer_norm_eps", "max_position_embeddings", "type_vocab_size"),
)
_WORDS = "embeddings.word_embeddings.weight"
_POSITIONS = "embeddings.position_embeddings.weight"


def untrained_encoder(recipe: Recipe) -> Encoder:
    """Load the recipe's base model with new heads, cut down to its layers and word pieces.

    Raises `SafeCityError` if the base model cannot be fetched, or cannot be cut down so.
    """
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(recipe.base).backend_tokenizer
        base = AutoModel.from_pretrained(recipe.base, add_pooling_layer=False, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise SafeCityError(f"The base model {recipe.base} could not be fetched; check the connection.") from error
    shape: dict[str, Any] = {name: getattr(base.config, name) for name in _SHAPE}
    if recipe.layers:
        base.encoder.layer = base.encoder.layer[: recipe.layers]
        shape["num_hidden_layers"] = len(base.encoder.layer)
    weights = base.state_dict()
    if recipe.pieces:
        tokenizer, kept = pruned(tokenizer, recipe.pieces)
        weights[_WORDS], shape["vocab_size"] = weights[_WORDS][kept], len(kept)
    if "roberta" in base.config.model_type:
        # RoBERTa is a BERT whose positions are counted from just after the padding's id.
        weights[_POSITIONS] = weights[_POSITIONS][base.config.pad_token_id + 1 :]
        shape["max_position_embeddings"] = len(weights[_POSITIONS])
    network = Network(shape, len(FORMS))
    network.bert.load_state_dict(weights)

    details: Details = {
        "bert": shape,
        "int8": recipe.int8,
        "folded": {},
        "private_threshold": 0.0,  # until dev can say better, every story counts as private
    }
    halves = dict.fromkeys(FORMS, 0.5)
    languages = None if recipe.multilingual else [ENGLISH]
    settings = Settings("encoder", recipe.title, list(FORMS), halves, details=details, languages=languages)
    torch.nn.init.constant_(network.forms.bias, -2)
    torch.nn.init.constant_(network.spans.bias, -2)
    return Encoder(settings, "", tokenizer, network.eval())
