import { Matrix, pseudoInverse } from "ml-matrix";

type Row = readonly number[];

const sum = (values: Row): number => values.reduce((total, value) => total + value, 0);
const mean = (values: Row): number => sum(values) / values.length;
const count = (length: number): number[] => Array.from({ length }, (_, at) => at);

export function unitLength(row: Row): number[] {
  const length = Math.hypot(...row);
  return row.map((value) => (length === 0 ? 0 : value / length));
}

export function standardNormalVariate(row: Row): number[] {
  const centre = row.every((value) => value === row[0]) ? row[0] : mean(row);
  return unitLength(row.map((value) => value - centre)).map((value) => value * Math.sqrt(row.length));
}

export function perMillion(row: Row): number[] {
  const total = sum(row);
  return row.map((value) => (total === 0 ? 0 : (1e6 * value) / total));
}

export function ranks(row: Row): number[] {
  const sorted = row.toSorted((a, b) => a - b);
  return row.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2 + 1);
}

export function medianAndSpread(column: Row): [number, number] {
  const sorted = column.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return [median, mean(column.map((value) => Math.abs(value - median)))];
}

export function squash(row: Row, medians: ArrayLike<number>, spreads: ArrayLike<number>): number[] {
  return row.map((value, at) =>
    spreads[at] === 0 ? 0 : spreads[at] * Math.asinh((value - medians[at]) / spreads[at]),
  );
}

/** Fits a polynomial about each column by least squares. Its coefficient of x^k, times k!, is derivative k there. */
export function savitzkyGolay(row: Row, window: number, order: number, derivative: number): number[] {
  const factorial = count(derivative).reduce((product, at) => product * (at + 1), 1);
  return row.map((_, column) => {
    const first = Math.min(Math.max(0, column - (window - 1) / 2), row.length - window);
    const powers = count(window).map((at) =>
      count(order + 1).map((power) => ((first + at - column) / window) ** power),
    );
    const coefficients = pseudoInverse(powers).mmul(Matrix.columnVector(row.slice(first, first + window)));
    return (factorial * coefficients.get(derivative, 0)) / window ** derivative;
  });
}

/** The outputs, centred on each column, of a filter whose nine weights are 2 at `taps` and −1 elsewhere. */
export function filterOutputs(row: Row, taps: Row, dilation: number): number[] {
  const valueAt = (column: number): number => row[Math.min(Math.max(column, 0), row.length - 1)];
  return row.map((_, centre) =>
    sum(count(9).map((tap) => (taps.includes(tap) ? 2 : -1) * valueAt(centre + (tap - 4) * dilation))),
  );
}

/** A picture's histograms of gradient directions on one grid: cells² × bins, cell after cell. */
export function gradientHistograms(picture: Matrix, cells: number, bins: number): number[] {
  const { rows: height, columns: width } = picture;
  const deviation = Math.max(width, height) / 96;
  const radius = Math.round(3 * deviation);
  const mirror = (at: number, side: number): number =>
    at < 0 ? mirror(-1 - at, side) : at >= side ? mirror(2 * side - 1 - at, side) : at;
  const offsets = count(2 * radius + 1).map((at) => at - radius);
  const gaussian = (offset: number): number => Math.exp(-((offset / deviation) ** 2) / 2);
  const blur = (read: (offset: number) => number): number => sum(offsets.map((at) => gaussian(at) * read(at)));
  const blurred = (y: number, x: number): number =>
    blur((dx) => blur((dy) => picture.get(mirror(y + dy, height), mirror(x + dx, width))));
  const tent = (distance: number): number => Math.max(0, 1 - Math.abs(distance));

  const histograms = count(cells * cells).map(() => count(bins).fill(0));
  for (const y of count(height)) {
    for (const x of count(width)) {
      const [across, down] = [blurred(y, x + 1) - blurred(y, x - 1), blurred(y + 1, x) - blurred(y - 1, x)];
      const direction = (Math.atan2(down, across) / (2 * Math.PI)) * bins;
      for (const [cell, histogram] of histograms.entries()) {
        const weight =
          Math.sqrt(Math.hypot(across, down)) *
          tent(((y + 0.5) * cells) / height - 0.5 - Math.floor(cell / cells)) *
          tent(((x + 0.5) * cells) / width - 0.5 - (cell % cells));
        for (const bin of count(bins))
          histogram[bin] += weight * (tent(direction - bin) + tent(direction + bins - bin));
      }
    }
  }
  const damping = 0.3 * mean(histograms.map(sum));
  return histograms.flatMap((histogram) =>
    histogram.map((weight) => (damping === 0 ? 0 : Math.sqrt(weight / (sum(histogram) + damping)))),
  );
}
