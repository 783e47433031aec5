/** Of a plot's text. */
export const FONT = "12px system-ui, sans-serif";

let ruler: OffscreenCanvasRenderingContext2D | undefined;

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function whole(count: number): string {
  return count.toLocaleString("en");
}

/** The pixels that text takes in a plot. */
export function measure(text: string): number {
  ruler ??= Object.assign(new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D, {
    font: FONT,
  });
  return Math.ceil(ruler.measureText(text).width);
}

/** Text cut to `width` pixels. The cut is in the middle, since names often differ only at their end. */
export function shorten(text: string, width: number): string {
  const needed = measure(text);
  if (needed <= width) return text;
  const characters = [...text];
  for (let kept = Math.floor((characters.length * width) / needed); ; kept--) {
    const tail = Math.max(1, Math.ceil(kept / 2));
    const cut = [...characters.slice(0, kept >> 1), "…", ...characters.slice(-tail)].join("");
    if (kept <= 1 || measure(cut) <= width) return cut;
  }
}

/** The pixels that the longest of some labels needs, up to `most`. */
export function widest(labels: readonly string[], most: number): number {
  return Math.min(
    most,
    labels.reduce((longest, label) => Math.max(longest, measure(label)), 0),
  );
}
