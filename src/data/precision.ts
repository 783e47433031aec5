// A model's largest arrays are rounded during the fit. The saved form then holds them exactly, in fewer bytes.

const LARGEST_I16 = 32767;
/** Well inside what a 32-bit float holds. */
const SINGLE_RANGE = 1e30;

/** The least power of two of which `largest` is at most 32,767, within 2^±1000. */
export function stepOf16Bits(largest: number): number {
  let step = 1;
  while (largest > LARGEST_I16 * step && step < 1e301) step *= 2;
  while (largest <= (LARGEST_I16 * step) / 2 && step > 1e-301) step /= 2;
  return step;
}

/** The values as 32-bit floats would hold them, or unchanged where some are too large or small for that. */
export function roundTo32Bits(values: Float64Array): Float64Array {
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at]);
    if (size > SINGLE_RANGE || (size < 1 / SINGLE_RANGE && size > 0)) return values;
  }
  return new Float64Array(new Float32Array(values));
}
