import { measure, wordsOf, wrap } from "./text.js";

/** Names as a plot writes them. */
export interface Fitted {
  /** One for each name, all different, with "\n" between lines. */
  readonly labels: readonly string[];
  /** For a name that had to be replaced by a number, the line that explains it. Null for the others. */
  readonly keys: readonly (string | null)[];
}

/**
 * Fits names into `lines` lines of `width` pixels, so that none can be taken for another. A name is wrapped if that is
 * enough. Otherwise it loses the words that most other names have too. A word is never cut, since "III" would then
 * read as "II": where dropping words is not enough, the name becomes a number, which a key explains.
 */
export function fitNames(names: readonly string[], width: number, lines: number = 1): Fitted {
  const fit = (text: string): string | null => {
    if (measure(text) > width * lines || wordsOf(text).some((word) => measure(word.trimEnd()) > width)) return null;
    const wrapped = wrap(text, width);
    return wrapped.length <= lines ? wrapped.join("\n") : null;
  };
  const uses = tally(names.flatMap((name) => [...new Set(wordsOf(name).map(bare))]));
  const tried = names.map((name) => fit(name) ?? withFewerWords(name, uses, fit));
  const taken = tally(tried);
  const isNumbered = (at: number): boolean => tried[at] === null || (taken.get(tried[at]) as number) > 1;
  return {
    labels: tried.map((label, at) => (isNumbered(at) ? `[${at + 1}]` : (label as string))),
    keys: names.map((name, at) => (isNumbered(at) ? `[${at + 1}] ${name}` : null)),
  };
}

/** Drops words until the rest fits: the most widely shared first, and the furthest from the rarest, which stays. */
function withFewerWords(
  name: string,
  uses: ReadonlyMap<string, number>,
  fit: (text: string) => string | null,
): string | null {
  const words: (string | null)[] = wordsOf(name);
  const shared = words.map((word) => uses.get(bare(word as string)) as number);
  const rarest = shared.indexOf(Math.min(...shared));
  const order = [...words.keys()].sort(
    (a, b) => shared[b] - shared[a] || Math.abs(b - rarest) - Math.abs(a - rarest) || b - a,
  );
  for (const dropped of order.slice(0, -1)) {
    words[dropped] = null;
    const label = fit(
      words
        .map((word, at) => word ?? (words[at - 1] === null ? "" : "… "))
        .join("")
        .trimEnd(),
    );
    if (label !== null) return label;
  }
  return null;
}

function bare(word: string): string {
  return word.replace(/[\s_/,;|-]+$/u, "");
}

function tally<Item>(items: readonly Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
