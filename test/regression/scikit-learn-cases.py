"""Writes scikit-learn-cases.json: what scikit-learn's Ridge and PLS make of a wide and a tall table of fixed numbers."""
import json
from pathlib import Path

import numpy as np
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import Ridge

cases = []
for rows, columns in ((14, 40), (45, 7)):
    # The test makes the same numbers. The last three rows are new.
    i, j = np.mgrid[: rows + 3, :columns]
    table = ((i * i * 7 + i * j * 13 + j * j * 5) % 101) * (1 + j % 3) / 10 + j
    X, new = table[:rows], table[rows:]
    y = X[:, 1] - 2 * X[:, 4] + np.arange(rows) % 5
    pls = {k: PLSRegression(k, scale=False).fit(X, y) for k in (1, 3, 6)}
    cases.append({
        "rows": rows,
        "columns": columns,
        "ridge": {str(alpha): Ridge(alpha, solver="svd").fit(X, y).predict(new).tolist() for alpha in (0.001, 1, 500)},
        "pls": {k: model.predict(new).ravel().tolist() for k, model in pls.items()},
        "scores": pls[3].transform(new).ravel().tolist(),
    })
Path(__file__).with_suffix(".json").write_text(json.dumps(cases))
