/** The mean width in pixels of a character of a plot's text. */
export const CHARACTER_WIDTH = 6.8;

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function whole(count: number): string {
  return count.toLocaleString("en");
}

/** Text cut to about `width` pixels. The cut is in the middle, since names often differ only at their end. */
export function shorten(text: string, width: number): string {
  const characters = [...text];
  const most = Math.max(3, Math.floor(width / CHARACTER_WIDTH));
  if (characters.length <= most) return text;
  const tail = Math.floor((most - 1) / 2);
  return `${characters.slice(0, most - 1 - tail).join("")}…${characters.slice(-tail).join("")}`;
}

/** The pixels that the longest of some labels needs, up to `most`. */
export function widest(labels: readonly string[], most: number): number {
  return Math.min(
    most,
    Math.ceil(CHARACTER_WIDTH * labels.reduce((longest, { length }) => Math.max(longest, length), 3)),
  );
}
