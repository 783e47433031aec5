import type { FitInput } from "../data/fit.js";
import { isAsPublished } from "../data/options.js";
import type { BaseModel } from "./base-model.js";
import { learnProfile } from "./profile/learn.js";
import { withSpan } from "./profile/span.js";

/** Ends the fit of a classifier or a regressor. Unless the fit is nested, the model gets the profile that new rows are held against. */
export async function finishFit<Model extends BaseModel>(input: FitInput, model: Model): Promise<Model> {
  if (input.nested) return model;
  const isGuarded = !isAsPublished(model.options);
  const profile = await input.context.run(learnProfile(input, model.requiredIndex, isGuarded));
  // A model that only gives labels to be scored rejects no row, and warns of none.
  model.profile = input.labelsOnly ? profile : await input.context.run(withSpan(profile, input));
  return model;
}
