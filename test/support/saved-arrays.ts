const TYPES = { f64: Float64Array, f32: Float32Array, i32: Int32Array, i16: Int16Array, u8: Uint8Array };

/** The numbers of every array in a saved model, however few bits they are saved in. */
export function arraysIn(value) {
  if (typeof value !== "object" || value === null) return [];
  if (typeof value.base64 !== "string") return Object.values(value).flatMap(arraysIn);
  const stored = new TYPES[value.type](Uint8Array.from(Buffer.from(value.base64, "base64")).buffer);
  return [Array.from(stored, (number) => number * (value.step ?? 1))];
}
