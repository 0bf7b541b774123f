"""An optimiser and a learning-rate schedule for runs that are short of time."""

from collections.abc import Callable
from typing import Any

import torch
from sockeye.lr_scheduler import LearningRateScheduler


class Muon:
    """Muon for the layers' matrices and AdamW for the rest, both at one learning rate."""

    def __init__(self, model: torch.nn.Module, config: Any) -> None:
        trained = [(name, value) for name, value in model.named_parameters() if value.requires_grad]
        matrices = {name for name, value in trained if ".layers." in name and value.ndim == 2}
        self._parts: list[torch.optim.Optimizer] = [
            torch.optim.Muon(
                [value for name, value in trained if name in matrices],
                lr=config.lr,
                weight_decay=config.weight_decay,
                adjust_lr_fn="match_rms_adamw",
            ),
            torch.optim.AdamW(
                [value for name, value in trained if name not in matrices],
                lr=config.lr,
                betas=tuple(config.betas),
                eps=config.eps,
                weight_decay=config.weight_decay,
                fused=True,
            ),
        ]

    @property
    def param_groups(self) -> list[dict[str, Any]]:
        return [group for part in self._parts for group in part.param_groups]

    def step(self) -> None:
        for part in self._parts:
            part.step()

    def zero_grad(self, set_to_none: bool = True) -> None:
        for part in self._parts:
            part.zero_grad(set_to_none)

    def state_dict(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


class Cooldown(LearningRateScheduler):  # type: ignore[misc]
    """Warms up, holds, and falls linearly to zero over the last `share` of the budget, however fast the machine is."""

    def __init__(self, optimizer: Any, peak: float, warmup: int, share: float, progress: Callable[[], float]) -> None:
        super().__init__(optimizer, peak, warmup)
        self._share, self._progress = share, progress

    def get_lr(self) -> list[float]:
        cooled = min(1.0, (1 - self._progress()) / self._share) if self._share else 1.0
        return [self._warmup(self._t) * cooled for _ in self.optimizer.param_groups]

    def state_dict(self) -> dict[str, Any]:
        return {"_t": self._t, "_last_lr": self._last_lr}
