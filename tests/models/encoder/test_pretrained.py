"""Opening base models, and cutting them down."""

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast, RobertaConfig, RobertaModel

from safecity.errors import SafeCityError
from safecity.models.encoder.training.pretrained import untrained_encoder
from safecity.models.encoder.training.pruning import pruned
from safecity.models.encoder.training.recipe import Recipe

MARKERS = ["<s>", "<pad>", "</s>", "<unk>"]
FREQUENCIES = {"▁He": -5, "▁он": -9, "▁rare": -14, "▁he": -9, "▁बस": -10, "▁the": -4, "▁": -3, "▁رجل": -10}
SHAPE = {"vocab_size": 12, "hidden_size": 8, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 8}


def unigram():
    tokenizer = Tokenizer(models.Unigram([*dict.fromkeys(MARKERS, 0).items(), *FREQUENCIES.items()], unk_id=3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    return tokenizer


def test_pruning_keeps_frequent_pieces_of_the_favoured_scripts():
    tokenizer, _ = pruned(unigram(), 9)
    assert set(tokenizer.get_vocab()) == {*MARKERS, "▁", "▁the", "▁he", "▁बस", "▁رجل"}
    assert tokenizer.encode("HE बस").tokens == ["<s>", "▁he", "▁बस", "</s>"]


def test_a_vocabulary_without_frequencies_is_not_pruned():
    with pytest.raises(SafeCityError, match="frequencies"):
        pruned(Tokenizer(models.WordPiece({"[UNK]": 0})), 1)


@pytest.mark.parametrize(("network", "config"), [(BertModel, BertConfig), (RobertaModel, RobertaConfig)])
def test_a_base_model_cut_down_reads_as_its_lower_layers_did(network, config, tmp_path):
    base = network(config(**SHAPE)).eval()
    base.save_pretrained(tmp_path)
    PreTrainedTokenizerFast(tokenizer_object=unigram()).save_pretrained(tmp_path)
    encoder = untrained_encoder(Recipe(base=str(tmp_path), layers=2, pieces=9))
    with torch.no_grad():
        states = base(torch.tensor([unigram().encode("he the बस").ids]), output_hidden_states=True).hidden_states
    assert encoder.predict(["he the बस"]).activations == pytest.approx(states[2].mean(1).numpy(), abs=1e-5)
    assert len(encoder.network.bert.get_input_embeddings().weight) == 9
