"""A Hugging Face sequence classifier behind the model interface."""

from contextvars import ContextVar
from typing import Any

import torch
from torch import Tensor

from safecity.models.base import Settings
from safecity.models.transformer.model import Transformer
from safecity.models.transformer.outputs import Outputs
from safecity.models.transformer.windows import Cutter, Widths

_shift: ContextVar[tuple[Tensor, Tensor] | None] = ContextVar("shift", default=None)
"""While this thread reads some windows: their piece ids, and what is added to their embeddings."""


class Classifier(Transformer):
    """Reads a story in windows of up to the `longest` that its network takes, which overlap by a quarter."""

    def __init__(self, settings: Settings, digest: str, network: Any, tokenizer: Any, longest: int) -> None:
        room = longest - tokenizer.backend_tokenizer.num_special_tokens_to_add(False)
        widths = Widths(room, room, longest // 4)
        filler = tokenizer.eos_token_id or 0
        super().__init__(settings, digest, Cutter(tokenizer.backend_tokenizer, widths, filler=filler))
        self.network = network
        self._types = "token_type_ids" in tokenizer.model_input_names and self.cutter.tokenizer.encode("a").type_ids
        # Not every architecture takes `inputs_embeds`, but each looks its pieces up in this table.
        for module in network.modules():
            if isinstance(module, torch.nn.Embedding) and module.weight is network.get_input_embeddings().weight:
                module.register_forward_hook(_shifted)

    def forward(self, ids: Tensor, embeddings: Tensor) -> Outputs:
        inputs = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
        if types := self._types:
            before, after = len(self.cutter.opening), len(self.cutter.closing)
            row = types[:before] + [types[before]] * (ids.shape[1] - before - after) + types[len(types) - after :]
            inputs["token_type_ids"] = ids.new_tensor([row] * len(ids))
        token = _shift.set((ids, embeddings - self.network.get_input_embeddings()(ids)))
        try:
            outputs = self.network(**inputs, output_hidden_states=True, return_dict=True)
        finally:
            _shift.reset(token)
        return Outputs(outputs.logits, None, None, outputs.get("hidden_states") or outputs.encoder_hidden_states)


def _shifted(table: torch.nn.Module, inputs: tuple[Tensor, ...], embeddings: Tensor) -> Tensor:
    if (shift := _shift.get()) is None:
        return embeddings
    ids, added = shift
    # The decoder of a BART or T5 reads the story too, one piece late. A Longformer pads it.
    added = added if torch.equal(inputs[0][:, : ids.shape[1]], ids) else added.roll(1, dims=1)
    return embeddings + torch.nn.functional.pad(added, (0, 0, 0, embeddings.shape[1] - ids.shape[1]))
