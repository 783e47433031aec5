import { PipelineModel } from "../../compose/pipeline/model.js";
import type { FitContext, Task } from "../../data/context.js";
import { EvofeatError } from "../../data/errors.js";
import { fitNested } from "../../data/fit.js";
import type { Encoded } from "../../data/labels.js";
import type { View } from "../../data/view.js";
import { MOST_SIDE } from "../../linalg/principal-axes.js";
import type { BaseModel } from "../../models/base-model.js";
import type { DEFEModel } from "../defe/defe.js";
import { DEFE } from "../defe/defe.js";
import type { DEFEOptions } from "../defe/options.js";
import { resolvedOptions } from "../defe/outcome.js";
import { withPreset } from "../defe/plan.js";
import { unsearched } from "../defe/search/search.js";
import { evolvedModel } from "../discriminant/model.js";
import type { Candidate } from "./candidates.js";
import type { MemberParts } from "./dual-members.js";
import { dualMembers } from "./dual-members.js";
import type { MemberModel } from "./model.js";
import { RECIPES } from "./recipes.js";
import type { Represented } from "./represent.js";
import type { Trial } from "./trial.js";

/** Up to here an RBF member is quicker to fit on all its rows than through landmarks. */
const MOST_RADIAL_ROWS = 1500;
/** With more rows than this for each column, a linear member is quicker to fit in the columns. */
const MOST_ROWS_PER_COLUMN = 2.5;

/** The fit of one recipe's members, on all training rows after its steps. */
export interface MembersJob extends Encoded {
  readonly view: View;
  readonly groupOf: Int32Array | null;
  readonly candidates: readonly Candidate[];
  readonly trial: Trial;
  readonly seed: number;
}

/** Null where every class has the same mean in this representation. Parts cross between threads sooner than a model. */
export type Fitted = MemberParts | DEFEModel | null;

/** Gives a result for each candidate. */
export const membersTask: Task<MembersJob, Fitted[]> = {
  name: "members",
  async run(job, context) {
    const dual = job.candidates.filter((candidate) => suitsDual(candidate, job));
    const parts = dual.length > 0 ? await context.run(dualMembers(job, dual, job.trial)) : [];
    const fitted = [];
    for (const candidate of job.candidates) {
      fitted.push(dual.includes(candidate) ? parts[dual.indexOf(candidate)] : await fitDEFE(candidate, job, context));
    }
    return fitted;
  },
};

function suitsDual({ kernel }: Candidate, { view, counts, groupOf, trial }: MembersJob): boolean {
  if (trial.rows.length === view.rows) return true;
  const mostRows = kernel === "rbf" ? MOST_RADIAL_ROWS : Math.min(MOST_ROWS_PER_COLUMN * view.columns, MOST_SIDE);
  return view.rows <= mostRows && groupOf === null && trial.counts.length === counts.length;
}

function optionsOf({ recipe, kernel }: Candidate, seed: number): DEFEOptions {
  return { scaling: RECIPES[recipe].scaling, kernel, seed, evolve: false };
}

/** DEFE chooses its own shrinkage and temperature. */
async function fitDEFE(candidate: Candidate, job: MembersJob, context: FitContext): Promise<DEFEModel | null> {
  const labels = Array.from(job.classOf, (own) => job.classes[own]);
  try {
    return await fitNested(new DEFE(optionsOf(candidate, job.seed)), job.view, labels, context, {
      groups: job.groupOf ?? undefined,
    });
  } catch (error) {
    if (error instanceof EvofeatError && error.code === "INVALID_DATA") return null;
    throw error;
  }
}

/** The member's DEFE model. One that is made of parts has no profile for `warningsFor`. */
export function modelOf(fitted: MemberParts | DEFEModel, candidate: Candidate, job: MembersJob): DEFEModel {
  if (!("weighted" in fitted)) return fitted;
  const { weighted, shrinkage, ...parts } = fitted;
  const { means, rule } = parts;
  const options = resolvedOptions(
    withPreset(optionsOf(candidate, job.seed)),
    { weighted, problem: { whiteningName: "within", distance: rule.distance } },
    { space: "range-between", shrinkage, means },
  );
  const facts = { options, featureCount: job.view.columns, featureNames: null, metadata: null, warnings: [] };
  const provenance = unsearched(means.columns, means.columns);
  return evolvedModel("defe", facts, { ...parts, classes: job.classes, counts: job.counts, provenance });
}

/** The model that takes the caller's rows: the DEFE itself, or a pipeline that ends in it. */
export function withSteps({ estimators, models }: Represented, last: DEFEModel): MemberModel {
  if (models.length === 0) return last;
  const options = { steps: [...estimators, new DEFE(last.options as DEFEOptions)] };
  return new PipelineModel(
    { options, featureCount: models[0].featureCount, featureNames: null, metadata: null, warnings: last.warnings },
    { steps: [...models, last], deviations: models.map(() => null) },
  ) as BaseModel as MemberModel;
}
