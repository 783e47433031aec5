import { Matrix } from "ml-matrix";
import { normalised } from "./series.js";

/** `to` × `from`: the part of each new pixel that each old one covers. */
function coverage(from: number, to: number): Matrix {
  const overlap = (i: number, j: number): number =>
    Math.max(0, Math.min((i + 1) / to, (j + 1) / from) - Math.max(i / to, j / from));
  return Matrix.zeros(to, from).apply(function (this: Matrix, i, j) {
    this.set(i, j, to * overlap(i, j));
  });
}

/** Each new pixel is the mean of the area that it covers. */
export function shrunk(plane: Matrix, width: number, height: number): Matrix {
  return coverage(plane.rows, height).mmul(plane).mmul(coverage(plane.columns, width).transpose());
}

/** The sums in 3 × 3 cells, each place shared between the cells whose middles are nearest. */
export function pooled(responses: Matrix): number[] {
  const tents = (places: number): Matrix =>
    new Matrix(
      [0, 1, 2].map((cell) =>
        Array.from({ length: places }, (_, at) => Math.max(0, 1 - Math.abs((3 * (at + 0.5)) / places - cell - 0.5))),
      ),
    );
  return tents(responses.rows).mmul(responses).mmul(tents(responses.columns).transpose()).to1DArray();
}

/** The filter's response to each normalised patch of up to 5 × 5 pixels. `filter` has its bias first. */
export function patchResponses(
  planes: readonly Matrix[],
  [bias, ...weights]: readonly number[],
  floor: number,
): Matrix {
  const [high, wide] = [Math.min(5, planes[0].rows), Math.min(5, planes[0].columns)];
  return Matrix.zeros(planes[0].rows - high + 1, planes[0].columns - wide + 1).apply(function (this: Matrix, y, x) {
    const patch = planes.flatMap((plane) => plane.subMatrix(y, y + high - 1, x, x + wide - 1).to1DArray());
    this.set(y, x, bias + Matrix.rowVector(normalised(patch, floor)).dot(Matrix.rowVector(weights)));
  });
}

/** Each pixel's share in one of 64 colours. Levels run from 0 to 3. */
export function colourShares(planes: readonly Matrix[], colour: number): Matrix {
  const bins = [colour >> 4, (colour >> 2) & 3, colour & 3];
  return Matrix.zeros(planes[0].rows, planes[0].columns).apply(function (this: Matrix, y, x) {
    const near = planes.map((plane, at) =>
      Math.max(0, 1 - Math.abs(Math.min(3, Math.max(0, plane.get(y, x))) - bins[at])),
    );
    this.set(y, x, near[0] * near[1] * near[2]);
  });
}
