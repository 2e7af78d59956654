"""The encoder's network in torch, for training and gradients: BERT with linear heads."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from safecity.models.base import Arrays
from safecity.models.encoder.storage import packed
from safecity.models.transformer.outputs import CLASS_COUNTS, Outputs
from safecity.reports.circumstances import SPAN_KINDS


class Network(nn.Module):
    """BERT, with a head each for the labels (stored as `forms`), the circumstances and the spans."""

    def __init__(self, shape: Mapping[str, Any], labels: int) -> None:
        from transformers import BertConfig, BertModel  # takes seconds

        super().__init__()
        with torch.random.fork_rng(devices=[]):  # so that a seed gives the same heads, whatever the size of BERT
            self.bert = BertModel(BertConfig(**shape), add_pooling_layer=False)
        self.forms = nn.Linear(shape["hidden_size"], labels)
        self.circumstances = nn.Linear(shape["hidden_size"], sum(CLASS_COUNTS))
        self.spans = nn.Linear(shape["hidden_size"], len(SPAN_KINDS))

    def get_input_embeddings(self) -> Any:
        """Give the table of the word pieces' embeddings."""
        return self.bert.get_input_embeddings()

    def forward(self, embeddings: Tensor, mask: Tensor | None = None) -> Outputs:
        """Read some windows. The mask is true where they are not padding."""
        layers = self.bert(inputs_embeds=embeddings, attention_mask=mask, output_hidden_states=True).hidden_states
        last = layers[-1]
        pooled = last.mean(1) if mask is None else (last * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return Outputs(self.forms(pooled), self.circumstances(pooled), self.spans(last), layers)

    def stored_weights(self) -> Arrays:
        """Give the weights as a checkpoint keeps them."""
        return packed({name: values.cpu().numpy() for name, values in self.state_dict().items()})
