import { Matrix } from "ml-matrix";

function meanOf(values: readonly number[]): number {
  return Matrix.rowVector([...values]).mean();
}

/** The values less their mean, over √(variance + floor). */
export function normalised(values: readonly number[], floor: number): number[] {
  const mean = meanOf(values);
  const variance = meanOf(values.map((value) => (value - mean) ** 2));
  return values.map((value) => (value - mean) / Math.sqrt(variance + floor));
}

/** A shapelet's squared distance at each place. `piece` has a line for each of the `channels`. A null `floor` leaves windows as they are. */
export function shapeletDistances(
  channels: readonly number[][],
  piece: readonly number[][],
  dilation: number,
  floor: number | null,
): number[] {
  const places = channels[0].length - (piece[0].length - 1) * dilation;
  return Array.from({ length: places }, (_, place) => {
    const windows = channels.map((values, at) => piece[at].map((_, tap) => values[place + tap * dilation]));
    return (
      Matrix.sub(floor === null ? windows : windows.map((window) => normalised(window, floor)), [...piece]).norm() ** 2
    );
  });
}

export function differences(values: readonly number[]): number[] {
  return values.slice(1).map((value, at) => value - values[at]);
}

/** The sizes of frequencies 1 to size / 2 of the centred values, padded to a power of 2, by the transform's own formula. */
export function spectrum(values: readonly number[]): number[] {
  const [size, mean] = [2 ** Math.ceil(Math.log2(values.length)), meanOf(values)];
  return Array.from({ length: size / 2 }, (_, k) => {
    const along = (wave: (angle: number) => number): number =>
      values.reduce((total, value, j) => total + (value - mean) * wave((2 * Math.PI * (k + 1) * j) / size), 0);
    return Math.hypot(along(Math.cos), along(Math.sin));
  });
}

/** Up to `most` quantiles of every two neighbouring parts, for 2, 4, … 2^levels parts. Every second is less the interval's mean. */
export function intervalQuantiles(values: readonly number[], levels: number, most: number): number[] {
  const found = [];
  for (let parts = 2; parts <= Math.min(2 ** levels, values.length); parts *= 2) {
    for (let k = 0; k + 2 <= parts; k++) {
      const interval = values
        .slice(Math.floor((k * values.length) / parts), Math.floor(((k + 2) * values.length) / parts))
        .sort((a, b) => a - b);
      const count = Math.min(most, Math.ceil(interval.length / 4));
      for (let pick = 0; pick < count; pick++) {
        const place = count === 1 ? interval.length >> 1 : Math.round((pick * (interval.length - 1)) / (count - 1));
        found.push(interval[place] - (pick % 2) * meanOf(interval));
      }
    }
  }
  return found;
}
