import { badFile } from "./refusals.js";

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** The checksum of gzip and zip, carried on from `earlier`. fflate checks neither, and a changed byte is a wrong number. */
export function crc32(bytes: Uint8Array, earlier: number = 0): number {
  let crc = ~earlier;
  for (let at = 0; at < bytes.length; at++) crc = TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}

/** Compares a checksum with the one that `bytes` record at a place. */
export function requireCrc(format: string, crc: number, bytes: Uint8Array, at: number): void {
  if (crc !== (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24))) {
    throw badFile(`The ${format} data is damaged: its checksum does not match. Copy or save it again.`);
  }
}
