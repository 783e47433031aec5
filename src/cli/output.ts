import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Cell } from "../findings/answers.js";
import { type CsvStyle, csvLine } from "../io/csv/csv-line.js";
import { badFile, badOption } from "../io/refusals.js";
import { fileError, onFile } from "../node/file-error.js";

/** As in Linux, past which links go in a circle. */
const MOST_LINKS = 40;

/** Tells the user, on standard error. A file's text cannot steer the terminal. */
export function say(line: string): void {
  console.error(line.replace(/\p{Cc}/gu, " "));
}

export function warn(warnings: Iterable<string>): void {
  for (const warning of new Set(warnings)) say(`Warning: ${warning}`);
}

/** Refuses, before the work starts, a path that cannot be written or that would replace an input. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const read = inputs.filter((path) => path !== undefined).map((path) => onFile("read", path, () => placeOf(path)));
  const taken = [...read];
  for (const path of outputs.filter((output) => output !== undefined)) {
    onFile("write", path, () => {
      const status = statSync(path, { throwIfNoEntry: false });
      if (status?.isDirectory() || /(^|[\\/])$/.test(path))
        throw badFile(`Cannot write ${path}: it is a folder. Name a file.`);
      const isOpen = descriptorOf(path) !== undefined;
      if (status && !isOpen) accessSync(path, constants.W_OK);
      if (status && !status.isFile()) return;
      const place = placeOf(path);
      if ((isOpen ? read : taken).includes(place))
        throw badOption(`${path} is named twice, and would be overwritten. Choose another name.`);
      taken.push(place);
      if (!isOpen) accessSync(dirname(place), constants.W_OK);
    });
  }
}

/** Writes a file so that its path holds the old contents or all of the new. A device or a pipe is written in place. */
export async function writeWhole(path: string, pieces: Iterable<string>): Promise<void> {
  const status = onFile("write", path, () => statSync(path, { throwIfNoEntry: false }));
  const descriptor = onFile("write", path, () => descriptorOf(path));
  if (descriptor === 1 || descriptor === 2)
    return writeStream(descriptor === 1 ? process.stdout : process.stderr, pieces);
  if (descriptor === undefined && (status === undefined || status.isFile())) {
    const bytes = Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
    await writeFileAtomic(
      onFile("write", path, () => placeOf(path)),
      bytes,
    ).catch((cause: unknown) => {
      throw fileError("write", path, cause);
    });
    return say(`Wrote ${path}.`);
  }
  onFile("write", path, () => {
    const file = descriptor ?? openSync(path, "a");
    try {
      for (const piece of pieces) writeFileSync(file, piece);
    } finally {
      if (descriptor === undefined) closeSync(file);
    }
  });
}

/** Writes rows to a file, or else to standard output. */
export function writeCsv(path: string | undefined, rows: Iterable<readonly Cell[]>, style?: CsvStyle): Promise<void> {
  return path === undefined
    ? writeStream(process.stdout, csvPieces(rows, style))
    : writeWhole(path, csvPieces(rows, style));
}

/** Columns padded to one width: the first to the left, and the others to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  const pad = (cell: string, at: number): string => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]));
  return rows.map((row) => row.map(pad).join("   ").trimEnd()).join("\n");
}

async function writeStream(stream: NodeJS.WriteStream, pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    if (await new Promise((done) => stream.write(piece, done))) return;
  }
}

function* csvPieces(rows: Iterable<readonly Cell[]>, style: CsvStyle | undefined): Generator<string> {
  let piece = style?.mark ?? "";
  for (const row of rows) {
    piece += csvLine(row, style);
    if (piece.length < 1 << 16) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** A path and each that its symbolic links lead to, whether or not a file is there at the end. */
function linksFrom(path: string): string[] {
  const inRealFolder = (own: string): string =>
    existsSync(dirname(own)) ? join(realpathSync.native(dirname(own)), basename(own)) : resolve(own);
  const chain = [inRealFolder(path)];
  for (
    let last = chain[0];
    chain.length < MOST_LINKS && lstatSync(last, { throwIfNoEntry: false })?.isSymbolicLink();
  ) {
    last = inRealFolder(resolve(dirname(last), readlinkSync(last)));
    chain.push(last);
  }
  return chain;
}

function placeOf(path: string): string {
  return linksFrom(path).at(-1) as string;
}

/** The open file that a path such as /dev/stdout stands for. Opening that anew, or replacing it, would erase a log. */
function descriptorOf(path: string): number | undefined {
  const own = new RegExp(`^/(?:dev|proc/${process.pid}(?:/task/\\d+)?)/fd/(\\d+)$`);
  const number = linksFrom(path)
    .map((place) => own.exec(place)?.[1])
    .find(Boolean);
  return number === undefined ? undefined : Number(number);
}
