"""Every change to Sockeye's behaviour. Sockeye still builds the model, batches the data and runs the loop."""

import ctypes
import math
import platform
import shutil
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import sockeye.train
import torch
from sockeye import average, constants, loss, prepare_data, training, utils
from torch import Tensor
from tqdm import tqdm

from bunsu.config import ModelSettings
from bunsu.errors import BunsuError
from bunsu.training.optimizer import Cooldown, Muon
from bunsu.training.packed import PackedModel, output_loss

FINAL_PARAMETERS = "params.final"
TAG_LOSS = "tag-loss"
constants.METRIC_MAXIMIZE[TAG_LOSS] = False
constants.METRIC_WORST[TAG_LOSS] = math.inf


def run_sharding(args: Namespace) -> None:
    with patch.object(sys, "excepthook"):
        prepare_data.prepare_data(args)


def run_sockeye(args: Namespace, settings: ModelSettings, dtype: torch.dtype, *, tagged_target: bool) -> None:
    """Trains or resumes, and leaves the chosen weights in FINAL_PARAMETERS."""
    if tagged_target:  # the tag is a thirtieth of the perplexity, and all that the estimator is for
        args.optimized_metric = args.cache_metric = TAG_LOSS
    if args.learning_rate_scheduler_type == constants.LR_SCHEDULER_INV_SQRT_DECAY and settings.cooldown is None:
        args.initial_learning_rate *= max(1, args.learning_rate_warmup) ** 0.5  # so that the setting is the peak
    if settings.minutes:  # Sockeye wants a limit of its own; Trainer stops on the budget to the second
        args.max_seconds = 10**9
    _keep_freed_memory()
    tag_weight = settings.tag_weight if tagged_target else 1.0
    with (
        patch.object(sys, "excepthook"),  # Sockeye's would hide a crash in its log file
        patch.object(torch.jit, "trace", lambda model, *_, **__: PackedModel(model, dtype)),
        patch.object(sockeye.train, "check_resume", _recover),
        patch.object(sockeye.train, "create_losses", lambda *_, **__: [Loss(args.label_smoothing, tag_weight)]),
        patch.object(training, "EarlyStoppingTrainer", partial(Trainer, args, settings)),
    ):
        sockeye.train.train.__wrapped__(args)  # without the wrapper that logs each error as a crash report


class Loss(loss.CrossEntropyLoss):  # type: ignore[misc]
    def __init__(self, smoothing: float, tag_weight: float) -> None:
        super().__init__()
        self.smoothing, self.tag_weight = smoothing, tag_weight

    def forward(self, output: tuple[Tensor, ...], labels: Tensor) -> tuple[Tensor, Tensor]:
        weights = (labels != constants.PAD_ID).float()
        weights[:, 0] = self.tag_weight
        return output_loss(output, labels, weights, self.smoothing), torch.ones(1)


class Trainer(training.EarlyStoppingTrainer):  # type: ignore[misc]
    def __init__(self, args: Namespace, settings: ModelSettings, **options: Any) -> None:
        super().__init__(**options)
        self.settings, self.progress, self._max_updates = settings, 0.0, args.max_updates
        if settings.muon:
            self.optimizer: Any = Muon(self.sockeye_model, self.optimizer_config)
        if settings.cooldown is not None:
            peak, warmup = args.initial_learning_rate, args.learning_rate_warmup
            self.lr_scheduler = Cooldown(self.optimizer, peak, warmup, settings.cooldown, lambda: self.progress)
        elif self.lr_scheduler is not None:
            self.lr_scheduler.optimizer = self.optimizer

    def fit(self, train_iter: Any, validation_iter: Any, checkpoint_decoder: None = None) -> Any:
        has_end = self.settings.minutes or self._max_updates
        layout = "{desc}: {percentage:3.0f}% {bar} {elapsed}, {remaining} left" if has_end else "{desc}: {elapsed}"
        name = Path(self.config.output_dir).name
        quiet = None if utils.is_primary_worker() else True
        with tqdm(desc=name, total=1, bar_format=layout + "{postfix}", disable=quiet, smoothing=0.01) as self._bar:
            super().fit(train_iter, validation_iter)
        if self.state.diverged:
            raise BunsuError(f"the {name} diverged; lower initial-learning-rate and train into a new folder")
        if utils.is_primary_worker():
            self._save_final_parameters(validation_iter)
        return self.state

    def _step(self, batch: Any) -> bool:
        updated: bool = super()._step(batch)
        if updated:
            self._watch_budget()
            self._bar.update(self.progress - self._bar.n)
        return updated

    def _watch_budget(self) -> None:
        """Sockeye looks at the clock only at checkpoints, and compares its other limits with `==`."""
        state, config = self.state, self.config
        state.update_time_elapsed()
        spent = [
            state.time_elapsed / (60 * (self.settings.minutes or math.inf)),
            state.updates / (self._max_updates or math.inf),
        ]
        self.progress = min(1.0, max(spent))
        if utils.is_distributed():
            self.progress = utils.broadcast_object(self.progress)
        if self.progress == 1 or state.converged or state.diverged or state.epoch >= (config.max_epochs or math.inf):
            config.max_updates = state.updates

    def _evaluate(self, checkpoint: int, data_iter: Any, checkpoint_decoder: None) -> list[Any]:
        metrics = self._validate(data_iter)
        if utils.is_distributed():
            metrics = utils.broadcast_object(metrics)
        if utils.is_primary_worker():
            scores = ", ".join(f"{metric.name} {metric.get():.3f}" for metric in metrics)
            report = f"{self.state.updates} updates, {self.state.time_elapsed / 60:.1f} min, validation {scores}"
            tqdm.write(f"{Path(self.config.output_dir).name}: {report}", file=sys.stderr)
        return metrics

    @torch.no_grad()
    def _validate(self, batches: Any) -> list[Any]:
        """Unsmoothed and weighted by tokens, where Sockeye's own figure is smoothed and weighted by batches."""
        perplexity, tag_loss = loss.PerplexityMetric(), loss.LossMetric(TAG_LOSS)
        model = getattr(self.model_object.model, "module", self.model_object.model)
        batches.reset()
        for batch in batches:
            batch = batch.load(device=self.device)
            output = model(batch.source, batch.source_length, batch.target, batch.target_length)[constants.LOGITS_NAME]
            labels = batch.labels[constants.TARGET_LABEL_NAME]
            tokens = (labels != constants.PAD_ID).float()
            first = tokens * (torch.arange(tokens.shape[1], device=self.device) == 0)
            for metric, weights in ((perplexity, tokens), (tag_loss, first)):
                count = weights.sum().item()
                metric.update(output_loss(output, labels, weights, 0).item() * count, count)
        return [perplexity, tag_loss] if self.config.early_stopping_metric == TAG_LOSS else [perplexity]

    def _save_final_parameters(self, validation_iter: Any) -> None:
        """The average of the best checkpoints, unless the best one alone validates better."""
        folder, name = self.config.output_dir, self.config.early_stopping_metric
        scores = {
            Path(folder, constants.PARAMS_NAME % checkpoint): metrics[f"{name}-val"]
            for checkpoint, metrics in enumerate(self.state.metrics, 1)
        }
        best = sorted(filter(Path.exists, scores), key=scores.__getitem__)[: self.settings.average]
        final = Path(folder, FINAL_PARAMETERS)
        torch.save(average.average(best), final)
        self.sockeye_model.load_parameters(final, device=self.device)
        if next(m.get() for m in self._validate(validation_iter) if m.name == name) > scores[best[0]]:
            shutil.copyfile(best[0], final)

    def _save_training_state(self, train_iter: Any) -> None:
        # Sockeye writes the state first, and a kill then leaves it pointing at no parameters.
        if utils.is_primary_worker():
            self.sockeye_model.save_parameters(self.current_params_fname)
        super()._save_training_state(train_iter)

    def _save_params(self, use_checkpoint: bool = False) -> None:
        if utils.is_primary_worker():  # they are saved already, and writing them again would be unsafe
            self._cleanup(keep_training_state=True)

    def _load_training_state(self, train_iter: Any) -> None:
        super()._load_training_state(train_iter)
        if utils.is_primary_worker() and self.state.best_checkpoint == self.state.checkpoint:
            # These follow the state, so a kill may have cut them short.
            self._update_best_params()
            self._save_optimizer_state(self.best_optimizer_state_fname)
        if hasattr(self.lr_scheduler, "total_steps"):  # else an extended linear-decay run trains at rate zero
            self.lr_scheduler.total_steps = self._max_updates
        self._watch_budget()
        self._bar.n = self._bar.last_print_n = self._bar.initial = self.progress


def _recover(args: Namespace, output_folder: str) -> bool:
    """Whether there is a state to resume. A kill between Sockeye's two renames leaves it under another name."""
    folder = Path(output_folder)
    state, old = folder / constants.TRAINING_STATE_DIRNAME, folder / constants.TRAINING_STATE_TEMP_DELETENAME
    if utils.is_primary_worker():
        (folder / constants.DIST_SECONDARY_WORKERS_LOGDIR if utils.is_distributed() else folder).mkdir(
            parents=True, exist_ok=True
        )
        if old.exists() and not state.exists():
            old.rename(state)
        for leftover in (old, folder / constants.TRAINING_STATE_TEMP_DIRNAME):
            shutil.rmtree(leftover, ignore_errors=True)
    if utils.is_distributed():
        torch.distributed.barrier()
    return bool(state.exists())


def _keep_freed_memory() -> None:
    """glibc hands large blocks back to the kernel, and faulting them in again takes a fifth of each step."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_max, 0)
