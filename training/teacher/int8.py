"""Quantise the encoder to 8 bits.

A few of RoBERTa's activation channels are far larger than the rest, and leave them no precision.
So part of each channel's range is first moved into the weights (SmoothQuant; Xiao et al. 2023).
"""

import torch
from torch import nn

from encoding import Encoder, word_logits

SAMPLES = (
    "RT @demo: Maria Lopez of the Red Cross lands in New Zealand on Friday. https://example.com",
    "lol i can't believe we lost again!!! worst game ever 😂 #football",
    "BREAKING: Storm closes 12 schools, says Boston's mayor - more at 6:30",
    "Just watched Star Wars on my new iPad, and it was great. What should I see next?",
)


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, input_peaks: torch.Tensor) -> None:
        super().__init__()
        self.scale = (linear.weight.abs().amax(0) / input_peaks.clamp(min=0.5)).sqrt()
        weight = linear.weight / self.scale
        steps = weight.abs().amax(1) / 127
        zeros = torch.zeros(len(steps), dtype=torch.long)
        rounded = torch.quantize_per_channel(weight, steps, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(rounded, None)
        self.bias = linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        # Each subword gets a range of its own, since a few are far larger than the rest.
        scaled = inputs * self.scale
        peaks = scaled.abs().amax(-1, keepdim=True)
        # Inputs keep 7 bits, since 8 can overflow on CPUs without VNNI.
        out = torch.ops.quantized.linear_dynamic(scaled.div_(peaks), self.packed, reduce_range=True)
        return torch.addcmul(self.bias, out, peaks, out=out)


@torch.no_grad()
def quantise(model: nn.Module, words: Encoder) -> None:
    encoder = model.get_submodule("roberta.encoder")
    layers = {name: part for name, part in encoder.named_modules() if isinstance(part, nn.Linear)}
    peaks = {}

    def record(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        peaks[layer] = inputs[0].abs().amax((0, 1))

    hooks = [layer.register_forward_pre_hook(record) for layer in layers.values()]
    word_logits(model, [words.encode(text) for text in SAMPLES])
    for hook in hooks:
        hook.remove()
    torch.backends.quantized.engine = "onednn"
    for name, layer in layers.items():
        encoder.set_submodule(name, Int8Linear(layer, peaks[layer]))
