export interface Line {
  readonly name: string;
  /** One share from 0 to 1 for each x. */
  readonly values: readonly number[];
  readonly colour: string;
  readonly dashed: boolean;
}

const [LEFT, TOP, WIDTH, HEIGHT] = [50, 36, 400, 240];

/** Accuracy against an x from 0 to 1, as a standalone SVG. */
export function lineChart(title: string, xLabel: string, xs: readonly number[], lines: readonly Line[]): string {
  const all = lines.flatMap(({ values }) => values);
  const [low, high] = [Math.floor(20 * Math.min(...all)) / 20, Math.floor(20 * Math.max(...all) + 1) / 20];
  const x = (value: number): string => (LEFT + WIDTH * value).toFixed(1);
  const y = (value: number): string => (TOP + (HEIGHT * (high - value)) / (high - low)).toFixed(1);
  const text = (left: number | string, top: number | string, anchor: string, words: string): string =>
    `<text x="${left}" y="${top}" dy="4" text-anchor="${anchor}">${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;
  const path = (points: string, { colour, dashed }: Pick<Line, "colour" | "dashed">, width = 2): string =>
    `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="${width}"${dashed ? ' stroke-dasharray="5 4"' : ""}/>`;
  const levels = Array.from({ length: Math.round(20 * (high - low)) + 1 }, (_, at) => low + at / 20);
  return `${[
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 324" width="660" font-family="sans-serif" font-size="12">',
    '<rect width="660" height="324" fill="white"/>',
    text(LEFT, 14, "start", title),
    ...levels.flatMap((level) => [
      path(`${x(0)},${y(level)} ${x(1)},${y(level)}`, { colour: "#ddd", dashed: false }, 1),
      text(LEFT - 6, y(level), "end", `${Math.round(100 * level)}%`),
    ]),
    ...xs.map((value) => text(x(value), TOP + HEIGHT + 14, "middle", String(value))),
    text(x(0.5), TOP + HEIGHT + 34, "middle", xLabel),
    ...lines.flatMap((line, at) => [
      path(line.values.map((value, step) => `${x(xs[step])},${y(value)}`).join(" "), line),
      path(`470,${TOP + 20 * at} 496,${TOP + 20 * at}`, line),
      text(502, TOP + 20 * at, "start", line.name),
    ]),
    "</svg>",
  ].join("\n")}\n`;
}
