// Both kernels add a row-major f64 panel's log-likelihoods to `scores`, which holds `lanes` f64 for each row: one a
// class, padded to an even count. Classes lie across SIMD lanes. No pointer needs aligning.

/**
 * score_c += Σ_j table[j][state of x_j][c]. `cuts` holds states − 1 f64 for each column, `table` is f64
 * [column][state][lane], and `scratch` holds one i32 a column.
 */
export function addCategoricalScores(
  panel: usize,
  rows: i32,
  columns: i32,
  cuts: usize,
  states: i32,
  table: usize,
  lanes: i32,
  scratch: usize,
  scores: usize,
): void {
  const laneBytes = (<usize>lanes) << 3;
  for (let i = 0; i < rows; i++, scores += laneBytes) {
    for (let j = 0, cut = cuts; j < columns; j++, panel += 8) {
      const x = load<f64>(panel);
      let entry = j * states;
      for (let s = 1; s < states; s++, cut += 8) entry += <i32>(x >= load<f64>(cut));
      store<u32>(scratch + (j << 2), <u32>(table + laneBytes * entry));
    }
    for (let lane: usize = 0; lane < laneBytes; lane += 16) {
      let sum = v128.load(scores + lane);
      for (let j = 0; j < columns; j++) sum = f64x2.add(sum, v128.load(lane + load<u32>(scratch + (j << 2))));
      v128.store(scores + lane, sum);
    }
  }
}

/**
 * score_c −= ½ Σ_j ((x_j − μ_jc) · w_jc)², w being 1 ÷ the deviation. `table` is f64 [column][μ, w][lane]. Each square
 * is capped, so that a wild value cannot make every class's score infinite.
 */
export function addGaussianScores(
  panel: usize,
  rows: i32,
  columns: i32,
  table: usize,
  lanes: i32,
  scores: usize,
): void {
  const laneBytes = (<usize>lanes) << 3;
  const cap = f64x2.splat(1e290);
  const half = f64x2.splat(0.5);
  for (let i = 0; i < rows; i++, scores += laneBytes, panel += columns << 3) {
    for (let lane: usize = 0; lane < laneBytes; lane += 16) {
      let sum = v128.load(scores + lane);
      for (let j = 0, at = table + lane; j < columns; j++, at += 2 * laneBytes) {
        const z = f64x2.mul(f64x2.sub(v128.load64_splat(panel + (j << 3)), v128.load(at)), v128.load(at + laneBytes));
        sum = f64x2.sub(sum, f64x2.mul(half, f64x2.pmin(f64x2.mul(z, z), cap)));
      }
      v128.store(scores + lane, sum);
    }
  }
}
