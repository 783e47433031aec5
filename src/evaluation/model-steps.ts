import { keepsColumns } from "../compose/pipeline/column-flow.js";
import { PipelineModel } from "../compose/pipeline/model.js";
import { TuneModel } from "../compose/tune/model.js";
import { BandModel, bandsOf } from "../methods/regression/band-model.js";
import { type Selection, SelectorModel } from "../models/selector-model.js";

/** The models that a row passes through, in order, with pipelines and tuned models opened. */
export function stepsOf(model: object): object[] {
  if (model instanceof TuneModel) return stepsOf(model.model);
  return model instanceof PipelineModel ? model.steps.flatMap(stepsOf) : [model];
}

/** The first steps, such as Normalize and Log, after which every column is still there and in its place. */
export function preparationOf(model: object): object[] {
  const steps = stepsOf(model);
  const end = steps.findIndex((step) => step instanceof SelectorModel || !keepsColumns(step));
  return end < 0 ? steps : steps.slice(0, end);
}

/** What the model's last selector picked, as columns of the data. Null where it has none, or picks from new features. */
export function selectionOf(model: object): Selection | null {
  const steps = stepsOf(model);
  const end = steps.findIndex((step) => !(step instanceof SelectorModel || keepsColumns(step)));
  const selectors: Selection[] = steps
    .slice(0, end < 0 ? undefined : end)
    .filter((step) => step instanceof SelectorModel);
  if (selectors.length === 0) return null;
  const through = (earlier: readonly number[], later: readonly number[]): number[] => later.map((at) => earlier[at]);
  return {
    selected: selectors.map(({ selected }) => selected).reduce(through),
    scores: selectors[selectors.length - 1].scores,
  };
}

/** Such as "1680 to 1730", for each run of the data's columns that the model keeps. None unless it selects by bands. */
export function bandNamesOf(model: object, nameOf: (column: number) => string): string[] {
  const panel =
    stepsOf(model).findLast((step) => step instanceof SelectorModel) instanceof BandModel ? selectionOf(model) : null;
  return bandsOf(panel?.selected ?? [], nameOf).map(({ name }) => name as string);
}
