"""Checks of input that several parts of the package make."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from knnlab.models.arrays import LabelArray


def checked_ks(k_values: Iterable[int]) -> list[int]:
    """List some values of k, refusing an empty list or an impossible value."""
    if not (ks := list(k_values)):
        raise ValueError("k_values is empty: give at least one k.")
    for k in ks:
        if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
            raise ValueError(f"n_neighbors={k!r} is not a whole number from 1 up.")
    return ks


def complete_targets(y: Any, several: bool = False) -> LabelArray:
    """Return labels or values as an array of their own type, refusing missing ones."""
    # Left to scikit-learn, pandas' nullable booleans and integers become floats.
    targets = np.asarray(y)
    # NumPy turns [1, "a"] into text, which would hide the mixture, so look at a list.
    as_given = y if isinstance(y, list) else targets
    if np.any(pd.isna(as_given)):
        raise ValueError("Input y contains NaN or another missing value.")
    is_text = targets.dtype.kind in "UO" and targets.ndim == 1
    if is_text and pd.api.types.infer_dtype(as_given) in ("mixed", "mixed-integer"):
        raise ValueError("y mixes text and numbers. Convert it to one or the other.")
    if not several and targets.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"y should be a 1d array, with one label for each row, but its shape is "
            f"{targets.shape}. If it is one-hot, pass np.argmax(y, axis=1)."
        )
    return targets[:, 0] if targets.shape[1:] == (1,) else targets
