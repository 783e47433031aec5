/**
 * The rows that every individual is judged on, in f32, with rows across SIMD lanes. A block is eight rows:
 * `dimension` groups of eight values, one group a coordinate. Prototypes come first, then the validation rows from a
 * fresh block, then any rows that only carry scatter. Unused lanes are zero. All arrays need 16-byte alignment.
 * src/kernels/trial.ts writes these fields in this order.
 */
@unmanaged
export class Trial {
  dimension: i32;
  blocks: i32;
  prototypes: i32;
  validations: i32;
  cosine: i32;
  rows: usize;
  /** Each validation lane's prototype (i32), or −1. */
  truth: usize;
  /** One f32 a lane: d_b = Σ betweenWeight·‖y‖², and d_w likewise. */
  betweenWeights: usize;
  withinWeights: usize;
  /** `norms` and `products` in the whole space. */
  wholeNorms: usize;
  wholeProducts: usize;
  /** Scratch shaped like `rows`. */
  coordinates: usize;
  /** Scratch: ‖y‖² for each lane. */
  norms: usize;
  /** Scratch: for each block of validation rows, eight inner products with each prototype lane. */
  products: usize;
  /** Scratch for decoding: 4, 1 and 16 bytes a dimension. */
  coefficients: usize;
  selected: usize;
  steps: usize;
}

export function blocksOf(lanes: i32): i32 {
  return (lanes + 7) >> 3;
}

export function blockBytes(dimension: i32): usize {
  return (<usize>dimension) << 5;
}
