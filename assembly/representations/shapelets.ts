/** Stores eight f32 as f64. */
function widen(target: usize, low: v128, high: v128): void {
  v128.store(target, f64x2.promote_low_f32x4(low));
  v128.store(target, f64x2.promote_low_f32x4(v128.shuffle<i64>(low, low, 1, 1)), 16);
  v128.store(target, f64x2.promote_low_f32x4(high), 32);
  v128.store(target, f64x2.promote_low_f32x4(v128.shuffle<i64>(high, high, 1, 1)), 48);
}

/** `total`, plus the products of two values with two taps. */
function addTwo(total: v128, first: v128, firstTap: v128, second: v128, secondTap: v128): v128 {
  return f32x4.add(total, f32x4.add(f32x4.mul(first, firstTap), f32x4.mul(second, secondTap)));
}

/**
 * Slides eight shapelets along a series. With z the scaled window of `describeWindows`, a shapelet's squared distance at a
 * place is the sum over its channels of ‖z‖² − 2·z·piece + ‖piece‖².
 *
 * `values`, `scales` and `squares` are f32, each read one past its end, and `channels` lists `channelCount` i32 offsets into each, in bytes. `block` is f32:
 * the eight ‖piece‖², the eight squared distances that count as near, and then channels × taps × 8 of −2·piece, whose taps
 * sum to 0 where windows are centred. It writes 3 × 8 f64: the least distances, their first places, and the near places' counts.
 */
export function matchShapelets(
  values: usize,
  scales: usize,
  squares: usize,
  channels: usize,
  channelCount: i32,
  places: i32,
  dilation: i32,
  taps: i32,
  block: usize,
  target: usize,
): void {
  const step = (<usize>dilation) << 2;
  let leastLow = f32x4.splat(f32.MAX_VALUE);
  let leastHigh = leastLow;
  let whereLow = f32x4.splat(0);
  let whereHigh = whereLow;
  let nearLow = whereLow;
  let nearHigh = whereLow;
  // Two places at a time share the loads of the taps.
  for (let place = 0; place < places; place += 2) {
    let low = v128.load(block);
    let high = v128.load(block, 16);
    let nextLow = low;
    let nextHigh = high;
    let piece = block + 64;
    for (let channel = 0; channel < channelCount; channel++) {
      const first = load<usize>(channels + 4 * channel) + 4 * place;
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      let at = values + first;
      const end = piece + 32 * taps;
      for (; piece + 32 < end; piece += 64, at += 2 * step) {
        const x0 = v128.load32_splat(at);
        const x1 = v128.load32_splat(at + step);
        const y0 = v128.load32_splat(at, 4);
        const y1 = v128.load32_splat(at + step, 4);
        let p = v128.load(piece);
        let q = v128.load(piece, 32);
        a = addTwo(a, x0, p, x1, q);
        c = addTwo(c, y0, p, y1, q);
        p = v128.load(piece, 16);
        q = v128.load(piece, 48);
        b = addTwo(b, x0, p, x1, q);
        d = addTwo(d, y0, p, y1, q);
      }
      if (piece < end) {
        const x = v128.load32_splat(at);
        const y = v128.load32_splat(at, 4);
        a = f32x4.add(a, f32x4.mul(x, v128.load(piece)));
        b = f32x4.add(b, f32x4.mul(x, v128.load(piece, 16)));
        c = f32x4.add(c, f32x4.mul(y, v128.load(piece)));
        d = f32x4.add(d, f32x4.mul(y, v128.load(piece, 16)));
        piece = end;
      }
      let scale = v128.load32_splat(scales + first);
      let square = v128.load32_splat(squares + first);
      low = f32x4.add(low, f32x4.add(square, f32x4.mul(scale, a)));
      high = f32x4.add(high, f32x4.add(square, f32x4.mul(scale, b)));
      scale = v128.load32_splat(scales + first, 4);
      square = v128.load32_splat(squares + first, 4);
      nextLow = f32x4.add(nextLow, f32x4.add(square, f32x4.mul(scale, c)));
      nextHigh = f32x4.add(nextHigh, f32x4.add(square, f32x4.mul(scale, d)));
    }
    for (let own = place; own < min(place + 2, places); own++, low = nextLow, high = nextHigh) {
      // Places only rise, so the last place that was a new least is the greatest of them.
      const here = f32x4.splat(<f32>own);
      whereLow = f32x4.pmax(whereLow, v128.and(here, f32x4.lt(low, leastLow)));
      whereHigh = f32x4.pmax(whereHigh, v128.and(here, f32x4.lt(high, leastHigh)));
      leastLow = f32x4.pmin(leastLow, low);
      leastHigh = f32x4.pmin(leastHigh, high);
      nearLow = i32x4.sub(nearLow, f32x4.lt(low, v128.load(block, 32)));
      nearHigh = i32x4.sub(nearHigh, f32x4.lt(high, v128.load(block, 48)));
    }
  }
  const zero = f32x4.splat(0);
  widen(target, f32x4.sqrt(f32x4.pmax(leastLow, zero)), f32x4.sqrt(f32x4.pmax(leastHigh, zero)));
  widen(target + 64, whereLow, whereHigh);
  widen(target + 128, f32x4.convert_i32x4_s(nearLow), f32x4.convert_i32x4_s(nearHigh));
}
