"""Writes representation-cases.json: what NumPy and SciPy make of a few fixed rows."""
import json
from pathlib import Path

import numpy as np
from scipy import ndimage, signal, stats

at = np.arange(15.0)
counts = np.array([(at * step) % 11 * (at % 4) ** 3 for step in (1, 3, 7)])
spectra = np.array([level + gain * np.exp(-((at - 6) ** 2) / 9) + np.sin(at * gain) / 20 for level, gain in ((0, 1), (5, 3))])
snv = (spectra - spectra.mean(1, keepdims=True)) / spectra.std(1, keepdims=True)

median = np.median(counts, 0)
spread = abs(counts - median).mean(0)
spread[spread > 0] += 0.1 * spread[spread > 0].mean()

# The test draws the same picture, of 70 x 50 pixels.
y, x = np.mgrid[:50, :70]
blurred = ndimage.gaussian_filter(((x * x + 3 * x * y) % 97 + (x > y) * 200).astype(float), 70 / 96, truncate=3)
down, across = (ndimage.correlate1d(blurred, [-1, 0, 1], axis) for axis in (0, 1))
direction = np.arctan2(down, across) / (2 * np.pi) * 6
shares = np.maximum(0, 1 - abs((direction[..., None] - np.arange(6) + 3) % 6 - 3))
lines, columns = (np.maximum(0, 1 - abs((np.arange(side) + 0.5) * 2 / side - 0.5 - np.arange(2)[:, None])) for side in (50, 70))
histograms = np.einsum("iy,jx,yx,yxb->ijb", lines, columns, np.hypot(down, across) ** 0.5, shares)
weights = histograms.sum(2, keepdims=True)

cases = {
    "counts": counts,
    "spectra": spectra,
    "length": counts / np.linalg.norm(counts, axis=1, keepdims=True),
    "rank": stats.rankdata(counts, axis=1),
    "logCpm": np.log2(1e6 * counts / counts.sum(1, keepdims=True) + 1),
    "log10": np.log10(counts + 0.5),
    "squash": spread * np.arcsinh((counts - median) / np.where(spread > 0, spread, 1)),
    **{
        f"snv {window} {order} {derivative}": signal.savgol_filter(snv, window, order, derivative, mode="interp")
        for window, order, derivative in ((11, 2, 0), (5, 2, 1), (7, 3, 2), (15, 4, 3), (3, 0, 0))
    },
    "gradients": np.sqrt(histograms / (weights + 0.3 * weights.mean())).reshape(1, -1),
}
Path(__file__).with_suffix(".json").write_text(json.dumps({name: rows.tolist() for name, rows in cases.items()}))
