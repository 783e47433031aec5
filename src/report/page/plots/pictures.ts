import * as Plot from "@observablehq/plot";
import type { Picture } from "../../../findings/findings.js";
import { LINE, wrap } from "../text.js";
import { chart, IN_PIXELS } from "./chart.js";
import { toPng } from "./png.js";

const NARROWEST_TILE = 104;
const GAP = 10;

export interface Tile {
  readonly picture: Picture;
  readonly lines: readonly string[];
}

/** Pictures in a grid, each above its text, which is wrapped and never cut. So many stay `together` on a line. */
export function picturePlot(
  tiles: readonly Tile[],
  width: number,
  narrowest: number = NARROWEST_TILE,
  together: number = 1,
): SVGSVGElement {
  const across = together * Math.max(1, Math.floor((width + GAP) / narrowest / together));
  const step = (width + GAP) / across;
  const [{ picture }] = tiles;
  const tall = Math.min(1.5, picture.height / picture.width) * (step - GAP);
  const texts = tiles.map(({ lines }) => lines.flatMap((line) => wrap(line, step - GAP)));
  const stride = tall + LINE * Math.max(...texts.map(({ length }) => length)) + 16;
  const x = (_: Tile, at: number): number => (at % across) * step + (step - GAP) / 2;
  const top = (at: number): number => Math.floor(at / across) * stride;
  return chart({
    width,
    height: stride * Math.ceil(tiles.length / across),
    ...IN_PIXELS,
    marks: [
      Plot.image(tiles, {
        x,
        y: (_, at) => top(at) + tall / 2,
        width: step - GAP,
        height: tall,
        src: (tile) => toPng(tile.picture),
        imageRendering: picture.width < step / 2 ? "pixelated" : "auto",
      }),
      Plot.text(tiles, {
        x,
        y: (_, at) => top(at) + tall + 5,
        text: (_: Tile, at: number) => texts[at].join("\n"),
        lineAnchor: "top",
        lineHeight: 1.15,
      }),
    ],
  });
}
