// Tensors as Transformers.js, ONNX Runtime and TensorFlow.js give them.
import { isList } from "./dense.js";
import { EvofeatError } from "./errors.js";
import type { Tensor } from "./interfaces.js";

export function isTensor(value: unknown): value is Tensor {
  return Array.isArray(Object(value).dims) && isList(Object(value).data);
}

export function tensorValues(tensor: Tensor): ArrayLike<unknown> {
  // ONNX Runtime keeps half-precision numbers as their bits, which would pass for whole numbers.
  if (Object(tensor).type === "float16" && tensor.data instanceof Uint16Array) {
    throw new EvofeatError("INVALID_DATA", "The tensor holds the bits of float16 numbers. Convert it to float32.");
  }
  return tensor.data;
}

export function splitRows(values: ArrayLike<unknown>, rows: number, columns: number, field: string): unknown[] {
  if (values.length !== rows * columns) {
    throw new EvofeatError(
      "INVALID_DATA",
      `X.${field} has ${values.length} numbers, but ${rows} rows of ${columns} need ${rows * columns}.`,
    );
  }
  return Array.from({ length: columns === 0 ? Math.min(rows, 1) : rows }, (_, row) =>
    Array.isArray(values)
      ? values.slice(row * columns, (row + 1) * columns)
      : (values as Float64Array).subarray(row * columns, (row + 1) * columns),
  );
}

/** Any library's tensor as `{ data, dims }`. Undefined for anything else. */
export function asTensor(value: unknown): Tensor | undefined {
  if (isTensor(value)) return value;
  const foreign = Object(value);
  if (!Array.isArray(foreign.shape) || typeof foreign.dataSync !== "function") return undefined;
  return { dims: foreign.shape, data: foreign.dataSync() };
}

/** One of a list of tensors, each of one example: its values, or for a series its channels. Anything else stays as it is. */
export function lineOfTensor(row: unknown): unknown {
  const tensor = asTensor(row);
  if (tensor === undefined) return row;
  const dims = tensor.dims.slice(
    Math.max(
      0,
      tensor.dims.findIndex((size, at) => size !== 1 || at === tensor.dims.length - 1),
    ),
  );
  if (dims.length === 1) return tensorValues(tensor);
  return dims.length === 2 ? splitRows(tensorValues(tensor), dims[0], dims[1], "data") : row;
}
