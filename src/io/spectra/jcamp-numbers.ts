// The lines of a JCAMP-DX table (X++(Y..Y)), after McDonald and Wilks (1988): an x, and then some y in any mix of the forms.

import { show } from "../../data/errors.js";
import { badFile } from "../refusals.js";
import type { Line } from "../source.js";

/** Each letter stands for a sign and a first digit: of a value (SQZ), of a difference (DIF), or of a count of repeats (DUP). */
const LETTERS = new Map(
  Object.entries({
    value: ["@ABCDEFGHI", " abcdefghi"],
    difference: ["%JKLMNOPQR", " jklmnopqr"],
    repeats: [" STUVWXYZs"],
  }).flatMap(([kind, signs]) =>
    signs.flatMap((letters, sign) =>
      [...letters].map((letter, digit) => [letter, { kind, start: `${sign ? "-" : ""}${digit}` }] as const),
    ),
  ),
);
/** E is also a squeezed 5, so in a compressed table there are no exponents. */
const [PLAIN_TOKEN, COMPRESSED_TOKEN] = [
  /[\s,;]*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\?)/y,
  /[\s,;]*([-+]?(?:\d+\.?\d*|\.\d+)|[@%A-Za-s]\d*\.?\d*|\?)/y,
];

function tokensOf({ number, text }: Line, pattern: RegExp): string[] {
  const tokens = [];
  let end = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match !== null; match = pattern.exec(text)) {
    tokens.push(match[1]);
    end = pattern.lastIndex;
  }
  if (/^[\s,;]*$/.test(text.slice(end))) return tokens;
  throw badFile(`Line ${number} has ${show(text.slice(end).trim())} among its numbers. Export the spectrum again.`);
}

/** A line's x, with the place of its first y. */
export interface LineStart {
  readonly line: number;
  readonly x: number;
  readonly place: number;
}

/** At most `most` values and one more, which is enough to tell that there are too many. */
export function decodeTable(lines: readonly Line[], most: number): { values: number[]; starts: LineStart[] } {
  const isCompressed = lines.some(({ text }) =>
    /[@%A-DF-Za-df-s]|[\s,;][eE]|[eE]\d*[eE]|\d[eE]\s*$|^\s*[-+]?[\d.]+[eE]\d*\s*$/.test(text),
  );
  const [values, starts]: [number[], LineStart[]] = [[], []];
  let isChecked = false;
  for (const line of lines) {
    const [x, ...tokens] = tokensOf(line, isCompressed ? COMPRESSED_TOKEN : PLAIN_TOKEN);
    // After a line that ends in a difference, the next one begins with the same value again.
    const expected = isChecked && tokens.length > 0 ? values.pop() : undefined;
    const place = values.length;
    let difference: number | undefined;
    for (const [at, token] of tokens.entries()) {
      const { kind = "value", start = token[0] } = LETTERS.get(token[0]) ?? {};
      const number = token === "?" ? Number.NaN : Number(start + token.slice(1));
      if (kind !== "value" && at === 0)
        throw badFile(
          `Line ${line.number} starts with ${show(token)}, where a whole value belongs. Export the spectrum again.`,
        );
      if (kind !== "repeats") difference = kind === "difference" ? number : undefined;
      for (let left = kind === "repeats" ? number - 1 : 1; left > 0 && values.length <= most; left--) {
        values.push(kind === "value" ? number : values[values.length - 1] + (difference ?? 0));
      }
    }
    if (expected !== undefined && Math.abs(values[place] - expected) > 1e-9 * Math.abs(expected)) {
      // Some instruments close the table with a check of 0, whatever the last value was.
      if (line === lines.at(-1) && tokens.length === 1 && values[place] === 0) values[place] = expected;
      else
        throw badFile(
          `Line ${line.number} fails its check: it starts with ${values[place]}, but the line before ends at ${expected}. The file is damaged, so export it again.`,
        );
    }
    if (tokens.length > 0) isChecked = difference !== undefined;
    starts.push({ line: line.number, x: Number(x), place });
    if (values.length > most) break;
  }
  return { values, starts };
}

/** The numbers of a table (XY..XY). */
export function decodePairs(lines: readonly Line[]): number[] {
  return lines.flatMap((line) => tokensOf({ ...line, text: line.text.replace(/[()]/g, " ") }, PLAIN_TOKEN).map(Number));
}
