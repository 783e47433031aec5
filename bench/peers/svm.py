"""scikit-learn's SVC, one class against the rest, doing the work of an evofeat fit: scaling, solving and calibrating."""
import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from serve import serve


def job(kernel):
    def fit(X, y, test, settings):
        tolerance, folds, balanced = settings[0]
        varying = np.ptp(X, axis=0) > 0
        scaler = StandardScaler().fit(X[:, varying])
        machine = SVC(kernel=kernel, C=1, gamma="scale", tol=tolerance, class_weight="balanced" if balanced else None)
        model = CalibratedClassifierCV(OneVsRestClassifier(machine), cv=int(folds), ensemble=False)
        model.fit(scaler.transform(X[:, varying]), y.ravel())
        return lambda: model.calibrated_classifiers_[0].estimator.predict(scaler.transform(test[:, varying]))

    return fit


serve(linear=job("linear"), rbf=job("rbf"))
