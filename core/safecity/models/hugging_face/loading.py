"""Building a classifier's network and tokenizer from its folder, with nothing fetched, unpickled or run."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from transformers import (
    CONFIG_MAPPING,
    MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING,
    AutoTokenizer,
    PreTrainedConfig,
    logging,
)

from safecity.errors import SafeCityError
from safecity.models.checkpoint import Checkpoint
from safecity.models.devices import move_to_fastest
from safecity.models.hugging_face.classifier import Classifier

_USUAL_LENGTH = 512


def load_classifier(checkpoint: Checkpoint, weight_files: list[Path]) -> Classifier:
    """Load a classifier, and try it on one text. Raises `SafeCityError` if it cannot be used."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        network = _network(checkpoint, weight_files)
        tokenizer = AutoTokenizer.from_pretrained(
            str(checkpoint.folder), trust_remote_code=False, local_files_only=True
        )
        if not tokenizer.is_fast:
            raise SafeCityError(f"{checkpoint.name} has no fast tokenizer, which explanations need to find the words.")
        model = Classifier(checkpoint.settings, checkpoint.digest, network, tokenizer, _longest(network, tokenizer))
        model.predict(["A first story."])
    except SafeCityError:
        raise
    except Exception as error:  # transformers, tokenizers and safetensors raise errors of every kind
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise SafeCityError(f"{checkpoint.name} could not be loaded: {cause}") from error
    return model


def _network(checkpoint: Checkpoint, weight_files: list[Path]) -> Any:
    stored, _ = PreTrainedConfig.get_config_dict(str(checkpoint.folder), local_files_only=True)
    if stored.get("model_type") not in CONFIG_MAPPING or "AutoModelForSequenceClassification" in stored.get(
        "auto_map", {}
    ):
        raise SafeCityError(
            f"{checkpoint.name} needs code that transformers does not have, and a model's own code is never run; in "
            "Python, give it as a function."
        )
    config = CONFIG_MAPPING[stored["model_type"]].from_dict(stored)
    # A config can name a pickle as its weights, or a kernel on the hub as its attention, so neither is left to it.
    # Copied, since a training run may save over the files that they are mapped from.
    weights = {name: values.clone() for file in weight_files for name, values in load_file(file).items()}
    network, found = MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING[type(config)].from_pretrained(
        None,
        config=config,
        state_dict=weights,
        attn_implementation="eager",
        experts_implementation="eager",
        dtype=torch.float32,
        output_loading_info=True,
    )
    if missing := sorted(found["missing_keys"]):
        raise SafeCityError(f"{checkpoint.name} has no weights for {missing[0]}, so its answers would be random.")
    text_config = network.config.get_text_config()
    if getattr(text_config, "pad_token_id", 0) is None:
        text_config.pad_token_id = -1  # nothing is padded here, but a decoder refuses a batch without this
    move_to_fastest(network)
    return network.eval().requires_grad_(False)


def _longest(network: Any, tokenizer: Any) -> int:
    """The most pieces that the network reads at once."""
    positions = max(getattr(network.config, "max_position_embeddings", 0), 0) or _USUAL_LENGTH
    # Where the tokenizer does not say, allow for RoBERTa, which counts its positions from 2.
    return int(tokenizer.model_max_length if tokenizer.model_max_length <= positions else positions - 2)
