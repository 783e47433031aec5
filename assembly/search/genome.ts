// A genome is a string of bits, the first in the top bit of the first byte, followed by at least three spare bytes.

/** `width` bits, at most 25, as a whole number. */
export function readBits(genome: usize, from: i32, width: i32): i32 {
  return (bswap<u32>(load<u32>(genome + (from >> 3))) << (from & 7)) >>> (32 - width);
}

/**
 * Decodes figure 1's individual: m coefficients of 11 bits, a sign (0 is negative) and a binary fraction, then m − 1
 * selection bits. Writes m f32 coefficients and m − 1 bytes of 0 or 1, and returns how many are 1; or 0 if every
 * coefficient is zero. A `wanted` above 0 makes it exactly that many: the first that are set, then the first that are not.
 */
export function decodeGenome(genome: usize, m: i32, wanted: i32, coefficients: usize, selected: usize): i32 {
  let any = 0;
  for (let i = 0; i < m; i++) {
    const field = inline.always(readBits(genome, 11 * i, 11));
    const size = field & 1023;
    any |= size;
    store<f32>(coefficients + 4 * i, <f32>(size * (2 * (field >> 10) - 1)) * <f32>(1.0 / 1024));
  }
  const most = wanted > 0 ? wanted : m;
  let count = 0;
  for (let k = 0; k < m - 1; k++) {
    const bit = inline.always(readBits(genome, 11 * m + k, 1)) & <i32>(count < most);
    store<u8>(selected + k, bit);
    count += bit;
  }
  for (let k = 0; count < wanted && k < m - 1; k++) {
    count += 1 - load<u8>(selected + k);
    store<u8>(selected + k, 1);
  }
  return any == 0 ? 0 : count;
}
