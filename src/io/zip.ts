import CRC32 from "crc-32";
import { unzipSync } from "fflate";
import { requireCrc } from "./checksum.js";
import { badFile, checkExpansion, decoding, tooLarge } from "./refusals.js";
import { signature } from "./source.js";

const MOST_ENTRIES = 10_000;
const LARGEST_ENTRY = 2 ** 31 - 1;

export function isZip(head: Uint8Array): boolean {
  return signature(head).startsWith("PK\x03\x04");
}

/** Reads an archive's directory, and unpacks nothing. */
export function entryNames(bytes: Uint8Array, format: string): string[] {
  const names: string[] = [];
  const filter = ({ name }: { name: string }): boolean => {
    if (names.push(name) > MOST_ENTRIES)
      throw tooLarge(`The archive has over ${MOST_ENTRIES} files. Save just the table.`);
    return false;
  };
  decoding(format, () => unzipSync(bytes, { filter }));
  return names;
}

/** One file of an archive, within the limits and with its checksum checked. */
export function unzipped(bytes: Uint8Array, name: string, format: string): Uint8Array {
  const filter = (file: { name: string; size: number; originalSize: number }): boolean => {
    if (file.name !== name) return false;
    checkExpansion(Math.min(file.size, bytes.length), file.originalSize);
    if (file.originalSize > LARGEST_ENTRY) throw tooLarge("The file unpacks to over 2 GiB. Use a part of it.");
    return true;
  };
  const contents = decoding(format, () => unzipSync(bytes, { filter }))[name];
  if (contents === undefined) throw badFile(`The ${format} data is damaged: a part is missing. Copy or save it again.`);
  // The directory is at the end. An entry has its checksum at byte 16, its name's length at 28, and its name from 46.
  const spelling = signature(new TextEncoder().encode(name), 0, 256);
  for (let at = bytes.lastIndexOf(0x50); at > 0; at = bytes.lastIndexOf(0x50, at - 1)) {
    if (signature(bytes, at, 4) !== "PK\x01\x02" || bytes[at + 28] !== spelling.length) continue;
    if (signature(bytes, at + 46, spelling.length) !== spelling) continue;
    requireCrc(format, CRC32.buf(contents), bytes, at + 16);
    break;
  }
  return contents;
}
