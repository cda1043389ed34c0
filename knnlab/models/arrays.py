"""Names for the kinds of array that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

FloatArray = NDArray[np.float64]
IndexArray = NDArray[np.intp]
LabelArray = NDArray[Any]
BoolArray = NDArray[np.bool_]
issparse: Any = sparse.issparse  # SciPy's type for it hides methods
