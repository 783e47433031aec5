"""The AO slice search in NumPy, a whole generation at a time, with one float32 matrix product for its scores."""
import numpy as np
from serve import serve

SLICES, POPULATION, GENERATIONS, CROSSOVER, TOURNAMENT = 6, 100, 200, 0.8, 6


def search(information, relevance):
    random = np.random.default_rng(0)
    information, relevance = information.astype(np.float32), relevance[0].astype(np.float32)
    columns = len(relevance)
    names = np.arange(SLICES, dtype=np.uint8)[:, None]
    everyone = np.arange(POPULATION)
    labels = random.permuted(np.tile((np.arange(columns) % SLICES).astype(np.uint8), (POPULATION, 1)), axis=1)
    for generation in range(GENERATIONS):
        members = (labels[:, None, :] == names).astype(np.float32)
        flat = members.reshape(-1, columns)
        redundancy = np.einsum("ij,ij->i", flat @ information, flat)
        fitness = (flat.sum(1) * (flat @ relevance) / redundancy).reshape(POPULATION, SLICES).mean(1)
        if generation == GENERATIONS - 1:
            return [fitness.max()]
        drawn = random.integers(POPULATION, size=(TOURNAMENT, 2, POPULATION))
        first, second = np.take_along_axis(drawn, fitness[drawn].argmax(0)[None], 0)[0]
        second = np.where(random.random(POPULATION) < CROSSOVER, second, first)
        shared = members[first] @ members[second].transpose(0, 2, 1)
        renamed = np.empty((POPULATION, SLICES), np.uint8)
        for name in range(SLICES):
            match = shared[:, name].argmax(1)
            renamed[everyone, match] = name
            shared[everyone, :, match] = -1
        matched = renamed.ravel().take(labels[second] + SLICES * everyone[:, None])
        coins = random.integers(2, size=labels.shape, dtype=np.uint8)
        children = coins * labels[first] + (1 - coins) * matched
        genes = children.ravel()
        moved = random.integers(genes.size, size=random.binomial(genes.size, 1 / columns))
        genes[moved] = (genes[moved] + random.integers(1, SLICES, size=len(moved))) % SLICES
        children[0] = labels[fitness.argmax()]
        labels = children


serve(search=search)
