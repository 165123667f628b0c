"""A loop over sentences that stays a loop when a network is exported."""

from collections.abc import Callable

import torch
from torch import Tensor

Tensors = tuple[Tensor, ...]


def is_exporting() -> bool:
    """Whether `export` is recording the calls, so that no shape may depend on a value."""
    return hasattr(torch, "export") and torch.compiler.is_compiling()


def scan(
    step: Callable[[Tensors, Tensors], tuple[Tensors, Tensors]], state: Tensors, inputs: Tensors
) -> tuple[Tensors, Tensors]:
    """Call `state, outputs = step(state, inputs)` along the second axis of each input.

    Returns the last state, and each output stacked into `(batch, steps, ...)`. A Python loop would
    be exported with the example's number of steps.
    """
    if is_exporting():
        from torch._higher_order_ops.scan import scan as recorded_scan

        def with_copies(state: Tensors, inputs: Tensors) -> tuple[Tensors, Tensors]:
            state, outputs = step(state, inputs)  # torch forbids one tensor in two roles.
            return state, tuple(output.clone() for output in outputs)

        state = tuple(part.clone(memory_format=torch.contiguous_format) for part in state)
        state, stacked = recorded_scan(with_copies, state, tuple(x.transpose(0, 1) for x in inputs))
        return state, tuple(output.transpose(0, 1) for output in stacked)
    steps = []
    for step_inputs in zip(*(x.unbind(1) for x in inputs), strict=True):
        state, outputs = step(state, step_inputs)
        steps.append(outputs)
    return state, tuple(torch.stack(output, 1) for output in zip(*steps, strict=True))
