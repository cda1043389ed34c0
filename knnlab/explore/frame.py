"""What every explorer needs: a self-contained frame, and checks of its input."""

import base64
import html
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from knnlab.models.arrays import FloatArray
from knnlab.models.validation import checked_ks
from knnlab.plots.inputs import query_point, two_features

STATIC = Path(__file__).parent / "static"
# Past this, a redraw is too slow to follow a slider.
MAX_ROWS = 1000


class Explorer:
    """What a notebook displays: a live frame, or a still where scripts cannot run."""

    def __init__(
        self,
        title: str,
        scripts: Sequence[str],
        data: dict[str, Any],
        draw_still: Callable[[Axes], object],
    ) -> None:
        self.title, self.scripts, self.data = title, scripts, data
        self._draw_still = draw_still

    def __repr__(self) -> str:
        return f"<Explorer: {self.title}>"

    def page(self) -> str:
        """Return a whole web page, which can be saved and opened on its own."""
        style, *scripts = (
            (STATIC / name).read_text(encoding="utf-8")
            for name in ("explorer.css", "core.js", "stage.js", *self.scripts)
        )
        # With no "<" in it, the data cannot close its own script element.
        data = json.dumps(self.data, separators=(",", ":")).replace("<", r"\u003c")
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{self.title}</title><style>{style}</style><body>"
            f'<script type="application/json" id="data">{data}</script>'
            f"<script>{''.join(scripts)}</script></body></html>"
        )

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{self.title}" sandbox="allow-scripts" '
            'style="width: 100%; height: 520px; border: 0" '
            f'srcdoc="{html.escape(self.page())}"></iframe>'
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        figure, png = Figure(figsize=(7.2, 3.9), layout="constrained"), io.BytesIO()
        self._draw_still(figure.subplots())
        figure.savefig(png, format="png", dpi=150)
        still = base64.b64encode(png.getvalue()).decode()
        return {"text/html": self._repr_html_(), "image/png": still}


def check_size(n_rows: int, k: int, spare: int = 0) -> None:
    """Refuse too many rows to draw, or too few for k."""
    checked_ks([k])
    if n_rows > MAX_ROWS:
        raise ValueError(
            f"An explorer takes up to {MAX_ROWS:,} rows, but there are {n_rows:,}. "
            "Pass a sample of them."
        )
    if k + spare > n_rows:
        raise ValueError(f"k={k} needs {k + spare} rows, but there are only {n_rows}.")


def starting_query(X: ArrayLike, query: ArrayLike | None) -> FloatArray:
    """Give the query as a point, or else the mean of the rows."""
    return query_point(two_features(X).mean(axis=0) if query is None else query, X)


def axis_names(X: ArrayLike) -> list[str]:
    """Name the two features."""
    return list(map(str, getattr(X, "columns", ["feature 1", "feature 2"])))
