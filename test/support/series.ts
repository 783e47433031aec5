import { normals } from "./spectra.js";

/** Rows × channels × length of noise. The last channel has a bump, up or down by the class, at any moment. */
export function bumps({ rows = 24, channels = 2, length = 80, seed = 1, unequal = false } = {}) {
  const normal = normals(seed);
  const draw = (count) => {
    const y = Array.from({ length: count }, (_, row) => (row % 2 === 0 ? "up" : "down"));
    const X = y.map((label, row) => {
      const own = unequal ? length + ((row * 7) % 40) : length;
      const centre = 0.15 + 0.7 * (Math.abs(1000 * normal()) % 1);
      const bump = (at) => (label === "up" ? 5 : -5) * Math.exp(-(((at / own - centre) / 0.04) ** 2));
      return Array.from({ length: channels }, (_, channel) =>
        Array.from({ length: own }, (_, at) => normal() + (channel === channels - 1 ? bump(at) : 0)),
      );
    });
    return { X, y };
  };
  return { ...draw(rows), unseen: draw(60) };
}

/** Pictures of 12 × 12 in colour, of one brightness. A blob lies anywhere, and is red or green by the class. */
export function blobPictures(count, seed = 1) {
  const normal = normals(seed);
  const y = Array.from({ length: count }, (_, row) => (row % 2 === 0 ? "red" : "green"));
  const X = y.map((label) => {
    const [left, top] = [0, 1].map(() => Math.floor(Math.abs(1000 * normal()) % 8));
    const tint = label === "red" ? [88, -45, 0] : [-88, 45, 0];
    return Array.from({ length: 144 }, (_, at) => {
      const [across, down, level] = [(at % 12) - left, Math.floor(at / 12) - top, 128 + 10 * normal()];
      return tint.map((shift) =>
        Math.round(level + (Math.min(across, down) >= 0 && Math.max(across, down) < 4 ? shift : 0)),
      );
    }).flat();
  });
  return { X, y, imageSize: { width: 12, height: 12, channels: 3 } };
}
