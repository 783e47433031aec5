import * as Plot from "@observablehq/plot";
import type { Confusion } from "../../../findings/findings.js";
import { whole } from "../../../findings/format.js";
import { fitNames } from "../names.js";
import { LINE, measure, widest, wordsOf, wrap } from "../text.js";
import { chart } from "./chart.js";
import { ACCENT, FAINT, INK, WRONG } from "./colours.js";

const LARGEST_CELL = 120;
const LARGEST_PLOT = 680;
const MOST_LINES = 3;
const MOST_PAIRS = 12;

/** Actual classes down, predicted across. Counts are written where they fit, and labels are thinned until they do. */
export function confusionPlot(cells: readonly Confusion[], classes: readonly string[], width: number): SVGSVGElement {
  const cellBeside = (room: number): number =>
    Math.min(LARGEST_CELL, (Math.min(width, LARGEST_PLOT) - room - 32) / classes.length);
  const mostRoom = 0.33 * width;
  const lines = Math.max(1, Math.min(MOST_LINES, Math.floor(cellBeside(mostRoom) / LINE)));
  const { labels, keys } = fitNames(classes, mostRoom, lines);
  const room = widest(labels);
  const cell = cellBeside(room);
  const across = classes.map((name) => wrap(name, cell - 6));
  const upright = classes.every((name, at) => widest(wordsOf(name)) <= cell - 6 && across[at].length <= MOST_LINES);
  const tall = LINE * Math.max(...across.map(({ length }) => length));
  const [marginLeft, marginBottom] = [room + 28, (upright ? tall : room) + 30];

  const totals = classes.map(() => 0);
  for (const { actual, count } of cells) totals[actual] += count;
  const share = ({ actual, count }: Confusion): number => count / totals[actual];
  const written = cell >= LINE && cells.every(({ count }) => measure(String(count)) + 4 <= cell);
  // A cell of a large matrix is drawn larger than its place, or a single mistake would not be seen.
  const reach = Math.max(0.5, 1.5 / cell);
  const ticks = [...classes.keys()].filter((index) => index % Math.ceil(LINE / cell) === 0);
  const axis = {
    tickFormat: (index: number): string => labels[index],
    tickSize: 0,
    tickPadding: 5,
    lineHeight: 1.15,
    labelAnchor: "center",
    labelArrow: false,
  } as const;
  const last = classes.length - 0.5;
  return chart(
    {
      width: marginLeft + cell * classes.length + 4,
      height: marginBottom + cell * classes.length + 6,
      marginTop: 6,
      marginRight: 4,
      marginLeft,
      marginBottom,
      x: { domain: [-0.5, last] },
      y: { domain: [last, -0.5] },
      opacity: { type: "identity" },
      marks: [
        Plot.axisX(ticks, {
          ...axis,
          label: "Predicted",
          ...(upright
            ? { tickFormat: (index: number) => across[index].join("\n") }
            : { tickRotate: -90, lineAnchor: "middle" }),
        }),
        Plot.axisY(ticks, { ...axis, label: "Actual" }),
        Plot.frame({ stroke: FAINT }),
        Plot.rect(cells, {
          x1: ({ predicted }) => predicted - reach,
          x2: ({ predicted }) => predicted + reach,
          y1: ({ actual }) => actual - reach,
          y2: ({ actual }) => actual + reach,
          inset: cell > 8 ? 0.5 : 0,
          fill: ({ actual, predicted }) => (actual === predicted ? ACCENT : WRONG),
          // Under a count, the colour stays weak enough for the text to be read in either theme.
          fillOpacity: (d) => (written ? 0.12 + 0.43 * share(d) : 0.35 + 0.65 * share(d)),
          title: (d) => `${classes[d.actual]} taken for ${classes[d.predicted]}: ${whole(d.count)}`,
        }),
        Plot.text(written ? cells : [], {
          x: "predicted",
          y: "actual",
          text: ({ count }) => String(count),
          fill: INK,
          pointerEvents: "none",
        }),
      ],
    },
    { keys: ticks.map((index) => keys[index]), room: width },
  );
}

/** The first of some pairs of classes that are confused, which a large matrix hides. */
export function confusedPairPlot(
  wrong: readonly Confusion[],
  classes: readonly string[],
  width: number,
): SVGSVGElement {
  const pairs = wrong.slice(0, MOST_PAIRS);
  const { labels, keys } = fitNames(classes, 0.3 * width);
  const texts = pairs.map(({ actual, predicted }) => `${labels[actual]} → ${labels[predicted]}`);
  const named = new Set(pairs.flatMap(({ actual, predicted }) => [actual, predicted]));
  const y = (_: Confusion, place: number): number => place;
  return chart(
    {
      width,
      height: 12 + 24 * pairs.length,
      marginTop: 6,
      marginBottom: 6,
      marginRight: 48,
      marginLeft: widest(texts) + 14,
      x: { axis: null },
      y: { type: "band", label: null, tickSize: 0, padding: 0.25, tickFormat: (place) => texts[place] },
      marks: [
        Plot.barX(pairs, { x: "count", y, fill: WRONG, fillOpacity: 0.75 }),
        Plot.text(pairs, { x: "count", y, text: "count", textAnchor: "start", dx: 5 }),
      ],
    },
    { keys: keys.filter((_, index) => named.has(index)) },
  );
}
