import CRC32 from "crc-32";
import { Gunzip } from "fflate";
import { type EvofeatError, show } from "../data/errors.js";
import { requireCrc } from "./checksum.js";
import { badFile, badOption, checkExpansion, decoding, option, tooLarge } from "./refusals.js";

/** A file's bytes. Text is read twice, once to size the table and once to fill it, and never held whole. */
export interface Source {
  readonly size: number;
  /** From the start, each time. */
  chunks(): Iterable<Uint8Array>;
}

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  text: string;
}

export const CHUNK_BYTES = 1 << 16;
const LONGEST_LINE = 1 << 25;
const LARGEST_BINARY = 2 ** 31 - 1;

export function* pieces(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export function sourceOf(bytes: Uint8Array): Source {
  return { size: bytes.length, chunks: () => pieces(bytes, CHUNK_BYTES) };
}

/** The first `count` bytes, or all of them. */
export function bytesOf(source: Source, count: number = source.size): Uint8Array {
  if (count > LARGEST_BINARY)
    throw tooLarge(`The file holds ${count} bytes, and the limit is 2 GiB. Use a part of it.`);
  const bytes = new Uint8Array(Math.min(count, source.size));
  let at = 0;
  for (const chunk of source.chunks()) {
    bytes.set(chunk.subarray(0, bytes.length - at), at);
    at += chunk.length;
    if (at >= bytes.length) break;
  }
  return bytes;
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  return bytesOf({ size: parts.reduce((total, part) => total + part.length, 0), chunks: () => parts });
}

/** A few bytes as one character each, to match against a signature. */
export function signature(bytes: Uint8Array, from: number = 0, count: number = 16): string {
  return String.fromCharCode(...bytes.subarray(from, from + count));
}

/** What a gzip file holds, or any other file as it is. */
export function unpacked(source: Source): Source {
  if (signature(bytesOf(source, 2)) !== "\x1f\x8b") return source;
  let size = 0;
  for (const chunk of gunzip(source)) size += chunk.length;
  return { size, chunks: () => gunzip(source) };
}

function* gunzip(source: Source): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let [read, written, crc] = [0, 0, 0];
  let recent: Uint8Array[] = [];
  const stream = new Gunzip((chunk) => {
    written += chunk.length;
    checkExpansion(read, written);
    crc = CRC32.buf(chunk, crc);
    ready.push(chunk);
  });
  // A file may be several gzip members in a row, and each ends in its checksum and its length.
  const endMember = (end: number): void => {
    const tail = joined(recent);
    requireCrc("gzip", crc, tail, tail.length - (read - end) - 8);
    crc = 0;
  };
  stream.onmember = endMember;
  for (const chunk of source.chunks()) {
    // Small pieces, since each may grow a thousandfold before it can be checked.
    for (const piece of pieces(chunk, 1 << 13)) {
      read += piece.length;
      recent = [...recent.slice(-1), piece];
      decoding("gzip", () => stream.push(piece, read === source.size));
      for (const output of ready.splice(0)) yield* pieces(output, CHUNK_BYTES);
    }
  }
  endMember(read);
}

/** Each line, without its ending. */
export function* linesOf(source: Source, encoding: string = "utf-8"): Generator<Line> {
  let [number, open, afterReturn] = [1, "", false];
  for (const text of textOf(source, encoding)) {
    const parts: string[] = (afterReturn && text[0] === "\n" ? text.slice(1) : text).split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    open += parts[0];
    checkLength(number, open);
    for (let i = 1; i < parts.length; i++) {
      const line = { number: number++, text: open };
      open = parts[i];
      yield line;
    }
  }
  if (open !== "") yield { number, text: open };
}

export function checkLength(line: number, text: string): void {
  if (text.length > LONGEST_LINE) {
    throw tooLarge(`Line ${line} runs past ${LONGEST_LINE} characters. Check its line endings and quotes.`);
  }
}

export function* textOf(source: Source, encoding: string = "utf-8"): Generator<string> {
  const decoder = decoderFor(encoding);
  const notText = (): EvofeatError =>
    badFile(
      `The file is not ${encoding.toUpperCase()} text, nor of another format that is read. Save it as "CSV UTF-8", or ` +
        (decoder.encoding === "utf-8" ? `set ${option("encoding")}` : "name another encoding") +
        `: utf-16le for Excel's "Unicode Text", windows-1252 for its plain CSV.`,
      "encoding",
    );
  try {
    for (const chunk of source.chunks()) {
      const text = decoder.decode(chunk, { stream: true });
      if (text.includes("\0")) throw notText();
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    throw error instanceof TypeError ? notText() : error;
  }
}

export function decoderFor(encoding: string, fatal: boolean = true): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal });
  } catch {
    throw badOption(
      `The encoding ${show(encoding)} is unknown. Use one such as utf-8, utf-16le or windows-1252.`,
      "encoding",
    );
  }
}
