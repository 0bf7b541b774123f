"""Sockeye's transformer and loss, computed from Sockeye's own parameters without padding and in low precision.

The mathematics is unchanged, so checkpoints are ordinary Sockeye checkpoints. Tokens are packed into one
(tokens, size) matrix for everything but attention.
"""

import random
from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from sockeye import constants
from torch import Tensor
from torch.nn import functional

_ROWS = 64  # token counts are rounded up to this, because the CPU compiles a kernel for each new matrix shape
_LOSS_ROWS = 256  # so that the logits stay in the CPU's cache


class PackedModel(torch.nn.Module):
    def __init__(self, model: Any, dtype: torch.dtype) -> None:
        super().__init__()
        self.model, self.dtype = model, dtype

    def forward(self, source: Tensor, source_length: Tensor, target: Tensor, target_length: Tensor) -> dict[str, Any]:
        model = self.model
        sources = Packing(source_length[:, 0], source.shape[1], model.encoder.config.attention_heads)
        memories = Packing(source_length[:, 0], source.shape[1], model.decoder.config.attention_heads)
        targets = Packing(target_length, target.shape[1], model.decoder.config.attention_heads)

        x, config = self._embed(model.embedding_source, model.encoder, source, sources), model.encoder.config
        mask = sources.padding_mask(self.dtype)
        for layer in model.encoder.layers:
            x = x + _self_attention(layer.self_attention, _norm(layer.pre_self_attention, x), sources, mask, config)
            x = x + _feed_forward(layer.ff, _norm(layer.pre_ff, x), config)
        memory = _norm(model.encoder.final_process, x)

        x, config = self._embed(model.embedding_target, model.decoder, target, targets), model.decoder.config
        mask, causal = memories.padding_mask(self.dtype), targets.causal_mask(self.dtype)
        for layer in model.decoder.layers:
            x = x + _self_attention(layer.autoregr_layer, _norm(layer.pre_autoregr_layer, x), targets, causal, config)
            attention = layer.enc_attention
            query = targets.spread(_linear(_norm(layer.pre_enc_attention, x), attention.ff_q.weight))
            key, value = (memories.spread(_linear(memory, weight)) for weight in attention.ff_kv.weight.chunk(2))
            x = x + _attend(attention, query, key, value, targets, mask, config)
            x = x + _feed_forward(layer.ff, _norm(layer.pre_ff, x), config)
        hidden = _norm(model.decoder.final_process, x)
        return {constants.LOGITS_NAME: (hidden, model.output_layer.weight, model.output_layer.bias, targets.cells)}

    def _embed(self, embedding: Any, stack: Any, ids: Tensor, packing: "Packing") -> Tensor:
        words = _dropout(embedding.embedding(ids.flatten()[packing.cells]), embedding.config.dropout)
        positions = stack.pos_embedding.weight.index_select(0, packing.cells % packing.width)
        x = torch.add(positions, words, alpha=words.shape[1] ** 0.5)
        return _dropout(x.to(self.dtype), stack.config.dropout_prepost)


class Packing:
    """Each packed row's place in the padded (sentences, width) grid, and in attention's (sentences * heads, width)."""

    def __init__(self, lengths: Tensor, width: int, heads: int) -> None:
        self.width, self.heads = width, heads
        self.padding = torch.arange(width, device=lengths.device) >= lengths[:, None]
        # Real tokens first, then some padding. Padding gets no gradient, so the last row stands in for all the rest.
        rows = (int(lengths.sum()) // _ROWS + 1) * _ROWS
        self.cells = self.padding.flatten().argsort(stable=True)[:rows]
        head = torch.arange(heads, device=lengths.device)
        self._slots = ((self.cells[:, None] // width * heads + head) * width + self.cells[:, None] % width).flatten()
        self._rows = self._slots.new_full((self.padding.numel() * heads,), len(self._slots) - 1)
        self._rows[self._slots] = torch.arange(len(self._slots), device=lengths.device)

    def spread(self, x: Tensor) -> Tensor:
        """(tokens, size) to (sentences * heads, width, size / heads)."""
        depth = x.shape[1] // self.heads
        return _move(x.view(-1, depth), self._rows, self._slots).view(-1, self.width, depth)

    def gather(self, x: Tensor) -> Tensor:
        return _move(x.flatten(0, 1), self._slots, self._rows).view(len(self.cells), -1)

    def padding_mask(self, dtype: torch.dtype) -> Tensor:
        return torch.where(self.padding, -torch.inf, 0).to(dtype).repeat_interleave(self.heads, 0)[:, None]

    def causal_mask(self, dtype: torch.dtype) -> Tensor:
        return torch.full((self.width, self.width), -torch.inf, dtype=dtype, device=self.cells.device).triu(1)


class _Move(torch.autograd.Function):
    """Reorders rows. The gradient is reordered back, which is much faster than autograd's scattered sum."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, there: Tensor, back: Tensor) -> Tensor:
        ctx.back = back
        return x.index_select(0, there)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Any:
        return gradient.contiguous().index_select(0, ctx.back), None, None


class _OutputLoss(torch.autograd.Function):
    """The output layer and smoothed cross-entropy in one pass, so the logits never exist all at once."""

    @staticmethod
    def forward(
        ctx: Any, hidden: Tensor, weight: Tensor, bias: Tensor, labels: Tensor, shares: Tensor, smoothing: float
    ) -> Tensor:
        weight, bias, shares = weight.to(hidden.dtype), bias.to(hidden.dtype), shares[:, None]
        step = len(hidden) if hidden.is_cuda else _LOSS_ROWS
        errors = hidden.new_empty(len(hidden), len(weight))
        likelihoods = []
        for rows, label, error in zip(hidden.split(step), labels[:, None].split(step), errors.split(step), strict=True):
            torch.softmax(torch.addmm(bias, rows, weight.T), 1, out=error)
            likelihoods.append(error.gather(1, label).float())
            error.scatter_(1, label, (likelihoods[-1] - (1 - smoothing)).to(error.dtype))
            if smoothing:
                error -= smoothing / len(weight)
        ctx.save_for_backward(errors, hidden, weight, shares)
        return -(torch.cat(likelihoods).clamp(min=1e-30).log() * shares).sum()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Any:
        errors, hidden, weight, shares = ctx.saved_tensors
        shares = (shares * gradient).to(hidden.dtype)
        return (errors @ weight) * shares, errors.T @ (hidden * shares), (shares.T @ errors)[0], None, None, None


_move: Callable[..., Tensor] = _Move.apply


def output_loss(output: tuple[Tensor, ...], labels: Tensor, weights: Tensor, smoothing: float) -> Tensor:
    """The weighted mean negative log-likelihood of `labels`, with the gradient of its label-smoothed form.

    `output` comes from PackedModel; `labels` and `weights` are (sentences, width), and padding weighs 0.
    """
    hidden, weight, bias, cells = output
    shares = weights.flatten()[cells] / weights.sum()
    apply: Callable[..., Tensor] = _OutputLoss.apply
    return apply(hidden, weight, bias, labels.flatten()[cells].long(), shares, smoothing)


def _self_attention(attention: Any, x: Tensor, packing: Packing, mask: Tensor, config: Any) -> Tensor:
    query, key, value = (packing.spread(_linear(x, weight)) for weight in attention.ff_in.weight.chunk(3))
    return _attend(attention, query, key, value, packing, mask, config)


def _attend(
    attention: Any, query: Tensor, key: Tensor, value: Tensor, packing: Packing, mask: Tensor, config: Any
) -> Tensor:
    # At sentence lengths, two plain products are five times as fast on a CPU as the fused kernel.
    scores = torch.baddbmm(mask, query, key.mT, alpha=query.shape[2] ** -0.5)
    context = packing.gather(_dropout(scores.softmax(2), config.dropout_attention) @ value)
    return _dropout(_linear(context, attention.ff_out.weight), config.dropout_prepost)


def _feed_forward(block: Any, x: Tensor, config: Any) -> Tensor:
    x = _linear(x, block.ff1.weight, block.ff1.bias)
    x = x.relu_() if config.act_type == constants.RELU else block.act(x)
    x = _linear(_dropout(x, config.dropout_act), block.ff2.weight, block.ff2.bias)
    return _dropout(x, config.dropout_prepost)


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return functional.linear(x, weight.to(x.dtype), None if bias is None else bias.to(x.dtype))


def _norm(block: Any, x: Tensor) -> Tensor:
    norm = block.layer_norm
    weight, bias = (norm.weight.to(x.dtype), norm.bias.to(x.dtype)) if x.is_cuda else (norm.weight, norm.bias)
    return functional.layer_norm(x, norm.normalized_shape, weight, bias, norm.eps)


def _dropout(x: Tensor, rate: float) -> Tensor:
    if not rate or not torch.is_grad_enabled():
        return x
    if x.is_cuda:
        return functional.dropout(x, rate)
    # Drawing a mask costs a CPU more than the layer does, so masks are random windows on one long one.
    masks = _masks(rate, x.dtype, max(1 << 22, 2 << x.numel().bit_length()))
    start = random.randrange(len(masks) - x.numel())
    return x * masks[start : start + x.numel()].view_as(x)


@cache
def _masks(rate: float, dtype: torch.dtype, size: int) -> Tensor:
    return functional.dropout(torch.ones(size), rate).to(dtype)
