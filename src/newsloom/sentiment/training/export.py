"""A fine-tuned classifier as an ONNX graph with 8-bit weights, for one text at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import torch
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from newsloom.sentiment.training.bert import Classifier
from newsloom.sentiment.training.rounding import (
    InputStatistics,
    round_table,
    round_weights,
    smoothing_divisors,
)
from newsloom.sentiment.windows import ENCODER_WINDOW

_FUSED = "com.microsoft"

Statistics: TypeAlias = Mapping[nn.Module, InputStatistics]


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: object, domain: str = "", **attributes: Any) -> str:
        """The name of the new node's output. An input is such a name, or a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: object) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name


@torch.no_grad()
def export(network: Classifier, statistics: Statistics) -> bytes:
    """Written node by node in ONNX Runtime's fused operators, which no tracer finds reliably."""
    graph, bert = _Graph(), network.bert
    table, scales = round_table(bert.words.weight)
    words = graph.add(
        "Mul",
        graph.add("Cast", graph.add("Gather", table, "input_ids"), to=TensorProto.FLOAT),
        graph.add("Gather", scales[:, None], "input_ids"),
    )
    length = graph.add("Shape", "input_ids", start=1)
    positions = (bert.positions.weight + bert.segments.weight[0])[None, :ENCODER_WINDOW]
    states = _normed(graph, bert.input_norm, words, graph.add("Slice", positions, [0], length, [1]))
    for layer in bert.layers:
        states = _layer(graph, layer, states, statistics)
    logits = _heads(graph, network, states)

    inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
    outputs = [
        helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, len(network.tone.bias)])
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "sentiment", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)],
        ir_version=10,
    )
    return bytes(model.SerializeToString())


def _layer(graph: _Graph, layer: Any, states: str, statistics: Statistics) -> str:
    query, key, value = _linears(graph, [layer.query, layer.key, layer.value], states, statistics)
    attended = graph.add(
        "MultiHeadAttention", query, key, value, domain=_FUSED, num_heads=layer.heads
    )
    (mixed,) = _linears(graph, [layer.mix], attended, statistics)
    states = _normed(graph, layer.attention_norm, mixed, states)
    (widened,) = _linears(graph, [layer.widen], states, statistics)
    (narrowed,) = _linears(graph, [layer.narrow], graph.add("Gelu", widened), statistics)
    return _normed(graph, layer.output_norm, narrowed, states)


def _linears(
    graph: _Graph, linears: Sequence[nn.Linear], states: str, statistics: Statistics
) -> list[str]:
    """Linear maps that all take the same states."""
    smoothed = graph.add("Mul", states, 1 / smoothing_divisors(statistics[linears[0]]))
    outputs = []
    for linear in linears:
        weights, scales = round_weights(linear.weight, statistics[linear])
        inputs = smoothed, weights.T, scales, "", linear.bias
        outputs.append(graph.add("DynamicQuantizeMatMul", *inputs, domain=_FUSED))
    return outputs


def _normed(graph: _Graph, norm: nn.LayerNorm, states: str, added: str) -> str:
    # The fused SkipLayerNormalization is slower on a processor than these two.
    total = graph.add("Add", states, added)
    return graph.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)


def _heads(graph: _Graph, network: Classifier, states: str) -> str:
    """As in `Classifier.forward`."""
    opening, closing = (
        graph.add("Cast", graph.add("Equal", "input_ids", mark), to=TensorProto.FLOAT)
        for mark in network.marks
    )
    in_target = graph.add(
        "Add", graph.add("CumSum", graph.add("Sub", opening, closing), 1), closing
    )
    targeted = graph.add("Greater", graph.add("ReduceSum", opening), np.float32(0))
    read = graph.add("Where", targeted, in_target, np.float32(1))
    shares = graph.add("Div", read, graph.add("ReduceSum", read))
    pooled = graph.add("MatMul", shares, graph.add("Squeeze", states, [0]))
    stance, tone = (
        graph.add("Gemm", pooled, head.weight, head.bias, transB=1)
        for head in (network.stance, network.tone)
    )
    return graph.add("Where", targeted, stance, tone)
