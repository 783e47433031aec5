// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript reads these literals as u64.
// Operators on slicings: one u8 slice number a column, padded to a multiple of 16 bytes. No pointer needs aligning.
// Randomness is SplitMix64 (Steele, Lea and Flood 2014), from a 32-bit seed that the caller draws.

const STEP: u64 = 0x9e3779b97f4a7c15;

function mix(state: u64): u64 {
  state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
  return state ^ (state >> 31);
}

function below(state: u64, count: i32): i32 {
  return <i32>(((mix(state) >> 32) * <u64>count) >> 32);
}

/**
 * Copies `second` to `child` under the slice numbers of `first`: each slice of `first` in turn takes the free slice of
 * `second` that shares the most columns with it. `scratch` holds slices × (slices + 1) i32.
 */
export function matchSlices(first: usize, second: usize, size: i32, slices: i32, scratch: usize, child: usize): void {
  if (first == second) {
    memory.copy(child, first, size);
    return;
  }
  const names = scratch + ((slices * slices) << 2);
  memory.fill(scratch, 0, names - scratch);
  memory.fill(names, 0xff, slices << 2);
  // Parents soon agree in most columns, so only the others are visited one by one.
  const whole = size & ~15;
  let visited = 0;
  for (let block = 0; block < size; block += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(first + block), v128.load(second + block)));
    for (let left = block < whole ? differing : (1 << (size - whole)) - 1; left != 0; left &= left - 1, visited++) {
      const j = block + ctz(left);
      const cell = scratch + ((<i32>load<u8>(first + j) * slices + <i32>load<u8>(second + j)) << 2);
      store<i32>(cell, load<i32>(cell) + 1);
    }
  }
  // Once a slice's agreeing columns outnumber those, no further one can change its match.
  for (let s = 0; s < slices; s++) {
    const name = i8x16.splat(<i8>s);
    const cell = scratch + ((s * slices + s) << 2);
    let agreed = load<i32>(cell);
    for (let j = 0; j < whole && agreed <= visited; j += 16) {
      agreed += popcnt(
        i8x16.bitmask(v128.and(i8x16.eq(v128.load(first + j), name), i8x16.eq(v128.load(second + j), name))),
      );
    }
    store<i32>(cell, agreed);
  }
  for (let s = 0; s < slices; s++) {
    let best = 0;
    let most = -1;
    for (let t = 0; t < slices; t++) {
      const shared = load<i32>(names + (t << 2)) < 0 ? load<i32>(scratch + ((s * slices + t) << 2)) : -1;
      best = shared > most ? t : best;
      most = max(most, shared);
    }
    store<i32>(names + (best << 2), s);
  }
  if (slices > 16) {
    for (let j = 0; j < size; j++) store<u8>(child + j, load<i32>(names + ((<i32>load<u8>(second + j)) << 2)));
    return;
  }
  for (let t = 0; t < slices; t++) store<u8>(scratch + t, load<i32>(names + (t << 2)));
  const lookup = v128.load(scratch);
  for (let j = 0; j < size; j += 16) v128.store(child + j, i8x16.swizzle(lookup, v128.load(second + j)));
}

/** Uniform crossover: each column of `child` takes its slice from `first` with probability ½. */
export function crossSlicings(first: usize, child: usize, size: i32, seed: u32): void {
  let state = <u64>seed;
  for (let j = 0; j < size; j += 16, state += 2 * STEP) {
    const coins = i8x16.lt_s(i64x2(mix(state + STEP), mix(state + 2 * STEP)), i8x16.splat(0));
    v128.store(child + j, v128.bitselect(v128.load(first + j), v128.load(child + j), coins));
  }
}

/** Moves each column to another slice with probability `rate`, drawing the gaps between moves. */
export function mutateSlicing(labels: usize, size: i32, slices: i32, rate: f64, seed: u32): void {
  if (rate <= 0) return;
  const logStay = Math.log1p(-rate);
  let state = <u64>seed;
  for (let at: f64 = 0; ; at++) {
    state += 2 * STEP;
    at += floor(Math.log(<f64>((mix(state - STEP) >> 11) + 1) / 9007199254740992) / logStay);
    if (!(at < size)) return;
    store<u8>(labels + <i32>at, (<i32>load<u8>(labels + <i32>at) + 1 + below(state, slices - 1)) % slices);
  }
}

function holds(labels: usize, size: i32, slice: i32): bool {
  for (let j = 0; j < size; j += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(labels + j), i8x16.splat(<i8>slice)));
    if (found != 0) return j + ctz(found) < size;
  }
  return false;
}

/** Gives each empty slice a random column from a slice that can spare one. `sizes` is scratch for one i32 a slice. */
export function fillEmptySlices(labels: usize, size: i32, slices: i32, seed: u32, sizes: usize): void {
  let empty = 0;
  while (empty < slices && holds(labels, size, empty)) empty++;
  if (empty == slices) return;
  memory.fill(sizes, 0, slices << 2);
  for (let j = 0; j < size; j++) {
    const count = sizes + ((<i32>load<u8>(labels + j)) << 2);
    store<i32>(count, load<i32>(count) + 1);
  }
  for (let state = <u64>seed; empty < slices; empty++) {
    while (load<i32>(sizes + (empty << 2)) == 0) {
      state += STEP;
      const label = labels + below(state, size);
      const count = sizes + ((<i32>load<u8>(label)) << 2);
      if (load<i32>(count) < 2) continue;
      store<i32>(count, load<i32>(count) - 1);
      store<i32>(sizes + (empty << 2), 1);
      store<u8>(label, empty);
    }
  }
}
