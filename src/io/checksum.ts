import { badFile } from "./refusals.js";

/** Compares a CRC-32 with the one that `bytes` record at a place. fflate checks none, and a changed byte is a wrong number. */
export function requireCrc(format: string, crc: number, bytes: Uint8Array, at: number): void {
  if (crc !== (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24))) {
    throw badFile(`The ${format} data is damaged: its checksum does not match. Copy or save it again.`);
  }
}
