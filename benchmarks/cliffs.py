"""Data that is ordinary, and yet hard on a search that keeps every tie."""

import statistics
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array, random_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.predicting import fit_and_predict, random_problem
from benchmarks.timing import best_of, print_table, race, versus
from knnlab import KNNClassifier

Problem = tuple[str, dict[str, Any], Any, Any, Any]  # name, settings, X, y, queries
rng = np.random.default_rng(0)


def split(rows: Any, n: int, classes: int = 3) -> tuple[Any, Any, Any]:
    return rows[:n], rng.integers(classes, size=n), rows[n:]


def one_hot(n: int, columns: int, levels: int) -> Any:
    return np.eye(levels)[rng.integers(levels, size=(n, columns))].reshape(n, -1)


def embeddings(n: int, d: int) -> Any:
    topics = rng.normal(size=(50, d))[rng.integers(50, size=n)]
    rows = (topics + 2 * rng.normal(size=(n, d))).astype(np.float32)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def texts(n: int, length: int, vocabulary: int) -> Any:
    """Draw words by Zipf's law, and weight them by TF-IDF."""
    chances = 1 / np.arange(1, vocabulary + 1)
    words = rng.choice(vocabulary, n * length, p=chances / chances.sum())
    cells = np.int32(np.arange(n * length) // length), np.int32(words)
    counts = csr_array((np.ones(len(words)), cells), (n, vocabulary))
    return TfidfTransformer().fit_transform(counts)


def gaussian(*shapes: tuple[int, int, int]) -> Iterator[Problem]:
    for shape in shapes:
        yield "{:,} x {:,} x {}".format(*shape), {}, *random_problem(*shape)


def awkward() -> Iterator[Problem]:
    yield "one-hot, 900 levels, 5,000 x 1,000", {}, *split(one_hot(6000, 1, 900), 5000)
    yield "one-hot, 4 x 60, 5,000 x 1,000", {}, *split(one_hot(6000, 4, 60), 5000)
    rows = rng.normal(size=(25_000, 8))
    yield "1,500 classes, 20,000 x 5,000 x 8", {}, *split(rows, 20_000, 1500)
    wide = {"n_neighbors": 50}
    yield "2,000 classes at k = 50, the same", wide, *split(rows, 20_000, 2000)
    X, y, queries = random_problem(20_000, 100, 2)
    circle = X / np.linalg.norm(X, axis=1, keepdims=True), y, 0 * queries
    yield "100 queries at the center of a circle of 20,000", {}, *circle
    yield "the same, beside its brute force", {"algorithm": "brute"}, *circle
    for n in (4500, 8000):
        problem = split(embeddings(n + 1500, 384), n)
        for metric in ("cosine", "euclidean"):
            name = f"float32, {metric}, {n:,} x 1,500 x 384"
            yield name, {"metric": metric}, *problem
    problem = split(texts(10_000, 60, 20_000), 8000)
    yield "sparse TF-IDF, cosine, 8,000 x 2,000", {"metric": "cosine"}, *problem


def other_metrics() -> Iterator[Problem]:
    X, y, queries = random_problem(20_000, 1000, 2)
    yield "haversine, 20,000 x 1,000", {"metric": "haversine"}, X / 4, y, queries / 4
    for d in (3, 12):
        settings = {"metric": "mahalanobis", "metric_params": {"VI": np.eye(d) + 0.5}}
        name = f"Mahalanobis, 10,000 x 500 x {d}"
        yield name, settings, *random_problem(10_000, 500, d)
    bits = split(rng.random((5500, 60)) < 0.3, 5000)
    yield "Jaccard, 5,000 x 500 x 60", {"metric": "jaccard"}, *bits
    rows = rng.normal(size=(11_000, 10))
    rows[:, 1:][rng.random((11_000, 9)) < 0.1] = np.nan
    settings = {"metric": "nan_euclidean"}
    yield "nan_euclidean, 10,000 x 1,000 x 10", settings, *split(rows, 10_000)
    rare = random_array((6000, 20_000), density=3 / 20_000, format="csr", rng=rng)
    name = "texts of three rare words, cosine, 5,000 x 1,000"
    yield name, {"metric": "cosine"}, *split(rare, 5000)


def five_shapes() -> Iterator[Problem]:
    yield from gaussian((5000, 20_000, 2), (20_000, 5000, 6), (10_000, 3000, 24))
    yield from gaussian((10_000, 2000, 96), (6000, 1500, 384))


def fresh() -> Iterator[Problem]:
    """Give shapes that the code was not tuned on. Replace any that it comes to be."""
    yield from gaussian((900, 400, 3), (60_000, 6000, 4), (3000, 3000, 13))
    yield from gaussian((30_000, 1000, 48), (2500, 600, 200))
    X, y, queries = random_problem(30_000, 4000, 3)
    yield (
        "mostly zeros, 30,000 x 4,000 x 3",
        {},
        X * (X > 0.5),
        y,
        queries * (queries > 0.5),
    )
    yield "one-hot, 8 x 12, 3,000 x 1,000", {}, *split(one_hot(4000, 8, 12), 3000)
    yield "one-hot, 1,200 levels, 2,000 x 800", {}, *split(one_hot(2800, 1, 1200), 2000)
    problem = split(rng.normal(size=(14_000, 30)), 12_000, 4000)
    yield "4,000 classes at k = 20, 12,000 x 2,000 x 30", {"n_neighbors": 20}, *problem
    problem = split(embeddings(13_000, 768), 12_000)
    yield "float32, cosine, 12,000 x 1,000 x 768", {"metric": "cosine"}, *problem
    problem = split(texts(16_000, 12, 50_000), 15_000)
    yield "short TF-IDF, cosine, 15,000 x 1,000", {"metric": "cosine"}, *problem


def rows(problems: Iterator[Problem], with_mean: bool = False) -> Iterator[list[str]]:
    ratios = []
    for name, settings, *problem in problems:
        ours = KNNClassifier(**{k: v for k, v in settings.items() if k != "algorithm"})
        # On two threads, scikit-learn's Mahalanobis tree gives wrong distances.
        jobs = (1,) if settings.get("metric") == "mahalanobis" else (1, -1)
        models = {f"peer {n}": KNeighborsClassifier(n_jobs=n, **settings) for n in jobs}
        models["ours"] = ours
        times = race(
            {k: partial(fit_and_predict, m, *problem) for k, m in models.items()}
        )
        ratios.append(best_of(times, "peer") / times["ours"])
        yield [name, versus(times["ours"], best_of(times, "peer"))]
    if with_mean:
        yield ["geometric mean", f"**{statistics.geometric_mean(ratios):.1f}x**"]


def report() -> None:
    header = "Data: rows x queries x features | Classifier"
    print_table("Ties, classes, embeddings and text", header, rows(awkward()))
    print_table("Five shapes", header, rows(five_shapes(), with_mean=True))
    print_table("Shapes not tuned on", header, rows(fresh(), with_mean=True))
    print_table("Other metrics, and the worst ties", header, rows(other_metrics()))
