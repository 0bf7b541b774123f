"""Sockeye's weights as a CTranslate2 model, and back."""

import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import torch
from ctranslate2 import specs
from ctranslate2.specs.model_spec import index_spec
from torch import Tensor

_ACTIVATIONS = {"relu": specs.Activation.RELU, "gelu": specs.Activation.GELU, "swish1": specs.Activation.SWISH}
_STORED_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)  # in the order of CTranslate2's type numbers


def to_ctranslate2(
    parameters: Mapping[str, Tensor],
    architecture: Mapping[str, Any],
    vocabularies: tuple[list[str], list[str]],
    folder: Path,
    quantization: str = "int8",
) -> None:
    layers, heads = architecture["num-layers"], architecture["transformer-attention-heads"]
    activations = [_ACTIVATIONS[name] for name in architecture["transformer-activation-type"]]
    spec = specs.TransformerSpec(
        specs.TransformerEncoderSpec(layers[0], heads[0], activation=activations[0]),
        specs.TransformerDecoderSpec(layers[1], heads[1], activation=activations[1]),
    )
    for theirs, ours in weight_names(layers):
        scope, _, field = theirs.rpartition("/")
        weight = reorder_heads(ours, parameters[ours].float(), heads, to_sockeye=False)
        setattr(index_spec(spec, scope), field, weight.numpy().copy())  # quantising works in place
    spec.config.add_source_eos = True
    spec.config.layer_norm_epsilon = 1e-6
    spec.register_source_vocabulary(vocabularies[0])
    spec.register_target_vocabulary(vocabularies[1])
    spec.validate()
    spec.optimize(quantization)
    folder.mkdir()
    spec.save(str(folder))


def from_ctranslate2(folder: Path, architecture: Mapping[str, Any]) -> dict[str, Tensor]:
    with (folder / "model.bin").open("rb") as file:
        variables = _read_variables(file)
    parameters = {}
    for theirs, ours in weight_names(architecture["num-layers"]):
        weight = torch.tensor(variables[theirs], dtype=torch.float32)
        if f"{theirs}_scale" in variables:
            weight /= torch.tensor(variables[f"{theirs}_scale"])[:, None]
        parameters[ours] = reorder_heads(ours, weight, architecture["transformer-attention-heads"], to_sockeye=True)
    return parameters


def weight_names(layers: tuple[int, int]) -> Iterator[tuple[str, str]]:
    """Each weight's name in CTranslate2 and in Sockeye."""

    def norm(theirs: str, ours: str) -> Iterator[tuple[str, str]]:
        yield f"{theirs}/layer_norm/gamma", f"{ours}.layer_norm.weight"
        yield f"{theirs}/layer_norm/beta", f"{ours}.layer_norm.bias"

    def block(theirs: str, layer: str, name: str, linears: str, *fields: str) -> Iterator[tuple[str, str]]:
        yield from norm(theirs, f"{layer}.pre_{name}")
        for number, linear in enumerate(linears.split()):
            for field in ("weight", *fields):
                yield f"{theirs}/linear_{number}/{field}", f"{layer}.{name}.{linear}.{field}"

    yield "encoder/embeddings_0/weight", "embedding_source.embedding.weight"
    yield "decoder/embeddings/weight", "embedding_target.embedding.weight"
    yield "decoder/projection/weight", "output_layer.weight"
    yield "decoder/projection/bias", "output_layer.bias"
    for stack, count, attention in zip(
        ("encoder", "decoder"), layers, ("self_attention", "autoregr_layer"), strict=True
    ):
        yield f"{stack}/position_encodings/encodings", f"{stack}.pos_embedding.weight"
        yield from norm(stack, f"{stack}.final_process")
        for number in range(count):
            theirs, ours = f"{stack}/layer_{number}", f"{stack}.layers.{number}"
            yield from block(f"{theirs}/self_attention", ours, attention, "ff_in ff_out")
            yield from block(f"{theirs}/ffn", ours, "ff", "ff1 ff2", "bias")
            if stack == "decoder":
                yield from block(f"{theirs}/attention", ours, "enc_attention", "ff_q ff_kv ff_out")


def reorder_heads(name: str, weight: Tensor, heads: tuple[int, int], *, to_sockeye: bool) -> Tensor:
    """Sockeye stores a key and a value for each head in turn; CTranslate2 stores all keys, then all values."""
    if not name.endswith(("ff_in.weight", "ff_kv.weight")):
        return weight
    count = heads[name.startswith("decoder")]
    queries = len(weight) // 3 if name.endswith("ff_in.weight") else 0
    pairs = weight[queries:].unflatten(0, (2, count, -1) if to_sockeye else (count, 2, -1))
    return torch.cat([weight[:queries], pairs.transpose(0, 1).flatten(0, 2)])


def _read_variables(file: BinaryIO) -> dict[str, np.ndarray]:
    """Reads what `ModelSpec.save` writes. CTranslate2 offers no way to get weights back."""

    def number(code: str) -> int:
        return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

    def string() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _spec, _revision = number("I"), string(), number("I")
    variables = {}
    for _ in range(number("I")):
        name, shape = string(), [number("I") for _ in range(number("B"))]
        dtype = _STORED_TYPES[number("B")]
        variables[name] = np.frombuffer(file.read(number("I")), dtype).reshape(shape)
    for _ in range(number("I")):  # tied weights are stored once
        alias, name = string(), string()
        variables |= {alias + end: variables[name + end] for end in ("", "_scale") if name + end in variables}
    return variables
