import { pickValues } from "./dense.js";
import type { Label, Labels, RunOptions } from "./interfaces.js";
import { countClasses, type Encoded, pick } from "./labels.js";
import { measuredOf, numbersOf } from "./measured.js";
import { PLAIN, type Shape, shapeOptions } from "./shape.js";
import type { View } from "./view.js";

/** Rows, with all that is known of them. It is plain data, so it can go to a worker. */
export interface Table<Target = Encoded> {
  readonly view: View;
  readonly shape: Shape;
  /** What is to be predicted for each row. */
  readonly target: Target;
  /** Each row's group as an index, or null where rows are independent. */
  readonly groupOf: Int32Array | null;
}

/** Some of the rows. The classes stay as they are, even one that has no row left. */
export function selectRows<Target extends Encoded>(
  { view, shape, target, groupOf }: Table<Target>,
  rows: ArrayLike<number>,
): Table<Target> {
  const classOf = pick(target.classOf, rows);
  const values = numbersOf(target);
  const some = values
    ? measuredOf(pickValues(values, rows))
    : { classOf, counts: countClasses(classOf, target.classes.length) };
  return {
    view: view.selectRows(rows),
    shape,
    target: { ...target, ...some },
    groupOf: groupOf && pick(groupOf, rows),
  };
}

/** The same rows in other columns, such as a selection or new features. */
export function withColumns<Target>({ target, groupOf }: Table<Target>, view: View): Table<Target> {
  return { view, shape: PLAIN, target, groupOf };
}

/** Each row's label, or its number. */
export function labelsOf<L extends Label>({ target }: Table<Encoded<L>>): L[] {
  const values = numbersOf(target);
  return values ? (Array.from(values) as L[]) : Array.from(target.classOf, (own) => target.classes[own]);
}

/** The options that tell a nested `fit` the table's groups and shape. */
export function runOptionsOf({ shape, groupOf }: Table<unknown>): Pick<RunOptions, "groups" | "imageSize" | "series"> {
  return { groups: groupOf ?? undefined, ...shapeOptions(shape) };
}

/** The groups for a nested fit: the caller's own, unless copies have changed them. */
export function groupsToPass({ groupOf }: Table<unknown>, run: RunOptions | undefined): Labels | undefined {
  const given = run?.groups && Array.from(run.groups);
  return given && new Set(given).size === new Set(groupOf).size ? given : (groupOf ?? undefined);
}
