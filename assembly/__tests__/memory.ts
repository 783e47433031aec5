/** Zeroed memory on a 16-byte boundary. */
export function blank(bytes: usize): usize {
  const block = heap.alloc(bytes + 16);
  memory.fill(block, 0, bytes + 16);
  return block;
}

/** A copy of the values, on a 16-byte boundary. */
export function place<T>(values: T[]): usize {
  const block = blank(values.length * sizeof<T>());
  for (let i = 0; i < values.length; i++) store<T>(block + i * sizeof<T>(), values[i]);
  return block;
}

/** as-pect's toBeCloseTo accepts 1.004 for 1 by default, so specs state their own tolerance. */
export function expectNear(found: f64, wanted: f64, tolerance: f64 = 1e-13): void {
  expect<bool>(abs(found - wanted) <= tolerance).toBeTruthy(`found ${found}, wanted ${wanted}`);
}

export function expectValues<T extends number>(block: usize, wanted: f64[], tolerance: f64 = 1e-13): void {
  for (let i = 0; i < wanted.length; i++) expectNear(<f64>load<T>(block + i * sizeof<T>()), wanted[i], tolerance);
}
