// What `withClasses` warns of. It keeps a model's features and only sets prototypes, which is not always enough.
import { counted, show } from "../data/errors.js";
import type { Facts } from "../data/facts.js";
import type { Label } from "../data/interfaces.js";
import type { Encoded } from "../data/labels.js";

/** C classes can need C − 1 features. With fewer than this fraction of those, added classes are often confused. */
const LEAST_FEATURE_FRACTION = 2 / 3;
/** This many features leave room for any number of classes. */
const AMPLE_FEATURES = 25;
const TOO_FEW = "withClasses keeps the model's";

interface Before {
  /** The rows behind each prototype, where the model knows them. */
  readonly counts: Int32Array | undefined;
  /** The features that one class can differ from another in. */
  readonly dimension: number;
}

/** The model's warnings once it also has the `added` classes. */
export function warningsAfterAdding(
  { classes, featureCount, warnings }: Facts & { readonly classes: readonly Label[] },
  { counts, dimension }: Before,
  added: Encoded,
): string[] {
  const indexOf = new Map(classes.map((label, index) => [label, index]));
  const classCount = classes.length + added.classes.filter((label) => !indexOf.has(label)).length;
  const wanted = Math.min(LEAST_FEATURE_FRACTION * Math.min(classCount - 1, featureCount), AMPLE_FEATURES);
  let result = [...warnings];
  if (classCount > classes.length && dimension < wanted) {
    result = result.filter((warning) => !warning.startsWith(TOO_FEW));
    result.push(
      `${TOO_FEW} ${counted(dimension, "feature")}, which is too few to tell ${classCount} classes apart. ` +
        "Fit again on all the classes, or use OnlineLDA, which loses nothing when classes are added.",
    );
  }
  // A model that does not know its counts is taken to have had two rows a class.
  const countOf = (label: Label): number => (indexOf.has(label) ? (counts?.[indexOf.get(label) as number] ?? 2) : 0);
  const at = added.classes.findIndex((label, index) => added.counts[index] < countOf(label));
  if (at >= 0) {
    result.push(
      `withClasses replaced the prototype of ${show(added.classes[at])} by the mean of only ` +
        `${counted(added.counts[at], "row")}, and its earlier rows no longer count. Pass all of a class's rows, ` +
        "or use OnlineLDA, whose withExamples adds to a class.",
    );
  }
  return [...new Set(result)];
}
