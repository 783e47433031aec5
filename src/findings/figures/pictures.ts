import type { ImageSize } from "../../data/interfaces.js";
import { toBase64 } from "../../saved/base64.js";
import type { NamedPicture, Picture } from "../findings.js";
import type { Subject } from "../subject.js";

/** Pictures are shown about half this size, and larger ones would only swell the file. */
const LONGEST_SIDE = 200;
/** There may be hundreds of rows to show. */
const LONGEST_SIDE_OF_ROW = 64;
/** The share of weights drawn within the grey scale, so that a few extreme pixels do not flatten the rest. */
const WITHIN_SCALE = 0.995;

/** A row of pixels, from black at its least value to white at its greatest. */
export function rowPicture(row: readonly number[], size: ImageSize, longest: number = LONGEST_SIDE): Picture {
  const sorted = Float64Array.from(row).sort();
  return toShown(row, size, sorted[0], sorted[sorted.length - 1], longest);
}

/** Weights with zero as mid-grey where they are signed, and as black where they are not. */
export function weightPicture(weights: readonly number[], size: ImageSize, signed: boolean = true): Picture {
  const sizes = Float64Array.from(weights, Math.abs).sort();
  const reach = sizes[Math.floor(WITHIN_SCALE * sizes.length)] || sizes[sizes.length - 1] || 1;
  return toShown(weights, size, signed ? -reach : 0, reach);
}

function toShown(
  values: readonly number[],
  size: ImageSize,
  black: number,
  white: number,
  longest: number = LONGEST_SIDE,
): Picture {
  const step = Math.ceil(Math.max(size.width, size.height) / longest);
  const [width, height] = [Math.ceil(size.width / step), Math.ceil(size.height / step)];
  const channels = size.channels ?? 1;
  const levels = Uint8ClampedArray.from({ length: width * height * channels }, (_, place) => {
    const at = Math.floor(place / channels);
    const value = values[channels * step * (Math.floor(at / width) * size.width + (at % width)) + (place % channels)];
    return (255 * (value - black)) / (white - black);
  });
  return { width, height, levels: toBase64(new Uint8Array(levels.buffer)) };
}

/** The rows that are shown as pictures, each held once however many methods got it wrong. */
export class Album {
  readonly pictures: NamedPicture[] = [];
  readonly #places = new Map<number, number>();
  readonly #subject: Subject;

  constructor(subject: Subject) {
    this.#subject = subject;
  }

  placeOf(row: number): number {
    const { view, imageSize, rowName } = this.#subject;
    if (!this.#places.has(row))
      this.#places.set(
        row,
        this.pictures.push({
          name: rowName(row),
          ...rowPicture(view.getRow(row), imageSize as ImageSize, LONGEST_SIDE_OF_ROW),
        }) - 1,
      );
    return this.#places.get(row) as number;
  }
}
