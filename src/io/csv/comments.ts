import { isMissing, isNumber, isText } from "../table/cells.js";
import { patternOf } from "../table/names.js";
import { filledWidth, type Row } from "./records.js";

/** Whether a line that starts with # or ! is a comment. */
export type CommentTest = (cells: readonly string[]) => boolean;

/**
 * A label, an id or a missing cell may start like a comment, so such a line is data wherever it has the shape of data.
 * The exception is a row that was commented out: without its mark, its first cell is like those of the other rows.
 */
export function commentTest(sample: readonly Row[], width: number): CommentTest {
  const plain = sample.filter(({ remark, cells }) => !remark && cells.length >= width && cells.some(isNumber));
  const others = plain.map(({ cells }) => cells[0].trim());
  const areLabels = new Set(others).size < others.length && !others.some(isNumber);
  const kindOf = (cell: string): string =>
    areLabels ? cell : isNumber(cell) ? "0" : cell.replace(/\p{L}+/gu, "a").replace(/\d+/g, "0");
  const kinds = new Set(others.map(kindOf));
  const marked = sample.filter(({ remark, cells }) => remark && cells.length >= width && cells.slice(1).some(isNumber));
  const markedIds = new Set(marked.map(({ cells }) => patternOf(cells[0])));
  const isNumeric = Uint8Array.from(plain.at(-1)?.cells ?? [], (cell) => Number(isNumber(cell)));
  return (cells) => {
    if (cells.length < width || filledWidth(cells) > width) return true;
    const [first, ...rest] = cells;
    if (isMissing(first)) return false;
    if (!cells.some(isNumber)) {
      if (markedIds.has(patternOf(first)) && rest.every(isMissing)) return false;
      const present = rest.filter((cell) => cell.trim() !== "");
      return (
        present.length === 0 || present.length < width - 1 || 2 * present.filter(isMissing).length < present.length
      );
    }
    if (!/^[#!]\s/.test(first)) return false;
    return kinds.has(kindOf(first.slice(1).trim())) || rest.some((cell, at) => isNumeric[at + 1] && isText(cell));
  };
}
