"""Fine-tune the teacher. Run the same command again to resume from the last checkpoint."""

import argparse
import random
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, PreTrainedModel

from corpora import TAGS, Post, training_posts
from encoding import BASE_MODEL, Encoded, batches, encode, word_logits

SEED = 1
LAYERS = 18  # of 24; the highest serve word prediction more than they serve us
FROZEN_LAYERS = 8
BATCH_SUBWORDS = 400
ENCODER_RATE = 5e-5
HEAD_RATE = 1e-3
RESTART_SHARE = 0.5  # of both rates
WARM_UP = 0.06
LOWER_CASE_SHARE = 0.2
LOG_STEPS = 25
CHECKPOINT_STEPS = 200


@dataclass
class Example:
    post: Encoded
    allowed: torch.Tensor  # words by tags


def make_example(post: Post, lower: bool) -> Example:
    # Taking one character of each keeps the offsets: "İ" lowers to two.
    encoded = encode("".join(c.lower()[0] for c in post.text) if lower else post.text)
    allowed = [post.allowed_tags(word) if word.can_be_name else {"O"} for word in encoded.words]
    return Example(encoded, torch.tensor([[tag in tags for tag in TAGS] for tags in allowed]))


def plan(posts: list[list[Post]], passes: int) -> list[list[Example]]:
    """Return every step's batch. A post with several labellings takes them in turn.

    A post without a name teaches less, so it is in every other pass.
    """
    rng = random.Random(SEED)
    steps = []
    for turn in range(passes):
        examples = [
            make_example(labellings[(i + turn) % len(labellings)], rng.random() < LOWER_CASE_SHARE)
            for i, labellings in enumerate(posts)
            if (i + turn) % 2 or any(post.has_name for post in labellings)
        ]
        rng.shuffle(examples)
        groups = list(batches([example.post for example in examples], BATCH_SUBWORDS))
        rng.shuffle(groups)
        steps += [[examples[i] for i in group] for group in groups]
    return steps


def new_model() -> PreTrainedModel:
    model = AutoModelForTokenClassification.from_pretrained(
        BASE_MODEL,
        id2label=dict(enumerate(TAGS)),
        num_hidden_layers=LAYERS,
        attention_probs_dropout_prob=0.0,
    ).train()
    for frozen in (model.roberta.embeddings, *model.roberta.encoder.layer[:FROZEN_LAYERS]):
        frozen.requires_grad_(False).eval()
    return model


def masked_loss(model: PreTrainedModel, batch: list[Example]) -> torch.Tensor:
    """Return the mean negative log of the probability that a word gets any of its allowed tags."""
    log_p = torch.cat(word_logits(model, [example.post for example in batch])).log_softmax(-1)
    allowed = torch.cat([example.allowed for example in batch])
    return -log_p.masked_fill(~allowed, -torch.inf).logsumexp(-1).mean()


def train(steps: list[list[Example]], minutes: float, restart: bool, out: Path) -> None:
    model = new_model()
    encoder = [weight for weight in model.roberta.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(
        [{"params": encoder}, {"params": model.classifier.parameters()}], fused=True
    )
    checkpoint = out / "checkpoint.pt"
    step, progress = 0, 0.0
    if checkpoint.exists():
        weights, moments, step, progress = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    peak, progress = (RESTART_SHARE, 0.0) if restart else (1.0, progress)

    deadline = time.monotonic() + 60 * minutes
    losses = []
    while step < len(steps) and progress < 1:
        began = time.monotonic()
        scale = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * scale
        loss = masked_loss(model, steps[step])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()

        # The rate reaches zero when the steps or the minutes run out, whichever is first.
        share_of_time = (time.monotonic() - began) / max(deadline - began, 1e-9)
        progress += (1 - progress) * max(1 / (len(steps) - step), share_of_time)
        step += 1
        losses.append(loss.item())
        if step % LOG_STEPS == 0:
            mean = sum(losses[-LOG_STEPS:]) / len(losses[-LOG_STEPS:])
            print(f"{time.strftime('%X')} step {step}/{len(steps)} {progress:.0%} loss {mean:.4f}")
        if step % CHECKPOINT_STEPS == 0:
            partial = checkpoint.with_suffix(".partial")
            torch.save((model.state_dict(), optimizer.state_dict(), step, progress), partial)
            partial.replace(checkpoint)
    model.save_pretrained(out)
    print(f"saved after {step} steps, {time.process_time() / 60:.0f} CPU minutes in this run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("--model", type=Path, required=True, help="folder to write")
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=torch.inf, help="time limit of this run")
    parser.add_argument("--restart", action="store_true", help="take the steps that time cut off")
    args = parser.parse_args()

    torch.manual_seed(SEED)
    args.model.mkdir(parents=True, exist_ok=True)
    posts = training_posts(args.data)
    print(f"{len(posts)} posts")
    train(plan(posts, args.passes), args.minutes, args.restart, args.model)


if __name__ == "__main__":
    main()
