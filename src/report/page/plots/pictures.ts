import * as Plot from "@observablehq/plot";
import { fromBase64 } from "../../../core/base64.js";
import type { Picture } from "../../report.js";
import { element } from "../element.js";
import { shorten } from "../format.js";
import { chart } from "./chart.js";

const NARROWEST_TILE = 104;
const GAP = 10;
const LINE = 14;

export interface Tile {
  readonly picture: Picture;
  readonly lines: readonly string[];
}

/** Pictures in a grid, each above its lines of text. */
export function picturePlot(tiles: readonly Tile[], width: number): SVGSVGElement {
  const across = Math.max(1, Math.floor((width + GAP) / NARROWEST_TILE));
  const step = (width + GAP) / across;
  const [{ picture, lines }] = tiles;
  const tall = Math.min(1.5, picture.height / picture.width) * (step - GAP);
  const stride = tall + LINE * lines.length + 16;
  const height = stride * Math.ceil(tiles.length / across);
  const x = (_: Tile, at: number): number => (at % across) * step + (step - GAP) / 2;
  const top = (at: number): number => Math.floor(at / across) * stride;
  return chart({
    width,
    height,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      Plot.image(tiles, {
        x,
        y: (_, at) => top(at) + tall / 2,
        width: step - GAP,
        height: tall,
        src: (tile) => toPng(tile.picture),
        imageRendering: picture.width < step / 2 ? "pixelated" : "auto",
        title: (tile) => tile.lines.join("\n"),
      }),
      Plot.text(tiles, {
        x,
        y: (_, at) => top(at) + tall + 5,
        text: (tile: Tile) => tile.lines.map((line) => shorten(line, step)).join("\n"),
        lineAnchor: "top",
        lineHeight: 1.25,
        fontSize: 11,
      }),
    ],
  });
}

function toPng({ width, height, grey }: Picture): string {
  const image = new ImageData(width, height);
  for (const [at, level] of fromBase64(grey).entries()) {
    image.data.fill(level, 4 * at, 4 * at + 3);
    image.data[4 * at + 3] = 255;
  }
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
