"""aeon's MultiRocket classifier with its own defaults. The first run compiles it, and is not among those that are timed."""
import warnings

import numpy as np
from aeon.classification import convolution_based
from serve import serve


def multirocket(X, y, test, truth, channels):
    shaped = lambda rows: rows.reshape(len(rows), int(channels[0, 0]), -1)
    if hasattr(convolution_based, "MultiRocketClassifier"):
        model = convolution_based.MultiRocketClassifier(n_jobs=1, random_state=0)
    else:
        model = convolution_based.RocketClassifier(rocket_transform="multirocket", n_jobs=1, random_state=0)
    return [np.mean(model.fit(shaped(X), y[0].astype(int)).predict(shaped(test)) == truth[0])]


warnings.simplefilter("ignore")
serve(multirocket=multirocket)
