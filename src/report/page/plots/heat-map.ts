import * as Plot from "@observablehq/plot";
import type { HeatMap, Picture } from "../../../findings/findings.js";
import { toBase64 } from "../../../saved/base64.js";
import { fitNames } from "../names.js";
import { measure, widest } from "../text.js";
import { chart, IN_PIXELS } from "./chart.js";
import { colourOf, INK } from "./colours.js";
import { toPng } from "./png.js";

const [LOW, MIDDLE, HIGH] = [
  [33, 102, 172],
  [247, 247, 247],
  [178, 24, 43],
];
const ROW = 17;
/** The pixels above the cells: a line for the classes' names, and their coloured band. */
const TOP = 28;
/** The pixels below them, for the scale of colours. */
const SCALE = 26;

/** A line for each named column, with the data's rows across, under a band that gives their class. */
export function heatMapPlot(
  { picture, counts }: HeatMap,
  names: readonly string[],
  classes: readonly string[],
  width: number,
): SVGSVGElement {
  const { labels, keys } = fitNames(names, 0.4 * width);
  const left = widest(labels) + 8;
  const [across, down] = [width - left, ROW * names.length];
  let end = left;
  const bands = counts.flatMap((count, actual) => {
    const start = end;
    end += (across * count) / picture.width;
    return count === 0 ? [] : [{ start, end, label: classes[actual], colour: colourOf(actual) }];
  });
  const isNamedInPlace = bands.every((band) => measure(band.label) + 6 <= band.end - band.start);
  const bottom = TOP + down + SCALE / 2;
  const scale = { width: 256, height: 1, levels: toBase64(Uint8Array.from({ length: 256 }, (_, level) => level)) };
  const image = (of: Picture, x: number, y: number, size: { width: number; height: number }): Plot.Markish =>
    Plot.image([of], {
      x: () => x,
      y: () => y,
      ...size,
      src: () => toPng(of, diverging),
      preserveAspectRatio: "none",
      imageRendering: "pixelated",
    });
  return chart(
    {
      width,
      height: TOP + down + SCALE,
      ...IN_PIXELS,
      marks: [
        image(picture, left + across / 2, TOP + down / 2, { width: across, height: down }),
        image(scale, left + across / 2, bottom, { width: 80, height: 10 }),
        Plot.text(["low", "high"], {
          x: (_, at) => left + across / 2 + (at === 0 ? -58 : 60),
          y: () => bottom,
          text: String,
        }),
        Plot.rect(bands, { x1: "start", x2: "end", y1: TOP - 10, y2: TOP - 3, fill: "colour" }),
        Plot.ruleX(bands.slice(1), { x: "start", y1: TOP - 10, y2: TOP + down, stroke: INK }),
        Plot.text(isNamedInPlace ? bands : [], { x: (band) => (band.start + band.end) / 2, y: () => 8, text: "label" }),
        Plot.text(labels, { x: () => left - 6, y: (_, at) => TOP + ROW * (at + 0.5), text: String, textAnchor: "end" }),
      ],
    },
    { legend: isNamedInPlace ? [] : bands, keys },
  );
}

function diverging(level: number): number[] {
  const [far, distance] = [level < 128 ? LOW : HIGH, Math.abs(level / 127.5 - 1)];
  return MIDDLE.map((middle, channel) => Math.round(middle + distance * (far[channel] - middle)));
}
