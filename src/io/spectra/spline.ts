import { firstFrom } from "../../data/sparse.js";

/** A cubic spline through points whose x ascend, at other places. Its ends are "not a knot", as SciPy's are, and run on past the last points. */
export function splineAt(x: Float64Array, y: Float64Array, places: Float64Array): Float64Array {
  const steps = x.slice(1).map((next, at) => next - x[at]);
  const rises = steps.map((step, at) => (y[at + 1] - y[at]) / step);
  const slopes = x.length < 4 ? x.map((_, at) => rises[Math.min(at, rises.length - 1)]) : slopesOf(steps, rises);
  return places.map((place) => {
    const at = intervalOf(x, place);
    const [h, t] = [steps[at], place - x[at]];
    const bend = (slopes[at] + slopes[at + 1] - 2 * rises[at]) / h;
    return y[at] + t * (slopes[at] + t * ((rises[at] - slopes[at]) / h - bend + (t * bend) / h));
  });
}

/** Which two neighbours of x a place lies between, by the first one's index. Past an end it is the nearest pair. */
export function intervalOf(x: Float64Array, place: number): number {
  return Math.max(0, Math.min(x.length - 2, firstFrom(x, place) - 1));
}

/** Solves the tridiagonal equations that make the second derivative continuous. */
function slopesOf(h: Float64Array, rises: Float64Array): Float64Array {
  const last = h.length;
  const endOf = (near: number, far: number): number =>
    ((h[near] + 2 * (h[near] + h[far])) * h[far] * rises[near] + h[near] * h[near] * rises[far]) / (h[near] + h[far]);
  const [upper, slopes] = [new Float64Array(last + 1), new Float64Array(last + 1)];
  [upper[0], slopes[0]] = [(h[0] + h[1]) / h[1], endOf(0, 1) / h[1]];
  for (let at = 1; at <= last; at++) {
    const [below, middle, above, right] =
      at < last
        ? [h[at], 2 * (h[at - 1] + h[at]), h[at - 1], 3 * (h[at] * rises[at - 1] + h[at - 1] * rises[at])]
        : [h[at - 1] + h[at - 2], h[at - 2], 0, endOf(at - 1, at - 2)];
    const pivot = middle - below * upper[at - 1];
    [upper[at], slopes[at]] = [above / pivot, (right - below * slopes[at - 1]) / pivot];
  }
  for (let at = last - 1; at >= 0; at--) slopes[at] -= upper[at] * slopes[at + 1];
  return slopes;
}
