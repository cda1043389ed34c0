"""k-nearest neighbors with scikit-learn's interface, and no dependence on row order."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.neighbors import VALID_METRICS
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, check_is_fitted, validate_data

from knnlab.models import ties
from knnlab.models.arrays import FloatArray, IndexArray, LabelArray
from knnlab.models.search.duplicates import blend, group_duplicates
from knnlab.models.search.neighborhoods import Neighborhoods, NeighborSearch
from knnlab.models.validation import checked_ks, complete_targets
from knnlab.models.weighting import Weights, weighted_means

# Rows of these types are left as they are, which saves a copy. Others become the first.
NUMBER_TYPES = [np.float64, np.float32, np.int64, np.int32, np.uint8, np.bool_]
CHOICES = {"weights": ["uniform", "distance"], "metric": VALID_METRICS["brute"]}


class KNNBase(BaseEstimator):
    """What the classifier and the regressor have in common: all but the tally."""

    search_: NeighborSearch
    _answer: Callable[..., Any]  # takes a batch's neighborhoods, the ks, and `shares`
    _n_boxes: int  # classes or targets

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: str | Callable[..., float] = "minkowski",
        p: float = 2,
        metric_params: dict[str, Any] | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.metric = metric
        self.p = p
        self.metric_params = metric_params

    def __sklearn_tags__(self) -> Any:
        tags = BaseEstimator.__sklearn_tags__(self)
        tags.input_tags.pairwise = self.metric == "precomputed"
        tags.input_tags.sparse = self.metric != "precomputed"
        tags.input_tags.allow_nan = self.metric == "nan_euclidean"
        tags.target_tags.multi_output = isinstance(self, RegressorMixin)
        return tags

    def _store(self, X: Any, y: Any, encode: Callable[[Any], Any]) -> None:
        """Check everything, and index the rows under the codes that `encode` gives."""
        checked_ks([self.n_neighbors])
        for name, known in CHOICES.items():
            if not callable(value := getattr(self, name)) and value not in known:
                raise ValueError(f"{name} must be a function or in {known}: {value!r}.")
        params = {"p": self.p} if self.metric == "minkowski" else {}
        params |= self.metric_params or {}
        if not (isinstance(p := params.get("p", self.p), Real) and p > 0):
            raise ValueError(f"p must be a number above 0, not {p!r}.")
        several = isinstance(self, RegressorMixin)
        if y is not None:  # scikit-learn refuses None in its own words
            y = complete_targets(y, several).reshape(np.asarray(y).shape)
        X, y = self._validated(X, y, multi_output=several)
        if self.metric == "precomputed" and X.shape[0] != X.shape[1]:
            raise ValueError(f"Precomputed distances must be square, not {X.shape}.")
        self.search_ = NeighborSearch(X, encode(y), self.metric, **params)

    def _validated(self, *data: Any, **options: Any) -> Any:
        options["accept_sparse"] = self.metric != "precomputed" and "csr"
        options["ensure_all_finite"] = self.metric != "nan_euclidean" or "allow-nan"
        return validate_data(self, *data, dtype=NUMBER_TYPES, **options)

    def predict(self, X: Any) -> LabelArray:
        """Predict for each row of `X`, or given None, each row from the others."""
        return np.asarray(self.each_k(X, [self.n_neighbors])[0])

    def each_k(self, X: Any, ks: Any, shares: bool = False, progress: Any = id) -> Any:
        """Answer by k and query, from one search. Tell `progress` of each part done."""
        queries, n = self._checked_queries(X, ks)
        rising, places = np.unique(ks, return_inverse=True)
        copies: Any = np.s_[:]
        if X is not None and not np.diff(np.sort(blend(queries))).all():
            groups = group_duplicates(queries, np.zeros(n, np.intp))  # ask each once
            queries, copies = queries[groups.first_rows], groups.of_each_row()
            n = len(groups.sizes)
        made: dict[str, Any] = {}  # by whichever thread is first to know its shape

        def keep(found: Neighborhoods) -> None:
            batch = self._answer(found, rising, shares)[places]
            empty = np.empty((len(ks), n, *batch.shape[2:]), batch.dtype)
            made.setdefault("answers", empty)[:, found.queries] = batch
            progress(len(found.queries) / n)

        is_vote = isinstance(self, ClassifierMixin) and not shares  # needs few boxes
        boxes = min(self._n_boxes, 2 * max(ks)) if is_vote else self._n_boxes
        self.search_.visit(queries, int(max(ks)), keep, len(ks) * boxes)
        return made["answers"][:, copies]

    def kneighbors(
        self, X: Any = None, n_neighbors: Any = None, return_distance: bool = True
    ) -> Any:
        """Give the distances and rows of exactly k neighbors. Ties go by row number."""
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        queries, n_queries = self._checked_queries(X, [k])
        distances, rows = np.empty((n_queries, k)), np.empty((n_queries, k), np.intp)

        def keep_first(found: Neighborhoods) -> None:
            starts, all_distances, all_rows = self.search_.rows(found, most=k)
            first = starts[:, None] + np.arange(k)
            distances[found.queries] = all_distances[first]
            rows[found.queries] = all_rows[first]

        self.search_.visit(queries, k, keep_first)
        return (distances, rows) if return_distance else rows

    def voters(self, query: Any) -> tuple[IndexArray, FloatArray, FloatArray]:
        """Return the rows that vote on a one-row query, their distances and shares.

        There are more than `n_neighbors` of them when several tie for last place.
        """
        queries, n_queries = self._checked_queries(query, [self.n_neighbors])
        if n_queries != 1:
            raise ValueError(f"The query must be one row, but it has {n_queries}.")
        found: list[Neighborhoods] = []
        self.search_.visit(queries, self.n_neighbors, found.append)
        _, distances, rows = self.search_.rows(found[0], most=self.search_.n_rows)
        boxes, ks = np.arange(len(rows))[:, None], np.array([self.n_neighbors])
        vote = distances[:, None], np.ones_like(boxes), ks
        has_vote = ties.Ballot(*vote).add_up(1, boxes, len(rows)).ravel() > 0
        shares = weighted_means((*vote, self.weights), 1, boxes, len(rows)).ravel()
        return rows[has_vote], distances[has_vote], shares[has_vote]

    def _checked_queries(self, X: Any, ks: Sequence[int]) -> tuple[Any, int]:
        check_is_fitted(self)
        if (k := max(checked_ks(ks))) > (n := self.search_.n_rows - (X is None)):
            rows = "other training rows" if X is None else "training rows"
            raise ValueError(f"n_neighbors={k}, but there are only {n} {rows}.")
        if X is None:
            return None, self.search_.n_rows
        queries = self._validated(X, reset=False)
        return queries, queries.shape[0]


class KNNClassifier(ClassifierMixin, KNNBase):
    """Classify by a vote among the k nearest training rows.

    Rows tied for last place share the remaining votes equally, and a tied vote goes
    to the lowest label. Without ties, the answers are scikit-learn's.

    Parameters
    ----------
    n_neighbors : int
        The number of votes, k.
    weights : "uniform", "distance" or function
        "distance" weights a vote by 1/d. A function maps an array of distances to
        weights, element by element: one that looks at a whole row is refused, because
        ties make rows of different lengths. Infinite weights share the whole vote.
    metric : str or function
        Any that scikit-learn's `pairwise_distances` takes. With "precomputed", a row
        of `X` holds the distance to every training row.
    p : float
        The power of the Minkowski distance, above 0.
    metric_params : dict, optional
        More arguments for the metric, such as `VI` for "mahalanobis".

    Examples
    --------
    >>> model = KNNClassifier(1).fit([[3, 4], [5, 4], [4, 5]], ["a", "b", "b"])
    >>> model.predict_proba([[4, 4]]).round(2)
    array([[0.33, 0.67]])
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Store a copy of the training rows `X`, dense or sparse, and their labels."""
        self._store(X, y, self._encode)
        self._group_codes = self._codes[self.search_.groups.first_rows]
        return self

    def _encode(self, y: LabelArray) -> IndexArray:
        codes, labels = pd.factorize(y, sort=True)
        if labels.dtype.kind not in "biuU":
            check_classification_targets(y)
        self.classes_, self._codes = np.asarray(labels, y.dtype), codes
        self._n_boxes = len(labels)
        return codes

    def predict_proba(self, X: Any) -> FloatArray:
        """Return each class's share of the vote, in the order of `classes_`."""
        return np.asarray(self.each_k(X, [self.n_neighbors], shares=True)[0])

    def _answer(self, found: Neighborhoods, ks: IndexArray, shares: bool) -> Any:
        tally, codes = self._tally(found, ks)
        columns = np.arange(len(found.queries))
        codes = np.broadcast_to(codes, tally.shape[1:])
        if not shares:
            return self.classes_[codes[ties.winners(tally), columns]]
        table = np.zeros((len(ks), len(columns), self._n_boxes + 1))
        table[:, columns, codes] = tally
        return table[..., :-1]

    def _tally(self, found: Neighborhoods, ks: IndexArray) -> tuple[Any, Any]:
        """Give the shares by k, box and query, and the class in each box, or -1."""
        boxes = self._group_codes[found.groups]
        codes = np.arange(self._n_boxes)[:, None]
        if len(codes) > 2 * len(boxes):  # have boxes only for the classes that stand
            order = boxes.argsort(axis=0), np.arange(len(found.queries))
            ranked, codes = boxes[order], np.full(boxes.shape, -1)
            boxes[order] = (np.diff(ranked, axis=0, prepend=-1) > 0).cumsum(axis=0) - 1
            codes[boxes[order], order[1]] = ranked
        vote = found.distances, found.sizes, ks, self.weights
        return weighted_means(vote, found.sizes, boxes, len(codes)), codes


class KNNRegressor(RegressorMixin, KNNBase):
    """Predict the mean value of the k nearest training rows.

    The parameters and the sharing of last place are those of `KNNClassifier`. For
    several targets, give `y` a column for each.

    Examples
    --------
    >>> KNNRegressor(1).fit([[1], [3], [9]], [20, 60, 100]).predict([[2]])
    array([40.])
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Store a copy of the training rows `X`, dense or sparse, and their values."""
        self._store(X, y, self._encode)
        groups, owners = self.search_.groups, self.search_.groups.of_each_row()
        ranked = self._values[groups.rows]
        if len(groups.sizes) < len(owners):  # sorted, the sums agree to the last digit
            ranked.T[:] = [v[np.lexsort((v, abs(v), owners))] for v in self._values.T]
        # Leave-one-out takes a row's value away from its group's sum. The largest value
        # is kept apart, since taking that away would leave only its rounding error.
        ends = groups.sizes.cumsum() - 1
        self._largest, ranked[ends] = ranked[ends], 0
        self._rest = np.add.reduceat(ranked, groups.starts)
        return self

    def _encode(self, y: LabelArray) -> Any:
        self._values = np.array(y.reshape(len(y), -1), np.float64)
        assert_all_finite(self._values, input_name="y")
        self._n_boxes, self._shape = self._values.shape[1], y.shape[1:]
        if self.metric == "precomputed":  # with no features, the targets set the order
            return np.lexsort(self._values.T).argsort()
        return np.zeros(len(y), np.intp)

    def _answer(self, found: Neighborhoods, ks: IndexArray, shares: bool) -> Any:
        sums = self._largest.take(found.groups, axis=0)  # by neighbor, query and target
        if found.own is not False:
            sums -= found.own[..., None] * self._values[found.queries]
        sums += self._rest.take(found.groups, axis=0)
        vote, width = (found.distances, found.sizes, ks, self.weights), len(sums)
        if self._n_boxes == 1:
            return weighted_means(vote, sums[..., 0]).reshape(len(ks), -1, *self._shape)
        votes = weighted_means(vote, 1, np.arange(width)[:, None], width)
        return np.einsum("kwq,wqt->kqt", votes, sums)
