"""scikit-learn's LDA, and the paper's DEFE in NumPy. A classifier answers with its accuracy on the test rows."""
import numpy as np
from scipy.linalg import qr
from serve import serve
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV


def lda(X, y, test, truth):
    model = LinearDiscriminantAnalysis().fit(X, y.ravel())
    return lambda: [model.score(test, truth.ravel())]


def principal_axes(centred):
    values, vectors = np.linalg.eigh(centred @ centred.T)
    keep = values > 1e-10 * values[-1]
    return vectors[:, keep], np.sqrt(values[keep])


def tuned_lda(X, y, test, truth):
    """On all principal-component scores, since a covariance of the columns themselves would take minutes a fold."""
    mean = X.mean(0)
    vectors, lengths = principal_axes(X - mean)
    axes = (X - mean).T @ (vectors / lengths)
    grid = {"shrinkage": [0.01, 0.1, 0.3, 0.6, 0.9]}
    model = GridSearchCV(LinearDiscriminantAnalysis(solver="lsqr"), grid, cv=5).fit(vectors * lengths, y.ravel())
    return lambda: [model.score((test - mean) @ axes, truth.ravel())]


def nearest(rows, means):
    return (rows @ means.T - (means * means).sum(1) / 2).argmax(1)


def defe(X, y, test, truth, population=100, generations=200):
    random = np.random.default_rng(0)
    y, mean = y.ravel().astype(int), X.mean(0)
    classes = np.arange(y.max() + 1)
    vectors, lengths = principal_axes(X - mean)
    rows = vectors * np.sqrt(len(X))
    held = np.array([random.choice(np.flatnonzero(y == own)) for own in classes])
    fitting = np.delete(np.arange(len(X)), held)
    counts = np.bincount(y[fitting])
    means = np.eye(len(classes))[y[fitting]].T @ rows[fitting] / counts[:, None]
    spread = rows[fitting] - means[y[fitting]]
    values, directions = np.linalg.eigh(spread.T @ spread)
    space = directions[:, values < 1e-10 * values[-1]]
    m = space.shape[1]
    # d_w is zero throughout the null space, so only the prototypes and the validation rows need projecting.
    judged = (np.vstack([means, rows[held]]) - rows[fitting].mean(0)) @ space
    places = 0.5 ** np.arange(1, 11)
    start = np.eye(m, k=1, order="F")

    def basis(genome):
        fields = genome[: 11 * m].reshape(m, 11)
        start[:, 0] = (2 * fields[:, 0] - 1) * (fields[:, 1:] @ places)
        return qr(start, check_finite=False)[0][:, 1:][:, genome[11 * m :]]

    def fitness_of(genome):
        prototypes, validation = np.split(judged @ basis(genome), 2)
        return ((nearest(validation, prototypes) == classes).mean() + counts @ (prototypes**2).sum(1) / len(fitting)) / 2

    genomes = random.random((population, 12 * m - 1)) < 0.5
    bits = np.arange(12 * m - 1)
    for _ in range(generations):
        fitness = np.array([fitness_of(genome) for genome in genomes])
        best = genomes[fitness.argmax()]
        first, second = random.choice(population, (2, population), p=fitness / fitness.sum())
        middle = (bits >= random.integers(0, 11 * m, (population, 1))) & (bits < random.integers(11 * m, 12 * m, (population, 1)))
        fitter = np.where(fitness[first] > fitness[second], first, second)
        crossed = random.random((population, 1)) < 0.8
        genomes = np.where(crossed, np.where(middle, genomes[second], genomes[first]), genomes[fitter])
        genomes ^= random.random(genomes.shape) < 0.01
        genomes[0] = best
    chosen = space @ basis(best)
    projection = (X - mean).T @ (rows / lengths**2 @ chosen)
    prototypes = np.eye(len(classes))[y].T @ rows @ chosen / np.bincount(y)[:, None]
    return lambda: [(nearest((test - mean) @ projection, prototypes) == truth.ravel()).mean()]


serve(lda=lda, tuned_lda=tuned_lda, defe=defe)
