import type { ClassPair } from "../../kernels/selection/pivoted-cholesky.js";

/** Two classes overlap by (1 + D² ÷ 32)⁻⁴. Like the error rate, that falls fast with D, so close classes count most. */
const OVERLAP_SCALE = 32;
/** Far classes hardly overlap, so a class is compared with this many of its nearest, and the time stays linear in them. */
const NEIGHBOURS = 16;

/** The squared Mahalanobis distances between the class means, as a panel grows. */
export class ClassOverlap {
  readonly #classes: number;
  /** Classes × classes. */
  readonly #distances: Float64Array;

  constructor(classes: number) {
    this.#classes = classes;
    this.#distances = new Float64Array(classes * classes);
  }

  /** Adds an axis, on which the class means have these positions. */
  add(positions: Float64Array): void {
    for (let first = 0, at = 0; first < this.#classes; first++) {
      for (let second = 0; second < this.#classes; second++) {
        const gap = positions[first] - positions[second];
        this.#distances[at++] += gap * gap;
      }
    }
  }

  /** Each pair in which one class is among the other's nearest. Ties go to the classes that follow it, in a circle. */
  nearestPairs(): ClassPair[] {
    const classes = this.#classes;
    const pairs = new Map<number, ClassPair>();
    for (let first = 0; first < classes; first++) {
      const nearest: ClassPair[] = [];
      for (let step = 1; step < classes; step++) {
        const second = (first + step) % classes;
        const distance = this.#distances[first * classes + second];
        let place = nearest.length;
        while (place > 0 && distance < nearest[place - 1].distance) place--;
        if (place === NEIGHBOURS) continue;
        nearest.splice(place, 0, { first, second, distance });
        nearest.length = Math.min(nearest.length, NEIGHBOURS);
      }
      for (const pair of nearest)
        pairs.set(Math.min(first, pair.second) * classes + Math.max(first, pair.second), pair);
    }
    return [...pairs.values()];
  }

  /** The distance at which two classes would have the mean overlap of all the pairs. With two classes, their distance. */
  separation(): number {
    const classes = this.#classes;
    let total = 0;
    for (let first = 0; first < classes; first++) {
      for (let second = 0; second < first; second++) {
        const root = 1 / (1 + this.#distances[first * classes + second] / OVERLAP_SCALE);
        total += root * root * root * root;
      }
    }
    const mean = total / ((classes * (classes - 1)) / 2);
    return Math.sqrt(OVERLAP_SCALE * (1 / Math.sqrt(Math.sqrt(mean)) - 1));
  }
}
