/** Of a plot's text. */
export const FONT_SIZE = 12;
export const FONT_FAMILY = "system-ui, sans-serif";
/** The pixels from one line of a plot's text to the next. */
export const LINE = 14;

/** A word, with the blank or mark that ends it. Text is broken and shortened between these. */
const WORD = /[^\s_/,;|-]*[\s_/,;|-]+|[^\s_/,;|-]+/gu;

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** The pixels that a line of text takes in a plot. */
export function measure(text: string): number {
  ruler ??= Object.assign(new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D, {
    font: `${FONT_SIZE}px ${FONT_FAMILY}`,
  });
  return Math.ceil(ruler.measureText(text).width);
}

/** The pixels that the longest line of some labels needs. */
export function widest(labels: readonly string[]): number {
  return labels.flatMap((label) => label.split("\n")).reduce((most, line) => Math.max(most, measure(line)), 0);
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** All of a text, as lines of at most `width` pixels. A word is broken only where it is wider than a whole line. */
export function wrap(text: string, width: number): string[] {
  if (measure(text) <= width) return [text];
  const lines = [""];
  for (const piece of wordsOf(text).flatMap((word) => (measure(word.trimEnd()) > width ? [...word] : [word]))) {
    const last = lines.length - 1;
    if (lines[last] !== "" && measure((lines[last] + piece).trimEnd()) > width) lines.push(piece);
    else lines[last] += piece;
  }
  return lines.map((line) => line.trimEnd());
}
