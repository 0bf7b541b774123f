"""The processors that training runs on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

import torch
from torch import distributed

from bunsu.errors import InputError


@dataclass(frozen=True)
class Machine:
    gpu: bool
    dtype: torch.dtype

    @classmethod
    def find(cls, device: str) -> Self:
        """Under torchrun this also joins the other processes, which is all that Sockeye's `--dist` does."""
        gpu = device != "cpu" and torch.cuda.is_available()
        if device == "gpu" and not gpu:
            raise InputError("the config says `device: gpu`, but PyTorch finds no GPU")
        if gpu:
            torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", 0)))
            has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            features = torch.cpu.get_capabilities()
            has_bf16 = any(features.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
        if distributed.is_torchelastic_launched() and not distributed.is_initialized():
            # The others wait while the first process prepares a corpus.
            distributed.init_process_group("nccl" if gpu else "gloo", timeout=timedelta(hours=12))
        return cls(gpu, torch.bfloat16 if has_bf16 else torch.float32)

    @property
    def is_primary(self) -> bool:
        return not distributed.is_initialized() or distributed.get_rank() == 0

    @contextmanager
    def primary_first(self) -> Iterator[None]:
        """The first process runs the block alone; the others then find its files."""
        if not self.is_primary:
            self.wait()
        yield
        if self.is_primary:
            self.wait()

    def wait(self) -> None:
        if distributed.is_initialized():
            distributed.barrier()

    def __str__(self) -> str:
        where = (
            f"the GPU ({torch.cuda.get_device_name()})" if self.gpu else f"the CPU ({torch.get_num_threads()} threads)"
        )
        precision = "bfloat16 mixed precision" if self.dtype == torch.bfloat16 else "float32"
        processes = f", {distributed.get_world_size()} processes" if distributed.is_initialized() else ""
        return f"{where} in {precision}{processes}"
