"""Hugging Face classifiers with a few thousand weights, saved as a researcher would save hers."""

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForSequenceClassification, PreTrainedTokenizerFast

WORDS = "a man at the bus market lane park gate shop shouted stared grabbed waited and me he . ##d ##s touche"
_SMALL = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
SHAPES = {
    "bert": _SMALL,
    "roberta": _SMALL,
    "gpt2": {"n_embd": 16, "n_layer": 2, "n_head": 2, "pad_token_id": None},
    "bart": {"d_model": 16, "init_std": 0.3, "decoder_start_token_id": 3}
    | {f"{side}_{size}": 2 for side in ("encoder", "decoder") for size in ("layers", "attention_heads", "ffn_dim")},
}


def save_classifier(folder, labels, architecture="bert", keywords=(), **config):
    """It reads 24 pieces at once. Its weights are random, unless it is given a keyword for each label."""
    pieces = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", *WORDS.split()]
    cutter = Tokenizer(models.WordPiece({piece: number for number, piece in enumerate(pieces)}, unk_token="[UNK]"))
    cutter.normalizer, cutter.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.BertPreTokenizer()
    if architecture != "gpt2":
        markers = [("[CLS]", 2), ("[SEP]", 3)]
        cutter.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", special_tokens=markers)
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=cutter, pad_token="[PAD]", eos_token="[SEP]", model_max_length=24
    )
    usual = {"vocab_size": len(pieces), "max_position_embeddings": 26, "initializer_range": 0.3}
    usual |= {"pad_token_id": 1, "bos_token_id": 2, "eos_token_id": 3, "id2label": dict(enumerate(labels))}
    torch.manual_seed(0)
    network = AutoModelForSequenceClassification.from_config(
        AutoConfig.for_model(architecture, **usual | SHAPES[architecture] | config)
    ).eval()
    if keywords:
        _listen_for(network, [pieces.index(word) for word in keywords])
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@torch.no_grad()
def _listen_for(network, keywords):
    """Wire a BERT by hand: each keyword has a dimension, which attention averages over the story for its label."""
    for name, values in network.named_parameters():
        values.fill_(name.endswith("LayerNorm.weight"))
    bert, attention = network.bert, network.bert.encoder.layer[0].attention
    bert.embeddings.position_embeddings.weight[:, -1] = 1
    for layer in (attention.self.value, attention.output.dense, bert.pooler.dense):
        layer.weight.copy_(torch.eye(16))
    for label, piece in enumerate(keywords):
        bert.embeddings.word_embeddings.weight[piece, label] = 2
        network.classifier.weight[label, label] = 12
