"""A Sockeye parameter file, from PyTorch or MXNet, as Sockeye 3 names and lays out its weights."""

import io
import math
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from bunsu.errors import InputError
from bunsu.training.convert import reorder_heads

SOURCE_EMBEDDING = "embedding_source.embedding.weight"
TARGET_EMBEDDING = "embedding_target.embedding.weight"
OUTPUT_WEIGHT, OUTPUT_BIAS = "output_layer.weight", "output_layer.bias"

_MXNET_FILE = struct.pack("<Q", 0x112)
_MXNET_ARRAYS = (0xF993FAC9, 0xF993FACA)  # the second and third versions, which store dense arrays alike
_MXNET_TYPES = {0: "<f4", 1: "<f8", 2: "<f2"}
_MXNET_NAMES = {
    "source_embed_weight": SOURCE_EMBEDDING,
    "target_embed_weight": TARGET_EMBEDDING,
    "output_weight": OUTPUT_WEIGHT,
    ".embed_weight": ".embedding.weight",
    ".gamma": ".weight",
    ".beta": ".bias",
}


def read_weights(path: Path, architecture: Mapping[str, Any]) -> dict[str, Tensor]:
    with path.open("rb") as file:
        is_mxnet = file.read(len(_MXNET_FILE)) == _MXNET_FILE
    try:
        if is_mxnet:
            return _from_mxnet(_read_mxnet(path.read_bytes()), architecture)
        # `weights_only` builds tensors and nothing else, so the file cannot run code.
        stored = torch.load(path, map_location="cpu", weights_only=True)
        return {name: weight.detach().float() for name, weight in stored.items() if "traced" not in name}
    except Exception as error:  # PyTorch raises a dozen kinds for a damaged file
        raise InputError(f"{path}: not a Sockeye parameter file, or a damaged one") from error


def _read_mxnet(data: bytes) -> dict[str, Tensor]:
    """What `mxnet.nd.save` writes: the arrays, then their names. Reading it here spares the user MXNet."""
    file = io.BytesIO(data)

    def numbers(codes: str) -> tuple[int, ...]:
        return struct.unpack(f"<{codes}", file.read(struct.calcsize(f"<{codes}")))

    arrays = []
    for _ in range(numbers("3Q")[-1]):
        version, is_sparse, dimensions = numbers("Iii")
        if version not in _MXNET_ARRAYS or is_sparse:
            raise ValueError("not a dense array")
        *shape, _device, _device_number, kind = numbers(f"{dimensions}q3i")
        dtype = np.dtype(_MXNET_TYPES[kind])
        array = np.frombuffer(file.read(math.prod(shape) * dtype.itemsize), dtype).reshape(shape)
        arrays.append(torch.from_numpy(array.astype(np.float32)))
    names = [file.read(numbers("Q")[0]).decode() for _ in range(numbers("Q")[0])]
    return dict(zip(names, arrays, strict=True))


def _from_mxnet(stored: Mapping[str, Tensor], architecture: Mapping[str, Any]) -> dict[str, Tensor]:
    weights = {}
    for name, weight in stored.items():
        for theirs, ours in _MXNET_NAMES.items():
            name = name.replace(theirs, ours)
        weights[name] = weight
    # MXNet stores tied weights once, under the last of their names.
    tying = architecture["weight-tying-type"]
    if "softmax" in tying:
        weights.setdefault(TARGET_EMBEDDING, weights[OUTPUT_WEIGHT])
    if "src" in tying:
        weights.setdefault(SOURCE_EMBEDDING, weights[TARGET_EMBEDDING])
    if any(name.endswith("ff_k.weight") for name in weights):
        return _from_sockeye_2_1(weights, architecture["transformer-attention-heads"])
    return weights


def _from_sockeye_2_1(stored: Mapping[str, Tensor], heads: tuple[int, int]) -> dict[str, Tensor]:
    """Until 2.2, Sockeye kept keys apart from values, and the decoder's self-attention had the encoder's name."""
    weights = {}
    for name, weight in stored.items():
        if name.endswith("ff_v.weight"):
            continue
        if name.endswith("ff_k.weight"):
            name, weight = name.replace("ff_k", "ff_kv"), torch.cat([weight, stored[name.replace("ff_k", "ff_v")]])
        if name.startswith("decoder"):
            name = name.replace("self_attention", "autoregr_layer")
        weights[name] = reorder_heads(name, weight, heads, to_sockeye=True)
    return weights
