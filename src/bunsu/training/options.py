"""A config's `sockeye:` options, checked by Sockeye's own parsers."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from sockeye import arguments

from bunsu.errors import InputError

# Bunsu sets these from the run's folder and machine.
_MANAGED = frozenset(
    "amp apex-amp config decode-and-evaluate dist dry-run max-seconds output overwrite-output prepared-data source "
    "source-vocab target target-vocab use-cpu validation-source validation-target".split()
)
# What CTranslate2 can run. Any other value of these is refused before training, not after it.
_CONVERTIBLE: dict[str, tuple[Any, ...]] = {
    "decoder": ("transformer",),
    "transformer-preprocess": (("n", "n"),),
    "transformer-postprocess": (("dr", "dr"), ("r", "r")),
    "transformer-feed-forward-use-glu": (False,),
    "transformer-block-prepended-cross-attention": (False,),
    "lhuc": (None,),
    "length-task": (None,),
    "neural-vocab-selection": (None,),
    "source-factors": ([],),
    "target-factors": ([],),
}
# What a bundle records, so that its weights can go back into Sockeye.
ARCHITECTURE = (
    "num-layers",
    "transformer-model-size",
    "transformer-attention-heads",
    "transformer-feed-forward-num-hidden",
    "transformer-activation-type",
    "transformer-positional-embedding-type",
    "weight-tying-type",
)


class _Parser(arguments.ConfigArgumentParser):  # type: ignore[misc]
    def error(self, message: str) -> NoReturn:
        raise InputError(f"sockeye: {message}")


def check_options(options: Mapping[str, Any]) -> Namespace:
    if managed := sorted(_MANAGED & options.keys()):
        hint = "; give the time budget as `minutes`" if "max-seconds" in managed else ""
        raise InputError(f"sockeye: Bunsu sets {', '.join(managed)} itself{hint}")
    args = training_arguments({**options, "validation-source": __file__, "validation-target": __file__, "output": "."})
    check_convertible(args)
    return args


def check_convertible(args: Namespace) -> None:
    for name, allowed in _CONVERTIBLE.items():
        if (value := option(args, name)) not in allowed:
            raise InputError(f"sockeye: a model with {name} {value} cannot be converted for CTranslate2")


def option(args: Namespace, name: str) -> Any:
    return getattr(args, name.replace("-", "_"))


def training_arguments(options: Mapping[str, Any]) -> Namespace:
    return _parse(arguments.add_train_cli_args, options)


def sharding_arguments(options: Mapping[str, Any]) -> Namespace:
    return _parse(arguments.add_prepare_data_cli_args, options)


def _parse(declare: Callable[[Any], None], options: Mapping[str, Any]) -> Namespace:
    parser = _Parser(allow_abbrev=False)
    declare(parser)
    actions = {flag: action for action in parser.argument_actions for flag in action.option_strings}
    words = []
    for name, value in options.items():
        if (action := actions.get(f"--{name}")) is None:
            raise InputError(f"sockeye: unknown option {name}")
        if value is None or (action.nargs == 0 and value is False):
            continue
        values = [str(item) for item in (value if isinstance(value, list | tuple) else [value])]
        if action.nargs == 0 and value is True:
            values = []
        elif action.nargs is None:  # Sockeye writes an encoder's and a decoder's value as 6:2
            values = [":".join(values)]
        words += [f"--{name}", *values]
    args: Namespace = parser.parse_args(words)
    return args
