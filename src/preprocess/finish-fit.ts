import type { Unlabelled } from "../core/fit.js";
import type { BaseModel } from "../core/model.js";
import { columnRanges } from "../kernels/columns.js";

/** Ends a classifier's fit. Unless the fit is nested, the model gets the profile that `warningsFor` reads. */
export async function finishFit<Model extends BaseModel>(input: Unlabelled, model: Model): Promise<Model> {
  if (input.nested) return model;
  const required = Int32Array.from(model.requiredColumns);
  const { low, high } = await input.context.run(columnRanges(input.view.selectColumns(required)));
  const varies = (_: number, at: number): boolean => high[at] > low[at];
  const columns = required.filter(varies);
  if (columns.length > 0) model.profile = { columns, low: low.filter(varies), high: high.filter(varies) };
  return model;
}
