import { EvofeatError, show } from "../data/errors.js";
import type { Label, Labels } from "../data/interfaces.js";
import { type Encoded, encodeLabels } from "../data/labels.js";

/** Checks and encodes the labels of rows that are to join a model with these classes. */
export function encodeAdded<L extends Label>(classes: readonly L[], y: Labels<L>, rows: number): Encoded<L> {
  const added = encodeLabels(y, rows);
  if (typeof added.classes[0] === typeof classes[0]) return added;
  throw new EvofeatError(
    "INVALID_LABELS",
    `y holds labels such as ${show(added.classes[0])}, but the model's are ${typeof classes[0]}s. Convert them.`,
  );
}

/** A model's classes less those named, which must be some of them but not all. */
export function classesWithout<L extends Label>(classes: readonly L[], labels: Labels<L>): L[] {
  const left = new Set(classes);
  for (const label of encodeLabels(labels, undefined, "labels").classes) {
    if (!left.delete(label)) {
      throw new EvofeatError("INVALID_LABELS", `The model has no class ${show(label)}. Name some of model.classes.`);
    }
  }
  if (left.size === 0) {
    throw new EvofeatError("INVALID_LABELS", "That would remove every class of the model. Keep at least one.");
  }
  return [...left];
}
