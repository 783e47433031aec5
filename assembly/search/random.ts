/** Number `index` of the stream `seed`: a Weyl sequence through MurmurHash3's finaliser, which needs no state. */
export function randomBits(seed: u32, index: u32): u32 {
  let z = seed + index * 0x9e3779b9;
  z = (z ^ (z >>> 16)) * 0x85ebca6b;
  z = (z ^ (z >>> 13)) * 0xc2b2ae35;
  return z ^ (z >>> 16);
}

/** Uniform in (0, 1). */
export function randomFraction(seed: u32, index: u32): f64 {
  return (<f64>randomBits(seed, index) + 0.5) / 4294967296.0;
}
