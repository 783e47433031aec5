import { randomFraction } from "./random";

/**
 * Section 2.3.3. Child c is parent 2c of `parents` (i32 indices), with the part between two cuts taken from parent
 * 2c + 1: one cut in the first `boundary` bits, one in the rest. Each bit then flips with chance `mutationRate`; the
 * gaps between flips are geometric, so there is one draw for each flip. Child 0 is the elite, and stays as it is.
 */
export function breedGenomes(
  genomes: usize,
  count: i32,
  stride: i32,
  bits: i32,
  boundary: i32,
  parents: usize,
  mutationRate: f64,
  seed: u32,
  children: usize,
): void {
  const perGap = 1 / Math.log1p(-mutationRate);
  let draws: u32 = 0;
  for (let c = 0; c < count; c++, children += stride) {
    memory.copy(children, genomes + <usize>stride * load<i32>(parents + 8 * c), stride);
    if (c == 0) continue;
    const from = <i32>(randomFraction(seed, draws++) * boundary);
    const to = boundary + <i32>(randomFraction(seed, draws++) * (bits - boundary + 1));
    copyBits(children, genomes + <usize>stride * load<i32>(parents + 8 * c, 4), from, to);
    if (mutationRate == 0) continue;
    for (let at: f64 = -1; ; ) {
      at += 1 + floor(Math.log(randomFraction(seed, draws++)) * perGap);
      if (at >= bits) break;
      const byte = children + (<i32>at >> 3);
      store<u8>(byte, <i32>load<u8>(byte) ^ (0x80 >> (<i32>at & 7)));
    }
  }
}

function copyBits(target: usize, source: usize, from: i32, to: i32): void {
  const first = from >> 3;
  const last = to >> 3;
  const head = load<u8>(target + first);
  const tail = load<u8>(target + last);
  memory.copy(target + first, source + first, last - first + 1);
  blend(target + first, head, 0xff00 >> (from & 7));
  blend(target + last, tail, 0xff >> (to & 7));
}

function blend(byte: usize, original: i32, mask: i32): void {
  store<u8>(byte, (original & mask) | (load<u8>(byte) & ~mask));
}
