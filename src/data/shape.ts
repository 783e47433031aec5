import { counted } from "./errors.js";
import type { ImageSize, RunOptions } from "./interfaces.js";

export interface SeriesShape {
  readonly kind: "series";
  readonly channels: number;
  /** The values of each channel. */
  readonly length: number;
  /** Whether the channels' values of one moment stand side by side. Otherwise one channel follows another. */
  readonly interleaved: boolean;
  /** Whether a row of another length is brought to this one. */
  readonly resampled: boolean;
}

export type PictureShape = { readonly kind: "picture" } & Required<ImageSize>;

/** How a row's columns are laid out. */
export type Shape = { readonly kind: "plain" } | PictureShape | SeriesShape;

export const PLAIN: Shape = { kind: "plain" };

export function pictureShape({ width, height, channels = 1 }: ImageSize): PictureShape {
  return { kind: "picture", width, height, channels };
}

/** The columns of such a row. Null for a plain one, which may have any. */
export function columnsOf(shape: Shape): number | null {
  if (shape.kind === "plain") return null;
  return shape.channels * (shape.kind === "series" ? shape.length : shape.width * shape.height);
}

/** Such as "3 channels of 50 values", or "32 × 32 pixels in colour". */
export function describeShape(shape: PictureShape | Pick<SeriesShape, "kind" | "channels" | "length">): string {
  if (shape.kind === "series") return `${counted(shape.channels, "channel")} of ${counted(shape.length, "value")}`;
  return `${shape.width} × ${shape.height} pixels${shape.channels === 3 ? " in colour" : ""}`;
}

/** The options of `fit` that give this shape. */
export function shapeOptions(shape: Shape): Pick<RunOptions, "imageSize" | "series"> {
  if (shape.kind === "picture") {
    const { width, height, channels } = shape;
    return { imageSize: channels === 1 ? { width, height } : { width, height, channels } };
  }
  if (shape.kind === "plain") return {};
  const { channels, interleaved, length, resampled } = shape;
  return { series: { channels, interleaved, ...(resampled && { length }) } };
}
