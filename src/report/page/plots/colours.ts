/** Each follows the page's theme. The value after the comma is the light theme's, which a saved plot keeps. */
export const INK = "var(--ink, #1c2430)";
export const SOFT = "var(--soft, #566173)";
export const FAINT = "var(--faint, #b6bfcc)";
export const PAPER = "var(--paper, #ffffff)";
export const ACCENT = "var(--accent, #2f5fd0)";
export const WRONG = "var(--wrong, #d1432f)";

/** Observable's categorical scheme. Past ten classes the colours repeat, and symbols or a highlight tell them apart. */
export const COLOURS = "#4269d0 #efb118 #ff725c #6cc5b0 #3ca951 #ff8ab7 #a463f2 #97bbf5 #9c6b4e #9498a0".split(" ");

export function colourOf(index: number): string {
  return COLOURS[index % COLOURS.length];
}

/** A colour with no reference to the page, which drawing programs could not follow. */
export function inLightTheme(colour: string): string {
  return (colour === "currentColor" ? INK : colour).replace(/^var\(--\w+, (#\w+)\)$/, "$1");
}
