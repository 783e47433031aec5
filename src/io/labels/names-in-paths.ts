// A row's id may be a file's path, where the file of labels has only the sample's name.
import { isNumber } from "../table/cells.js";

/** Longer names are not sought inside a path. */
const LONGEST_NAME = 100;

/**
 * For each id, the cell of one column that names it: its file's name, with or without the extension, or else the longest name that
 * stands inside it between word boundaries. No cell may name two ids, since rows of one sample would then pass for independent.
 * An id that none names stays as it is, and so do all unless most are named.
 */
export function namesInPaths(ids: readonly string[], columns: readonly (readonly string[])[]): readonly string[] {
  const stemOf = (path: string): string => path.replace(/^.*[\\/]|(\.[a-z][a-z\d]{0,5})+$/gi, "");
  const isPath = (id: string): boolean => stemOf(id) !== id;
  const cells = new Set(columns.flat());
  if (ids.some((id) => cells.has(id)) || !(ids.every(isPath) || columns.some((own) => own.slice(1).every(isPath))))
    return ids;
  for (const column of columns) {
    const [known, byStem] = [new Set(column), new Map(column.map((cell) => [stemOf(cell), cell]))];
    if (byStem.size < known.size) byStem.clear();
    const names = ids.map(
      (id) => longestInside(id, known, true) ?? byStem.get(stemOf(id)) ?? longestInside(id, known, false),
    );
    const found = names.filter((name) => name !== undefined);
    if (2 * found.length > ids.length && new Set(found).size === found.length)
      return names.map((name, row) => name ?? ids[row]);
  }
  return ids;
}

/** With `isWhole`, only one that ends the path or its stem. Undefined where two are as long. A bare number must be all of a file's or folder's name. */
function longestInside(path: string, known: ReadonlySet<string>, isWhole: boolean): string | undefined {
  // STAR writes its own words right after the sample's name.
  const cuts = [...path.matchAll(/(?<![\p{L}\d])|(?![\p{L}\d])|(?=Aligned|ReadsPerGene)/gu)].map(({ index }) => index);
  const isBounded = (from: number, to: number): boolean =>
    /^[\\/]?$/.test(path[from - 1] ?? "") && /^(\.[a-z]\w*)*$/i.test(path.slice(to));
  const inside = cuts.flatMap((from) =>
    cuts.flatMap((to) => {
      const name = to > from && to - from <= LONGEST_NAME ? path.slice(from, to) : "";
      return name !== "" && known.has(name) && (isBounded(from, to) || (!isWhole && !isNumber(name))) ? [name] : [];
    }),
  );
  const [longest, next] = [...new Set(inside)].sort((a, b) => b.length - a.length);
  return longest?.length === next?.length ? undefined : longest;
}
