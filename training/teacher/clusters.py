"""Put vectors in a binary tree, whose paths a tagger can use as it does Brown clusters."""

import torch
from torch import Tensor, nn

DEPTH = 11
DIMENSIONS = 128
ROUNDS = 8
SMALLEST = 12  # vectors in a cluster that is split again


def halve(vectors: Tensor) -> Tensor:
    """Return each vector's side by two-means, starting from the first principal component."""
    side = vectors @ torch.pca_lowrank(vectors, q=2)[2][:, 0]
    side = side > side.median()
    for _ in range(ROUNDS):
        if side.all() or not side.any():
            break
        left, right = vectors[~side].mean(0), vectors[side].mean(0)
        side = vectors @ (right - left) > (right @ right - left @ left) / 2
    return side


def cluster_paths(vectors: Tensor) -> list[str]:
    torch.manual_seed(1)
    vectors = nn.functional.normalize(vectors - vectors.mean(0))
    vectors = nn.functional.normalize(vectors @ torch.pca_lowrank(vectors, q=DIMENSIONS)[2])
    paths = [""] * len(vectors)
    pending = [("", torch.arange(len(vectors)))]
    while pending:
        path, members = pending.pop()
        if len(path) < DEPTH and len(members) >= SMALLEST:
            side = halve(vectors[members])
            pending += [(path + "0", members[~side]), (path + "1", members[side])]
        else:
            for member in members.tolist():
                paths[member] = path
    return paths
