import { readFileSync, statSync } from "node:fs";
import type { Dataset } from "../io/dataset.js";
import { readOptionsFor, widened } from "../io/model-input.js";
import { badFile, badOption, within } from "../io/refusals.js";
import type { LoadedModel } from "../load-model.js";
import { onFile } from "../node/file-error.js";
import { loadModel } from "../registry.js";
import type { InputFlags } from "./input.js";
import { readInput } from "./input.js";

export function readModel(path: string): LoadedModel {
  const text = onFile("read", path, () => readFileSync(path, "utf8"));
  return within(path, () => loadModel(text));
}

/** Reads rows as the model's training rows were read. Unless `needsClasses`, the files of a folder may lie anywhere in it. */
export async function readRowsFor(
  model: LoadedModel,
  path: string,
  flags: InputFlags,
  needsClasses: boolean = false,
): Promise<Dataset> {
  const wanted = readOptionsFor(model, model.requiredColumns);
  const { size = flags.size } = wanted;
  if (flags.size && (flags.size.width !== size?.width || flags.size.height !== size.height)) {
    throw badOption(`The model scales images to ${size?.width}x${size?.height} by itself. Leave out --size.`, "size");
  }
  if (flags.impute && !wanted.allowMissing) {
    throw badFile(
      "The model cannot fill missing cells, as it kept no values to fill them with. Fit it again with --impute.",
    );
  }
  const isUnsorted =
    !needsClasses && flags.classes === undefined && onFile("read", path, () => statSync(path).isDirectory());
  const label = flags.label ?? (isUnsorted && !flags.target && !flags.labels ? false : undefined);
  return widened(await readInput(path, flags, { ...wanted, size, label }), model);
}
