/** A multiple of three, so that the pieces join without padding between them. */
const BYTES_PER_PIECE = 3 << 12;

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += BYTES_PER_PIECE) {
    pieces.push(btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_PER_PIECE))));
  }
  return pieces.join("");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
