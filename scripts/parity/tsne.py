"""Writes scikit-learn's answers for the test of t-SNE: python scripts/parity/tsne.py"""

import json
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import TSNE
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence

COUNT, PERPLEXITY = 46, 15

random = np.random.default_rng(0)
centres = 2 * random.normal(size=(3, 6))
vectors = (centres[np.arange(COUNT) % 3] + random.normal(size=(COUNT, 6))).round(3)
layout = random.normal(size=2 * COUNT).round(3)

affinities = _joint_probabilities(squareform(pdist(vectors, "sqeuclidean")), PERPLEXITY, 0)
_, gradient = _kl_divergence(layout, affinities, 1, COUNT, 2)
divergences = [
    TSNE(perplexity=PERPLEXITY, method="exact", init="random", random_state=seed).fit(vectors).kl_divergence_
    for seed in range(10)
]


def rounded(values):
    return [float(f"{value:.6g}") for value in values]


answers = {
    "perplexity": PERPLEXITY,
    "vectors": vectors.tolist(),
    "firstAffinities": rounded(squareform(affinities)[0]),
    "layout": layout.tolist(),
    "gradient": rounded(gradient),
    "divergences": rounded(sorted(divergences)),
}
target = Path(__file__).parents[2] / "packages/report/test/fixtures/scikit-learn.json"
target.write_text(json.dumps(answers, separators=(",", ":")) + "\n")
