"""The `config` file of a Sockeye model, as the options that it was trained with."""

from argparse import Namespace
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, PositiveInt, ValidationError

from bunsu.errors import InputError
from bunsu.text.lines import open_text
from bunsu.training.options import ARCHITECTURE, check_convertible


class _Stack(BaseModel):
    num_layers: PositiveInt
    model_size: PositiveInt
    attention_heads: PositiveInt
    feed_forward_num_hidden: PositiveInt
    act_type: Literal["relu", "gelu", "swish1"]
    positional_embedding_type: Literal["fixed", "learned"]
    preprocess_sequence: str
    postprocess_sequence: str
    # Earlier releases lack these.
    decoder_type: str = "transformer"
    use_glu: bool = False
    block_prepended_cross_attention: bool = False


class _Embedding(BaseModel):
    factor_configs: list[Any] | None = None


class _Model(BaseModel):
    config_encoder: _Stack
    config_decoder: _Stack
    config_embed_source: _Embedding
    config_embed_target: _Embedding
    weight_tying_type: str
    config_length_task: Any = None
    neural_vocab_selection: str | None = None
    lhuc: bool = False
    dtype: Literal["float32", "float16", "bfloat16"] = "float32"


class _Loader(yaml.SafeLoader):
    """Sockeye tags each mapping with a Python class. Here a tag builds nothing: the mapping is read as data."""


_Loader.add_multi_constructor(
    "", lambda loader, _tag, node: loader.construct_mapping(node) if isinstance(node, yaml.MappingNode) else None
)


def read_architecture(path: Path) -> dict[str, Any]:
    """As a bundle records it. One that CTranslate2 cannot run is refused."""
    model = _read(path)
    if any(stack.model_size % stack.attention_heads for stack in (model.config_encoder, model.config_decoder)):
        raise InputError(f"{path}: transformer-attention-heads does not divide transformer-model-size")
    options = _options(model)
    try:
        check_convertible(Namespace(**{name.replace("-", "_"): value for name, value in options.items()}))
    except InputError as error:
        raise InputError(f"{path.parent}: {str(error).removeprefix('sockeye: ')}") from None
    return {name: options[name] for name in ARCHITECTURE}


def _read(path: Path) -> _Model:
    try:
        with open_text(path) as stream:
            return _Model.model_validate(yaml.load(stream.read(), _Loader))
    except (yaml.YAMLError, RecursionError) as error:
        line = f":{mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(f"{path}{line}: not valid YAML") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if first["type"] == "literal_error":
            problem = f"a model with {key} {first['input']} cannot be converted for CTranslate2"
        else:
            problem = "not the config of a Sockeye transformer" + (f" ({key}: {first['msg']})" if key else "")
        raise InputError(f"{path}: {problem}") from None


def _options(model: _Model) -> dict[str, Any]:
    encoder, decoder = model.config_encoder, model.config_decoder

    def both(field: str) -> tuple[Any, Any]:
        return getattr(encoder, field), getattr(decoder, field)

    return {
        "num-layers": both("num_layers"),
        "transformer-model-size": both("model_size"),
        "transformer-attention-heads": both("attention_heads"),
        "transformer-feed-forward-num-hidden": both("feed_forward_num_hidden"),
        "transformer-activation-type": both("act_type"),
        "transformer-positional-embedding-type": decoder.positional_embedding_type,
        "transformer-preprocess": both("preprocess_sequence"),
        "transformer-postprocess": both("postprocess_sequence"),
        "transformer-feed-forward-use-glu": any(both("use_glu")),
        "transformer-block-prepended-cross-attention": decoder.block_prepended_cross_attention,
        "weight-tying-type": model.weight_tying_type,
        "decoder": decoder.decoder_type,
        "lhuc": "set" if model.lhuc else None,
        "length-task": "set" if model.config_length_task else None,
        "neural-vocab-selection": model.neural_vocab_selection,
        "source-factors": "set" if model.config_embed_source.factor_configs else [],
        "target-factors": "set" if model.config_embed_target.factor_configs else [],
    }
