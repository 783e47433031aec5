// A merged cell shows one value over several rows or columns, and stores it only in the first.
import { signature } from "../source.js";

/** The column of a cell such as "AB12", counted from 0. */
export function columnOf(address: string | undefined): number | undefined {
  if (address === undefined) return undefined;
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  return column - 1;
}

/**
 * Gives a function that fills in each row's merged cells, in the order of the rows, and says how much text that added. Across
 * columns they are titles, unless the columns are samples: `isAcross`.
 */
export function mergedCells(xml: Uint8Array, isAcross: boolean): (row: number, cells: string[]) => number {
  // They are listed after the cells.
  let end = xml.length;
  do end = xml.lastIndexOf(0x44, end - 1);
  while (end > 0 && signature(xml, Math.max(0, end - 5), 9) !== "sheetData");
  const tail = new TextDecoder().decode(xml.subarray(Math.max(0, end)));
  const merges = Array.from(
    tail.matchAll(/mergeCell\s+ref=["']([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)/g),
    ([, left, top, right, bottom]) => ({
      left: columnOf(left) as number,
      right: columnOf(right) as number,
      top: Number(top),
      bottom: Number(bottom),
      text: "",
    }),
  ).sort((a, b) => b.top - a.top);
  // No two merges overlap, so one for each column is enough.
  const open = new Map<number, (typeof merges)[number]>();
  return (row, cells) => {
    const isTitle = cells.filter(Boolean).length === 1;
    for (let merge = merges.at(-1); merge && merge.top <= row; merges.pop(), merge = merges.at(-1)) {
      if (merge.top === row && cells[merge.left]) open.set(merge.left, { ...merge, text: cells[merge.left] });
    }
    let added = 0;
    for (const { left, right, bottom, text } of open.values()) {
      if (row > bottom) open.delete(left);
      else
        for (let column = left; column <= (isAcross && !isTitle ? right : left); column++, added += text.length)
          cells[column] ??= text;
    }
    return added;
  };
}
