import { randomUUID } from "node:crypto";
import { accessSync, chmodSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Label } from "../core/interfaces.js";
import { csvLine } from "../io/csv/csv-line.js";
import { badFile, badOption } from "../io/refusals.js";
import { onFile } from "../node/file-error.js";

export type Cell = Label | undefined;

/** Tells the user, on standard error. A file's text cannot steer the terminal. */
export function say(line: string): void {
  console.error(line.replace(/\p{Cc}/gu, " "));
}

export function warn(warnings: Iterable<string>): void {
  for (const warning of new Set(warnings)) say(`Warning: ${warning}`);
}

/** Refuses, before the work starts, a path that cannot be written or that would replace an input. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const taken = inputs.filter((path) => path !== undefined).map((path) => onFile("read", path, () => placeOf(path)));
  for (const path of outputs.filter((output) => output !== undefined)) {
    onFile("write", path, () => {
      const status = statSync(path, { throwIfNoEntry: false });
      if (status?.isDirectory() || /(^|[\\/])$/.test(path))
        throw badFile(`Cannot write ${path}: it is a folder. Name a file.`);
      if (status) accessSync(path, constants.W_OK);
      if (status && !status.isFile()) return;
      const place = placeOf(path);
      if (taken.includes(place))
        throw badOption(`${path} is named twice, and would be overwritten. Choose another name.`);
      taken.push(place);
      accessSync(dirname(place), constants.W_OK);
    });
  }
}

/** Writes beside the file and then renames, so that the path holds the old contents or all of the new. */
export async function writeWhole(path: string, pieces: Iterable<string>): Promise<void> {
  const status = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe must not be replaced.
  if (status && !status.isFile()) return onFile("write", path, () => writeFileSync(path, [...pieces].join("")));
  const place = placeOf(path);
  const draft = join(dirname(place), `.evofeat-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(draft, { force: true });
  const stop = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    for (const piece of pieces) {
      onFile("write", path, () => writeFileSync(draft, piece, { flag: "a" }));
      await setImmediate();
    }
    onFile("write", path, () => {
      if (status) chmodSync(draft, status.mode);
      renameSync(draft, place);
    });
  } finally {
    discard();
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
  say(`Wrote ${path}.`);
}

/** Writes rows to a file, or else to standard output. */
export async function writeCsv(path: string | undefined, rows: Iterable<readonly Cell[]>): Promise<void> {
  if (path !== undefined) return writeWhole(path, csvPieces(rows));
  for (const piece of csvPieces(rows)) {
    if (await new Promise((done) => process.stdout.write(piece, done))) return;
  }
}

/** Columns padded to one width: the first to the left, and the others to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  const pad = (cell: string, at: number): string => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]));
  return rows.map((row) => row.map(pad).join("   ").trimEnd()).join("\n");
}

function* csvPieces(rows: Iterable<readonly Cell[]>): Generator<string> {
  let piece = "";
  for (const row of rows) {
    piece += csvLine(row);
    if (piece.length < 1 << 16) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function placeOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? realpathSync(path) : resolve(path);
}
