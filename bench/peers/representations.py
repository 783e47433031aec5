"""scikit-image's hog and aeon's MiniRocket. Each answers with the test accuracy of one classifier on its features."""
import numpy as np
from serve import serve


def nearest_mean_accuracy(features, y, test, truth):
    """On standardised features, as evofeat's side is judged."""
    deviation = features.std(0)
    scale = np.divide(1, deviation, out=np.zeros_like(deviation), where=deviation > 0)
    classes = np.unique(y)
    means = np.array([features[y.ravel() == own].mean(0) for own in classes]) * scale
    return [(classes[(test * scale @ means.T - (means * means).sum(1) / 2).argmax(1)] == truth.ravel()).mean()]


def hog(X, y, test, truth, size):
    """About 8 x 8 cells of 12 directions, in blocks of one cell: its cheapest setting for the finer of evofeat's two grids."""
    from skimage import feature

    width, height = size.ravel().astype(int)
    settings = {"orientations": 12, "pixels_per_cell": (height // 8, width // 8), "cells_per_block": (1, 1)}
    describe = lambda rows: np.array([feature.hog(row.reshape(height, width), **settings) for row in rows])
    features = describe(X)
    return lambda: nearest_mean_accuracy(features, y, describe(test), truth)


def minirocket(X, y, test, truth):
    from aeon.transformations.collection.convolution_based import MiniRocket

    model = MiniRocket(10_000, n_jobs=1, random_state=0)
    features, unseen = model.fit_transform(X[:, None]), model.transform(test[:, None])
    return lambda: nearest_mean_accuracy(features.astype(float), y, unseen.astype(float), truth)


serve(hog=hog, minirocket=minirocket)
