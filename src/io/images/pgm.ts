import { badFile } from "../refusals.js";
import { checkPixels, type Picture, toPicture } from "./picture.js";

const [HASH, ZERO, NEWLINE, RETURN, SPACE] = [..."#0\n\r "].map((letter) => letter.charCodeAt(0));

/** Decodes Netpbm's grey (P2, P5) and colour (P3, P6) formats, plain or binary, of 8 or 16 bits. */
export function decodePgm(bytes: Uint8Array): Picture {
  const kind = bytes[1] - ZERO;
  let at = 2;
  const fault = (what: string): Error => badFile(`The PGM image ${what}. Copy or save it again.`);
  const skipComment = (): void => {
    while (at < bytes.length && bytes[at] !== NEWLINE && bytes[at] !== RETURN) at++;
  };
  const nextNumber = (): number => {
    for (; bytes[at] <= SPACE || bytes[at] === HASH; at++) if (bytes[at] === HASH) skipComment();
    const start = at;
    let value = 0;
    for (; bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) value = 10 * value + bytes[at] - ZERO;
    if (at === start) throw fault(at >= bytes.length ? "is cut short" : `has no number at byte ${at}`);
    return value;
  };

  const size = { width: nextNumber(), height: nextNumber() };
  const top = nextNumber();
  if (top < 1 || top > 65535) throw fault(`has a maximum of ${top}, outside 1 to 65535`);
  if (bytes[at] === HASH) skipComment();
  const [plain, channels, depth] = [kind < 4, kind % 3 === 0 ? 3 : 1, top > 255 ? 2 : 1];
  checkPixels(size, (bytes.length - at - 1) / channels / (plain ? 1 : depth));
  const samples = new Uint16Array(size.width * size.height * channels);
  // One blank ends the header, but a header written on Windows ends in two.
  at +=
    !plain && bytes[at] === RETURN && bytes[at + 1] === NEWLINE && bytes.length - at - 2 >= samples.length * depth
      ? 2
      : 1;
  for (let i = 0; i < samples.length; i++) {
    const value = plain ? nextNumber() : depth === 1 ? bytes[at++] : 256 * bytes[at++] + bytes[at++];
    if (value > top) throw fault(`has the value ${value}, above its maximum of ${top}`);
    samples[i] = value;
  }
  return toPicture(size, samples, channels, top);
}
