const CELLS = 6;
const DIRECTIONS = 4;
/** Strokes are cut into pieces of this share of the drawing's size, which also smooths a shaky hand. */
const PIECE = 1 / 20;

/**
 * Turns strokes, each a list of [x, y], into a row of 144 numbers: how much ink runs in each of four directions near
 * each cell of a 6 × 6 grid. The drawing's place and size do not count. An app would get such a row from an embedding
 * model instead. Gives null until there is a line to describe.
 */
export function describe(strokes) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const size = Math.max(right - left, bottom - top);
  const place = ([x, y]) => [(x - (left + right) / 2) / size + 0.5, (y - (top + bottom) / 2) / size + 0.5];
  const ink = new Float64Array(CELLS * CELLS * DIRECTIONS);
  for (const stroke of strokes) {
    let [[x0, y0]] = stroke.map(place);
    for (const [x, y] of stroke.map(place)) {
      const length = Math.hypot(x - x0, y - y0);
      const pieces = Math.floor(length / PIECE);
      for (let piece = 0; piece < pieces; piece++) {
        const along = (piece + 0.5) / pieces;
        spread(ink, x0 + along * (x - x0), y0 + along * (y - y0), Math.atan2(y - y0, x - x0), length / pieces);
      }
      if (pieces > 0) [x0, y0] = [x, y];
    }
  }
  const total = ink.reduce((sum, value) => sum + value);
  return total > 0 ? ink.map((value) => Math.sqrt(value / total)) : null;
}

/** Shares a piece of ink among the cells near it and the directions near its own. */
function spread(ink, x, y, angle, length) {
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const distance = Math.hypot(x * (CELLS - 1) - (cell % CELLS), y * (CELLS - 1) - Math.floor(cell / CELLS));
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const agreement = Math.cos(angle - (direction * Math.PI) / DIRECTIONS) ** 8;
      ink[cell * DIRECTIONS + direction] += length * agreement * Math.exp(-(distance ** 2));
    }
  }
}
