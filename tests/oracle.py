"""The shared-tie rule, slowly and plainly. It shares no code with knnlab."""

import math

import numpy as np
from scipy.spatial import distance as scipy_distances

POWERS = {"euclidean": 2, "manhattan": 1, "chebyshev": math.inf}
LEFT_TO_SCIPY = (
    *("jaccard", "mahalanobis", "canberra"),
    *("sqeuclidean", "seuclidean", "braycurtis"),
)


def distance(a, b, metric, p, params):
    if metric == "nan_euclidean":
        gaps = (a - b)[~np.isnan(a - b)]
        return math.sqrt(len(a) * np.mean(gaps**2)) if len(gaps) else math.inf
    if metric == "haversine":
        up, across = np.sin((a - b) / 2) ** 2
        return 2 * math.asin(math.sqrt(up + math.cos(a[0]) * math.cos(b[0]) * across))
    if metric in LEFT_TO_SCIPY:
        return getattr(scipy_distances, metric)(a, b, **params)
    if callable(metric):
        return metric(a, b)
    if metric == "hamming":
        return np.mean(a != b)
    if metric == "cosine":
        lengths = np.linalg.norm(a) * np.linalg.norm(b)
        cosine = 1 - a @ b / lengths if lengths else 1
        return cosine if cosine > 1e-14 else 0
    gaps = np.abs(a - b)
    largest = gaps.max()
    return largest and largest * np.linalg.norm(gaps / largest, POWERS.get(metric, p))


def distances(model, X, query):
    X, query = np.asarray(X, dtype=float), np.asarray(query, dtype=float)
    settings = model.metric, model.p, model.metric_params or {}
    return [distance(row, query, *settings) for row in X]


def votes(model, X, query):
    """Return each row's share of the vote, under an unfitted model's settings."""
    every, k = distances(model, X, query), model.n_neighbors
    last = sorted(every)[k - 1]
    tied = [abs(d - last) <= 1e-9 * last for d in every]
    nearer = [d < last and not t for d, t in zip(every, tied, strict=True)]
    left = (k - sum(nearer)) / sum(tied)
    shares = np.array([1 if n else left * t for n, t in zip(nearer, tied, strict=True)])
    if model.weights != "uniform":
        weigh = np.reciprocal if model.weights == "distance" else model.weights
        with np.errstate(divide="ignore"):
            weights = np.where(shares > 0, weigh(np.array(every, dtype=float)), 0)
        shares = shares * (np.isinf(weights) if np.isinf(weights).any() else weights)
    return shares / shares.sum()


def class_shares(model, X, y, query):
    shares = votes(model, X, query)
    return np.array([shares[np.asarray(y) == label].sum() for label in np.unique(y)])


def predict(model, X, y, query):
    if not hasattr(model, "predict_proba"):
        return votes(model, X, query) @ np.asarray(y)
    shares = class_shares(model, X, y, query)
    return np.unique(y)[shares >= shares.max() * (1 - 1e-9)][0]
