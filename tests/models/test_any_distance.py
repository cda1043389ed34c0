"""Sparse rows, other metrics, given distances and several targets obey one rule."""

import signal
import time
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knnlab import KNNClassifier, KNNRegressor, sweep_k
from knnlab.models import selection
from knnlab.models.search import neighborhoods, threads
from knnlab.models.search.neighborhoods import BALL_TREE_METRICS
from tests import oracle
from tests.models.test_search import METRICS, pieces, problems

FOLDS = KFold(3, shuffle=True, random_state=0)
PAIRS = (KNNClassifier, KNeighborsClassifier), (KNNRegressor, KNeighborsRegressor)


def rows_for(metric, rng, tied, width=6):
    """Give rows that suit a metric, and its settings."""
    width = 2 if metric == "haversine" else width
    X = rng.integers(3, size=(90, width)) / 2 if tied else rng.random((90, width))
    if metric == "jaccard":
        X = rng.random((90, 6 if tied else 3000)) < 0.5
    if metric == "braycurtis":  # it is undefined between two rows of zeros
        X += 1
    if metric == "nan_euclidean":
        X[:, 1:][rng.random((90, width - 1)) < 0.2] = np.nan
    params = {
        "mahalanobis": {"VI": np.eye(width) + 0.5},
        "seuclidean": {"V": np.arange(1.0, width + 1)},
    }.get(metric)
    return X, {"metric": metric, "metric_params": params, "weights": "distance"}


each_metric = pytest.mark.parametrize(
    "metric",
    [
        *("haversine", "jaccard", "mahalanobis", "nan_euclidean"),
        *("canberra", "sqeuclidean", "seuclidean", "braycurtis"),
    ],
)


@each_metric
@pytest.mark.parametrize(("ours", "theirs"), PAIRS)
def test_without_ties_a_metric_agrees_with_scikit_learn(metric, ours, theirs):
    rng = np.random.default_rng(0)
    (X, settings), y = rows_for(metric, rng, tied=False), rng.integers(3, size=90)
    peer = theirs(algorithm="brute", **settings)
    assert_allclose(
        *(m.fit(X[9:], y[9:]).predict(X[:9]) for m in (ours(**settings), peer))
    )
    search = GridSearchCV(peer, {"n_neighbors": [1, 6]}, cv=FOLDS).fit(X, y)
    swept = sweep_k(ours(**settings), X, y, [1, 6], cv=FOLDS)
    assert_allclose(swept["mean"], search.cv_results_["mean_test_score"])


@each_metric
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("width", [3, 6])
def test_with_ties_a_metric_agrees_with_the_oracle(metric, weights, width):
    rng = np.random.default_rng(0)
    (X, settings), y = rows_for(metric, rng, tied=True, width=width), rng.random(90)
    model = KNNRegressor(**settings | {"weights": weights}).fit(X[20:], y[20:])
    expected = [oracle.predict(model, X[20:], y[20:], query) for query in X[:20]]
    assert_allclose(model.predict(X[:20]), expected)


@pytest.mark.parametrize(
    "metric", [*BALL_TREE_METRICS, "mahalanobis", "seuclidean", "braycurtis"]
)
def test_many_rows_on_two_threads_give_the_true_neighbors(metric, monkeypatch):
    monkeypatch.setattr(neighborhoods, "thread_count", lambda: 2)
    rng = np.random.default_rng(0)
    few, settings = rows_for(metric, rng, tied=False, width=3)
    X, y = rng.random((3000, few.shape[1])), rng.random(2000)
    ours, theirs = (
        model.fit(X[1000:], y).kneighbors(X[:1000])[1]
        for model in (
            KNNRegressor(**settings),
            KNeighborsRegressor(algorithm="brute", **settings),
        )
    )
    assert_array_equal(ours, theirs)


@pytest.mark.parametrize(
    ("metric", "params"),
    [("seuclidean", {"V": np.diag([[1.0, 0], [0, 9]])}), ("canberra", {"w": [1, 0.1]})],
)
def test_few_features_take_the_same_parameters_as_many(metric, params):
    X = np.random.default_rng(0).random((50, 2))
    model = KNNRegressor(metric=metric, metric_params=params).fit(X[5:], X[5:, 0])
    expected = np.sort(cdist(X[:5], X[5:], metric, **params))[:, :5]
    assert_allclose(model.kneighbors(X[:5])[0], expected)


@given(
    problems(METRICS[:-1]),
    st.sampled_from([sparse.csr_array, sparse.csc_matrix, sparse.coo_array]),
    st.booleans(),
)
def test_sparse_rows_give_the_dense_answers(problem, kind, tiny):
    X, y, queries, options = problem
    dense = KNNRegressor(**options).fit(X, y)
    with pieces(tiny):
        model = KNNRegressor(**options).fit(kind(X), y)
        for answers in (
            model.predict(kind(queries)),
            model.predict(queries),
            dense.predict(kind(queries)),
        ):
            assert_allclose(answers, dense.predict(queries))
        assert_allclose(model.predict(None), dense.predict(None))


@pytest.mark.parametrize("metric", ["cosine", "euclidean", "manhattan", "chebyshev"])
def test_a_large_sparse_matrix_is_never_made_dense(metric):
    rng = np.random.default_rng(0)
    cells = rng.integers(3000, size=60_000), rng.integers(20_000, size=60_000)
    X, y = sparse.csr_array((rng.random(60_000), cells)), rng.integers(3, size=3000)
    tracemalloc.start()
    distances, _ = KNNClassifier(metric=metric).fit(X[3:], y[3:]).kneighbors(X[:3])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6  # dense, it would take 480 MB
    name = metric.replace("manhattan", "cityblock")
    assert_allclose(
        distances, np.sort(cdist(X[:3].toarray(), X[3:].toarray(), name))[:, :5]
    )


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("k", [1, 5])
@pytest.mark.parametrize(("columns", "levels"), [(1, 40), (3, 20)])
@pytest.mark.parametrize("offset", [0, 1])
def test_one_hot_rows_agree_with_the_oracle(columns, levels, k, tiny, offset):
    rng = np.random.default_rng(0)
    X = (
        np.eye(levels)[rng.integers(levels, size=(320, columns))].reshape(320, -1)
        + offset
    )
    y = rng.integers(3, size=300)
    with pieces(tiny):
        model = KNNClassifier(k).fit(X[20:], y)
        shares = model.predict_proba(X[:20])
    assert_allclose(shares, [oracle.class_shares(model, X[20:], y, q) for q in X[:20]])


@given(problems([{"p": 1}]), st.randoms())
def test_given_distances_act_as_the_rows_that_they_came_from(problem, random):
    X, y, queries, options = problem
    known, asked = cdist(X, X, "cityblock"), cdist(queries, X, "cityblock")
    plain = KNNRegressor(**options).fit(X, y / 7)
    model = KNNRegressor(**options, metric="precomputed").fit(known, y / 7)
    assert_allclose(model.predict(None), plain.predict(None))
    assert_allclose(answers := model.predict(asked), plain.predict(queries))
    order = random.sample(range(len(X)), len(X))
    model.fit(known[order][:, order], y[order] / 7)
    assert_array_equal(model.predict(asked[:, order]), answers)


@pytest.mark.parametrize("cv", [FOLDS, LeaveOneOut()])
def test_a_sweep_takes_sparse_rows_and_given_distances(cv):
    X = np.random.default_rng(0).integers(3, size=(60, 4))
    y, ks = X.sum(axis=1) % 2, [1, 4]
    expected = sweep_k(KNNClassifier(), X, y, ks, cv=cv)
    assert_allclose(
        sweep_k(KNNClassifier(), sparse.coo_array(X), y, ks, cv=cv), expected
    )
    given_them = KNNClassifier(metric="precomputed")
    assert_allclose(sweep_k(given_them, cdist(X, X), y, ks, cv=cv), expected)


@pytest.mark.parametrize(
    "scoring", ["r2", "neg_mean_squared_error", "neg_mean_absolute_error"]
)
def test_several_targets_agree_with_scikit_learn(scoring):
    rng = np.random.default_rng(0)
    X, Y = rng.random((60, 3)), rng.random((60, 2)) * [1, 50]
    search = GridSearchCV(
        KNeighborsRegressor(), {"n_neighbors": [1, 6]}, cv=FOLDS, scoring=scoring
    )
    swept = sweep_k(KNNRegressor(), X, Y, [1, 6], cv=FOLDS, scoring=scoring)
    assert_allclose(swept["mean"], search.fit(X, Y).cv_results_["mean_test_score"])


@given(problems())
def test_each_of_several_targets_is_predicted_as_if_alone(problem):
    X, y, queries, options = problem
    Y, model = np.column_stack([y, np.arange(len(y))]), KNNRegressor(**options)
    for asked in (queries, None):
        alone = [model.fit(X, column).predict(asked) for column in Y.T]
        assert_allclose(model.fit(X, Y).predict(asked).T, alone)


@given(problems())
def test_many_classes_agree_with_the_oracle(problem):
    X, _, queries, options = problem
    y = np.arange(len(X)) * 7 % 41
    model = KNNClassifier(**options).fit(X, y)
    assert_array_equal(
        model.predict(queries), [oracle.predict(model, X, y, q) for q in queries]
    )
    shares = [oracle.class_shares(model, X, y, query) for query in queries]
    assert_allclose(model.predict_proba(queries), shares)


@pytest.mark.parametrize("scoring", ["f1_macro", "neg_log_loss"])
def test_a_sweep_does_not_hold_every_class_at_every_k(scoring):
    X, y = np.random.default_rng(0).random((2000, 2)), np.arange(2000) % 500
    tracemalloc.start()
    sweep_k(KNNClassifier(), X, y, range(1, 41), cv=LeaveOneOut(), scoring=scoring)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < {"f1_macro": 30e6, "neg_log_loss": 160e6}[scoring]  # all: 320 MB


def test_shares_taken_a_few_k_at_a_time_give_the_same_scores(monkeypatch):
    X, y = np.random.default_rng(0).random((60, 2)), np.arange(60) % 3
    arguments = KNNClassifier(), X, y, [9, 1, 4, 2, 7]
    expected = sweep_k(*arguments, scoring="neg_log_loss")
    monkeypatch.setattr(selection, "MAX_SHARES", 40)
    assert sweep_k(*arguments, scoring="neg_log_loss").equals(expected)


@pytest.mark.parametrize(
    ("metric", "X", "query", "message"),
    [
        ("precomputed", [[0, 1, 2], [1, 0, 2]], [[1, 2, 3]], "square"),
        ("precomputed", [[0, 1], [1, 0]], [[1, -2]], "negative"),
        ("nan_euclidean", [[0, 1], [1, 0]], [[np.nan, np.nan]], "row of blanks"),
        ("mahalanobis", [[0, 1], [1, 0]], [[1, 2]], "'VI' parameter"),
        ("seuclidean", [[0, 1], [1, 0]], [[1, 2]], "'V' parameter"),
    ],
)
def test_input_that_has_no_distances_is_named(metric, X, query, message):
    with pytest.raises(ValueError, match=message):
        KNNClassifier(1, metric=metric).fit(X, [0, 1]).predict(query)


def test_a_constant_column_under_standardized_distance_is_named():
    X = np.array([[0.0, 4], [1, 4]])
    model = KNNClassifier(1, metric="seuclidean", metric_params={"V": X.var(axis=0)})
    with pytest.raises(ValueError, match="a zero in metric_params"):
        model.fit(X, [0, 1]).predict(X)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a Unix timer")
def test_an_interruption_stops_a_long_prediction():
    X, done = np.random.default_rng(0).random((20_000, 30)), []
    model = KNNClassifier(p=3).fit(X, X[:, 0] > 0.5)
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        model.each_k(X, [5], progress=done.append)
    signal.signal(signal.SIGALRM, earlier)
    time.sleep(0.5)
    assert sum(done) < 0.1


def test_an_interruption_while_batches_are_handed_out_drops_them():
    class Batches(list):
        def __iter__(self):
            yield from range(200)
            raise KeyboardInterrupt

    begun = []
    with pytest.raises(KeyboardInterrupt):
        threads.for_each(lambda i: (begun.append(i), time.sleep(0.05)), Batches(), 2)
    assert len(begun) < 100


def test_with_no_count_of_threads_there_is_one(monkeypatch):
    monkeypatch.setattr(threads, "_blas", lambda: SimpleNamespace(lib_controllers=[]))
    assert threads.thread_count() == 1


@pytest.mark.parametrize("offset", [1e3, 1e4])
def test_blanks_far_from_the_origin_still_tie(offset):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(250, 3)).round(1) + offset, rng.random(200)
    X[:, 1:][rng.random((250, 2)) < 0.05] = np.nan
    model = KNNRegressor(metric="nan_euclidean").fit(X[50:], y)
    expected = [oracle.predict(model, X[50:], y, query) for query in X[:50]]
    assert_allclose(model.predict(X[:50]), expected)


def test_rows_far_from_the_origin_do_not_defeat_the_shortlist():
    X = np.random.default_rng(0).normal(size=(2000, 20)) + 1e8
    model = KNNRegressor().fit(X, X[:, 0])
    model.predict(X[:50])
    assert "finer" not in vars(model.search_.finder)


def test_an_undefined_distance_counts_as_far():
    model = KNNClassifier(1, metric="correlation").fit([[1, 1], [1, 2]], ["flat", "up"])
    assert model.predict([[0, 5]]).tolist() == ["up"]


def test_a_sweep_refuses_a_wrong_shape_and_tells_a_scorer_the_k():
    X, y = np.ones((20, 30)), np.arange(20)
    with pytest.raises(ValueError, match="square"):
        sweep_k(KNNRegressor(metric="precomputed"), X, y, [1])
    swept = sweep_k(KNNRegressor(), X, y, [3, 1], scoring=lambda m, *_: m.n_neighbors)
    assert swept["mean"].tolist() == [3, 1]
