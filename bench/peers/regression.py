"""What an expert would try in scikit-learn for a number. Five inner folds choose the preparation, the method and its setting."""
import warnings

import numpy as np
from scipy.signal import savgol_filter
from serve import serve
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import Ridge, enet_path
from sklearn.model_selection import KFold
from sklearn.svm import SVR

# A method gives a column of predictions for each of its settings, so that a path costs one fit.


def pls_path(X, y, new):
    fit = PLSRegression(n_components=20, scale=False).fit(X, y)
    return ((new @ fit.x_rotations_) * fit.y_loadings_).cumsum(axis=1)


def ridge_path(X, y, new):
    penalties = np.logspace(-7, 2, 19) * X.shape[1]
    return Ridge(alpha=penalties, fit_intercept=False).fit(X, np.outer(y, np.ones(len(penalties)))).predict(new)


def net_path(X, y, new):
    _, weights, _ = enet_path(X, y, l1_ratio=0.7, alphas=np.logspace(0, -2.5, 12), max_iter=300, tol=1e-3)
    return new @ weights


def svr_grid(X, y, new):
    grid = [SVR(C=cost, gamma=width / X.shape[1], epsilon=0.05) for cost in (1, 10, 100) for width in (0.01, 0.1, 1)]
    return np.column_stack([machine.fit(X, y).predict(new) for machine in grid])


def forest(X, y, new):
    return ExtraTreesRegressor(n_estimators=100, max_features="sqrt", random_state=0).fit(X, y).predict(new).reshape(-1, 1)


def predict(method, rows, y, train, test):
    """On columns and a target that are centred, and of unit size."""
    X, target = rows[train], y[train]
    mean, size = X.mean(axis=0), np.sqrt(X.var(axis=0).mean())
    return method((X - mean) / size, (target - target.mean()) / target.std(), (rows[test] - mean) / size) * target.std() + target.mean()


def expert(X, y, test, truth, spectra):
    y, known = y[0], np.arange(len(X))
    raw = np.vstack([X, test])[:, X.std(axis=0) > 0]
    scaled = raw / raw[known].std(axis=0)
    every, for_svr, for_forest = [raw, scaled], [scaled], [raw]
    if spectra[0, 0]:
        snv = (raw - raw.mean(axis=1, keepdims=True)) / raw.std(axis=1, keepdims=True)
        every += [snv, savgol_filter(raw, 11, 2, deriv=1), savgol_filter(raw, 21, 2, deriv=2), savgol_filter(snv, 11, 2, deriv=1)]
        for_svr.append(every[-1])
        for_forest.append(every[-1])
    folds = list(KFold(5, shuffle=True, random_state=0).split(X))
    trials = []
    for method, tables in {pls_path: every, ridge_path: every, net_path: [scaled], svr_grid: for_svr, forest: for_forest}.items():
        for rows in tables:
            losses = sum(np.square(predict(method, rows, y, train, held) - y[held, None]).sum(axis=0) for train, held in folds)
            trials.append((np.nanmin(losses), method, rows, np.nanargmin(losses)))
    _, method, rows, setting = min(trials, key=lambda trial: trial[0])
    errors = predict(method, rows, y, known, np.arange(len(X), len(raw)))[:, setting] - truth[0]
    return [1 - np.mean(errors**2) / truth.var()]


warnings.simplefilter("ignore")
serve(expert=expert)
