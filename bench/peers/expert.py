"""What an expert would try in scikit-learn, and each field's own tool, on one split of a table."""
import warnings

import numpy as np
from serve import serve
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifierCV
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


class PLSClassifier(PLSRegression):
    """PLS-DA: regression on class indicators, and the class of the largest."""

    def fit(self, X, y):
        return super().fit(X, (y[:, None] == np.unique(y)).astype(float))

    def score(self, X, y):
        return np.mean(self.predict(X).argmax(axis=1) == y)


SEARCHES = [
    (LinearDiscriminantAnalysis(solver="lsqr"), {"shrinkage": [0.001, 0.01, 0.1, 0.5, 0.9]}),
    (LogisticRegression(max_iter=200), {"C": [0.1, 10, 1000]}),
    (SVC(kernel="linear", max_iter=1_000_000), {"C": [0.1, 10, 1000]}),
    (SVC(kernel="rbf"), {"C": [1, 100], "gamma": [0.1, 0.5, 2]}),
    (PLSClassifier(scale=False, max_iter=30), {"n_components": [3, 8, 15]}),
]


def principal_components(train, test):
    """All of them, with a total variance of 1. That loses nothing, and spares the models d x d matrices."""
    pca = PCA(min(len(train) - 1, train.shape[1])).fit(train)
    size = np.sqrt(pca.explained_variance_.sum())
    return pca.transform(train) / size, pca.transform(test) / size


def expert(X, y, test, truth):
    """The test accuracy of the method that inner folds choose, then that of each of the six methods."""
    y, truth = y[0].astype(int), truth[0].astype(int)
    deviations = X.std(axis=0)
    alive = deviations > 1e-6 * deviations.mean()
    X, test = X[:, alive], test[:, alive]
    scaler = StandardScaler().fit(X)
    versions = [principal_components(X, test), principal_components(scaler.transform(X), scaler.transform(test))]
    place_by_class = np.argsort(np.argsort(y, kind="stable"))
    folds = PredefinedSplit(place_by_class % min(3, np.bincount(y).min()))

    inner, outer = [], []
    for model, grid in SEARCHES:
        searches = [GridSearchCV(model, grid, cv=folds).fit(known, y) for known, _ in versions]
        better = int(np.argmax([search.best_score_ for search in searches]))
        inner.append(searches[better].best_score_)
        outer.append(searches[better].score(versions[better][1], truth))
    forest = RandomForestClassifier(200, oob_score=True, random_state=0).fit(X, y)
    inner.append(forest.oob_score_)
    outer.append(forest.score(test, truth))
    return [outer[int(np.argmax(inner))], *outer]


def ridge_accuracy(features, y, test_features, truth, standardize):
    ridge = make_pipeline(StandardScaler(with_std=standardize), RidgeClassifierCV(np.logspace(-3, 3, 10)))
    return [ridge.fit(features, y[0]).score(test_features, truth[0])]


def hog_ridge(X, y, test, truth, size):
    from skimage.feature import hog

    width, height = size[0].astype(int)
    cell = (height // 7, width // 7)
    describe = lambda rows: [hog(row.reshape(height, width), pixels_per_cell=cell, cells_per_block=(2, 2)) for row in rows]
    return ridge_accuracy(describe(X), y, describe(test), truth, standardize=False)


def minirocket_ridge(X, y, test, truth):
    from aeon.transformations.collection.convolution_based import MiniRocket

    rocket = MiniRocket(n_jobs=1, random_state=0).fit(X[:, None])
    return ridge_accuracy(rocket.transform(X[:, None]), y, rocket.transform(test[:, None]), truth, standardize=True)


warnings.simplefilter("ignore")
serve(expert=expert, hog_ridge=hog_ridge, minirocket_ridge=minirocket_ridge)
