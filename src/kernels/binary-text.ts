// How a Wasm module is embedded in JavaScript. With b = (byte + 3) mod 256, a byte is digit b mod 86, after "&" if b is at
// least 86 or "'" if it is at least 172. The 3 makes one character of 0xfd, which begins every SIMD instruction. The digits
// are the characters from "(" to "~", less the backslash. Base64 spreads equal bytes over different characters, which hides
// repeats from gzip: it comes out a fifth larger. scripts/build-kernels.js writes this.
const SHIFT = 3;
const RADIX = 86;
const FIRST_PREFIX = 0x26;
const FIRST_DIGIT = 0x28;
const BACKSLASH = 0x5c;

export function fromBinaryText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < FIRST_DIGIT) bytes[length] = RADIX * (1 + code - FIRST_PREFIX);
    else bytes[length++] += code - FIRST_DIGIT - Number(code > BACKSLASH) - SHIFT;
  }
  return bytes.subarray(0, length);
}
