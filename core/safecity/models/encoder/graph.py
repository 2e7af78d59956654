"""The encoder's network as an ONNX graph, built in memory from the checkpoint's own weights.

Writing the graph out takes a fraction of a second, where exporting it from torch takes many, and it leaves no second
copy of the weights to ship or to go stale. Tests hold it to the torch network's answers.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper

from safecity.models.base import Arrays, Floats
from safecity.models.encoder.storage import word_table
from safecity.models.transformer.model import Ids
from safecity.models.transformer.outputs import Outputs

_FUSED = "com.microsoft"


class Graph:
    """The network, ready to run. Several threads may run it at once."""

    def __init__(self, weights: Arrays, shape: Mapping[str, Any], *, int8: bool) -> None:
        self._words, self._steps = word_table(weights)
        builder = _Builder(weights, shape, int8)
        layers = [builder.embeddings("words")]
        for number in range(shape["num_hidden_layers"]):
            layers.append(builder.layer(layers[-1], f"bert.encoder.layer.{number}"))
        pooled = builder.add("ReduceMean", layers[-1], axes=[1], keepdims=0)
        heads = [
            builder.head(pooled, "forms"),
            builder.head(pooled, "circumstances"),
            builder.head(layers[-1], "spans"),
        ]
        builder.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in (*heads, *layers))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is written fused
        options.enable_mem_pattern = False  # or a plan is kept for every shape of batch
        onnxruntime.disable_telemetry_events()  # for Windows builds that ignore ORT_DISABLE_TELEMETRY
        self._session = onnxruntime.InferenceSession(
            builder.model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def run(self, ids: Ids) -> Outputs:
        """Read one batch of windows."""
        labels, circumstances, spans, *layers = self._session.run(None, {"words": self._words[ids] * self._steps[ids]})
        return Outputs(labels, circumstances, spans, layers)


class _Builder:
    """Each method adds nodes, and returns the name of its result."""

    def __init__(self, weights: Arrays, shape: Mapping[str, Any], int8: bool) -> None:
        if shape.get("hidden_act", "gelu") != "gelu":
            raise ValueError("Only encoders with GELU are supported.")
        self.weights, self.int8 = weights, int8
        self.heads = shape["num_attention_heads"]
        self.epsilon = shape.get("layer_norm_eps", 1e-12)
        words = helper.make_tensor_value_info("words", TensorProto.FLOAT, ["windows", "pieces", shape["hidden_size"]])
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        # Filled in place, since each of onnx's helpers would copy all the weights again.
        self.model = helper.make_model(
            helper.make_graph([], "encoder", [words], []), opset_imports=opsets, ir_version=9
        )
        self.graph = self.model.graph

    def add(self, operator: str, *inputs: Any, domain: str = "", **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(np.asarray(value)) for value in inputs]
        result = f"value{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self.graph.initializer)}"
        data_type = helper.np_dtype_to_tensor_dtype(values.dtype)
        self.graph.initializer.add(name=name, dims=values.shape, data_type=data_type, raw_data=values.tobytes())
        return name

    def values(self, name: str) -> Floats:
        return self.weights[name].astype(np.float32)

    def scale(self, name: str) -> tuple[Floats, Floats]:
        return self.values(f"{name}.LayerNorm.weight"), self.values(f"{name}.LayerNorm.bias")

    def embeddings(self, words: str) -> str:
        positions, types = (
            self.values(f"bert.embeddings.{part}_embeddings.weight") for part in ("position", "token_type")
        )
        places = self.add("Slice", positions + types[0], [0], self.add("Shape", words, start=1, end=2))
        placed = self.add("Add", words, places)
        return self.add("LayerNormalization", placed, *self.scale("bert.embeddings"), epsilon=self.epsilon)

    def layer(self, states: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        biases = np.concatenate([self.values(f"{part}.bias") for part in parts])
        projected = self.products(states, *parts)
        attended = self.add("MultiHeadAttention", *projected, biases, domain=_FUSED, num_heads=self.heads)
        states = self.residual(attended, states, f"{name}.attention.output")
        wide = f"{name}.intermediate.dense"
        widened = self.add("BiasGelu", *self.products(states, wide), self.values(f"{wide}.bias"), domain=_FUSED)
        return self.residual(widened, states, f"{name}.output")

    def residual(self, change: str, states: str, name: str) -> str:
        # The fused SkipLayerNormalization takes three times as long as these steps.
        biased = self.add("Add", *self.products(change, f"{name}.dense"), self.values(f"{name}.dense.bias"))
        return self.add("LayerNormalization", self.add("Add", biased, states), *self.scale(name), epsilon=self.epsilon)

    def head(self, states: str, name: str) -> str:
        product = self.add("MatMul", states, self.values(f"{name}.weight").T)
        return self.add("Add", product, self.values(f"{name}.bias"))

    def products(self, states: str, *names: str) -> list[str]:
        """Linear layers over the same states, without their biases; with `int8`, in whole numbers."""
        matrices = [self.values(f"{name}.weight") for name in names]
        if not self.int8:
            return [self.add("MatMul", states, weight.T) for weight in matrices]
        # With a scale for each piece, not the usual one for each batch, no story has a say in another's rounding.
        largest = self.add("ReduceMax", self.add("Abs", states), axes=[-1])
        whole = self.add("QuantizeLinear", self.add("Div", states, largest), np.float32(1 / 127), np.uint8(128))
        results = []
        for weight in matrices:
            # Seven bits, because processors without VNNI overflow on eight.
            scales = np.maximum(np.maximum(weight.max(axis=1), -weight.min(axis=1)), 1e-12) / 63
            weight /= scales[:, None]  # in place, since fresh memory takes longer than the arithmetic
            rounded = np.rint(weight, out=weight).astype(np.int8).T
            inputs = (whole, rounded, np.float32(1 / 127), scales, np.uint8(128))
            results.append(self.add("Mul", self.add("MatMulIntegerToFloat", *inputs, domain=_FUSED), largest))
        return results
