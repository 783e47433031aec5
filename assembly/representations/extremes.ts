import { bytesOf } from "../algebra/vector";

/** The least of some f64 values in lane 0, and the greatest in lane 1. */
export function extremes(values: usize, length: i32): v128 {
  let low = v128.load64_splat(values + bytesOf(length - 1));
  let high = low;
  for (const end = values + bytesOf(length & ~1); values < end; values += 16) {
    const x = v128.load(values);
    low = f64x2.pmin(x, low);
    high = f64x2.pmax(x, high);
  }
  return f64x2(
    min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)),
    max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)),
  );
}
