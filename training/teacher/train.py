"""Fine-tune the teacher. Run the same command again to resume from the last checkpoint."""

import argparse
import random
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModelForTokenClassification, PreTrainedModel

from corpora import TAGS, Post, training_posts
from encoding import Encoded, Encoder, batches, word_logits
from recipes import RECIPES, Recipe

SEED = 1
BATCH_SUBWORDS = 400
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


def make_example(encoder: Encoder, post: Post, lower: bool) -> Example:
    # Taking one character of each keeps the offsets: "İ" lowers to two.
    encoded = encoder.encode("".join(c.lower()[0] for c in post.text) if lower else post.text)
    allowed = [post.allowed_tags(word) if word.can_be_name else {"O"} for word in encoded.words]
    return Example(encoded, torch.tensor([[tag in tags for tag in TAGS] for tags in allowed]))


def plan(encoder: Encoder, posts: list[list[Post]], passes: int) -> list[list[Example]]:
    """Return every step's batch. A post with several labellings takes them in turn.

    A post without a name teaches less, so it is in every other pass.
    """
    rng = random.Random(SEED)
    steps = []
    for turn in range(passes):
        taken = [
            labellings[(i + turn) % len(labellings)]
            for i, labellings in enumerate(posts)
            if (i + turn) % 2 or any(post.has_name for post in labellings)
        ]
        examples = [
            make_example(encoder, post, rng.random() < LOWER_CASE_SHARE)
            for post in taken
            if post.corpus.share == 1 or rng.random() < post.corpus.share
        ]
        rng.shuffle(examples)
        groups = list(batches([example.post for example in examples], BATCH_SUBWORDS))
        rng.shuffle(groups)
        steps += [[examples[i] for i in group] for group in groups]
    return steps


def new_model(recipe: Recipe) -> PreTrainedModel:
    model = AutoModelForTokenClassification.from_pretrained(
        recipe.base,
        id2label=dict(enumerate(TAGS)),
        num_hidden_layers=recipe.layers,
        attention_probs_dropout_prob=0.0,
    ).train()
    for frozen in (model.roberta.embeddings, *model.roberta.encoder.layer[: recipe.frozen_layers]):
        frozen.requires_grad_(False).eval()
    return model


def masked_loss(model: PreTrainedModel, batch: list[Example]) -> torch.Tensor:
    """Return the mean negative log of the probability that a word gets any of its allowed tags."""
    log_p = torch.cat(word_logits(model, [example.post for example in batch])).log_softmax(-1)
    allowed = torch.cat([example.allowed for example in batch])
    return -log_p.masked_fill(~allowed, -torch.inf).logsumexp(-1).mean()


def train(recipe: Recipe, steps: list[list[Example]], args: argparse.Namespace) -> None:
    model = new_model(recipe)
    encoder = [weight for weight in model.roberta.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(
        [{"params": encoder}, {"params": model.classifier.parameters()}], fused=True
    )
    checkpoint = args.model / "checkpoint.pt"
    step, progress = 0, 0.0
    if checkpoint.exists():
        weights, moments, step, progress = torch.load(checkpoint)
        model.load_state_dict(weights, strict=False)
        optimizer.load_state_dict(moments)
    peak, progress = (RESTART_SHARE, 0.0) if args.restart else (1.0, progress)

    deadline = time.monotonic() + 60 * args.minutes
    losses = []
    while step < len(steps) and progress < 1:
        began = time.monotonic()
        scale = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group, rate in zip(optimizer.param_groups, (recipe.rate, HEAD_RATE), strict=True):
            group["lr"] = rate * scale
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bf16):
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
            weights = {name: w for name, w in model.named_parameters() if w.requires_grad}
            torch.save((weights, optimizer.state_dict(), step, progress), partial)
            partial.replace(checkpoint)
    model.save_pretrained(args.model)
    print(f"saved after {step} steps, {time.process_time() / 60:.0f} CPU minutes in this run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("--model", type=Path, required=True, help="folder to write")
    parser.add_argument("--recipe", choices=RECIPES, default="english")
    parser.add_argument("--bf16", action="store_true", help="faster on CPUs with avx512_bf16")
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=torch.inf, help="time limit of this run")
    parser.add_argument("--restart", action="store_true", help="take the steps that time cut off")
    args = parser.parse_args()

    torch.manual_seed(SEED)
    args.model.mkdir(parents=True, exist_ok=True)
    recipe = RECIPES[args.recipe]
    tokenizer = Tokenizer.from_pretrained(recipe.base)
    tokenizer.save(str(args.model / "tokenizer.json"))
    posts = training_posts(args.data, recipe.corpora)
    print(f"{len(posts)} posts")
    train(recipe, plan(Encoder(tokenizer), posts, args.passes), args)


if __name__ == "__main__":
    main()
