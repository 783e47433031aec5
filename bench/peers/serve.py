"""The Python side of peer.ts."""
import sys
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info


def read_table(path):
    values = np.fromfile(path)
    return values[2:].reshape(int(values[0]), int(values[1]))


def serve(**jobs):
    """A job takes the tables by name and is timed. It returns its answer, or a function that is not timed and does."""
    for library in threadpool_info():
        if library["user_api"] == "blas":
            print("BLAS:", library["internal_api"], library["version"], library.get("architecture"), file=sys.stderr)
    for line in sys.stdin:
        job, folder = line.rstrip("\n").split(" ", 1)
        tables = {path.stem: read_table(path) for path in Path(folder).glob("*.f64") if path.stem != "answer"}
        start = time.perf_counter()
        answer = jobs[job](**tables)
        milliseconds = 1000 * (time.perf_counter() - start)
        np.asarray(answer() if callable(answer) else answer, dtype=float).tofile(Path(folder, "answer.f64"))
        print(milliseconds, flush=True)
