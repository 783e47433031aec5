import type { FitContext, Task } from "../core/context.js";
import { stack } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import { fitNested } from "../core/fit.js";
import type { Encoded } from "../core/labels.js";
import type { BaseModel } from "../core/model.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import type { Calibrated } from "../discriminant/head.js";
import { heldOutDistances } from "../discriminant/out-of-fold.js";
import type { DEFEModel } from "../extraction/defe.js";
import { DEFE } from "../extraction/defe.js";
import type { Chosen } from "../extraction/fit-chosen.js";
import { fitChosen } from "../extraction/fit-chosen.js";
import type { DEFEOptions } from "../extraction/options.js";
import type { MemberModel } from "../models/ensemble-model.js";
import { PipelineModel } from "../models/pipeline-model.js";
import { rejectionQuantiles } from "../models/rejection.js";
import type { Candidate } from "./candidates.js";
import type { Represented } from "./represent.js";

/** The fit of one member's DEFE, on all training rows after its steps. */
export interface MemberJob extends Encoded {
  readonly view: View;
  readonly groupOf: Int32Array | null;
  readonly chosen: Chosen;
  /** Null where the trial saw only a sample. DEFE then chooses its own shrinkage and temperature, from all the rows. */
  readonly calibrated: Calibrated | null;
}

/** Gives null where every class has the same mean in this representation. */
export const memberTask: Task<MemberJob, DEFEModel | null> = {
  name: "member",
  async run(job, context) {
    try {
      return await fitMember(job, context);
    } catch (error) {
      if (error instanceof EvofeatError && error.code === "INVALID_DATA") return null;
      throw error;
    }
  },
};

function fitMember({ chosen, calibrated, ...rows }: MemberJob, context: FitContext): Promise<DEFEModel> {
  if (calibrated === null) {
    const { scaling, kernel, seed } = chosen;
    const labels = Array.from(rows.classOf, (own) => rows.classes[own]);
    return fitNested(new DEFE({ scaling, kernel, seed, evolve: false }), rows.view, labels, context, {
      groups: rows.groupOf ?? undefined,
    });
  }
  const training = {
    ...rows,
    context,
    featureNames: null,
    imageSize: null,
    metadata: null,
    warnings: [],
    nested: true,
    labelsOnly: false,
  };
  return context.run(fitChosen(training, chosen, calibrated));
}

/** What the trial found out about a candidate, in the form that its model keeps. */
export function* calibrationOf({ calibration, folds, chosen }: Candidate): Steps<Calibrated> {
  const distances = [];
  for (const { products, among } of folds) distances.push(yield* heldOutDistances(products, among, chosen.distance));
  const { inverseTemperature, offsets } = calibration;
  return { inverseTemperature, offsets, rejection: rejectionQuantiles(stack(distances)) };
}

/** The model that takes the caller's rows: the DEFE itself, or a pipeline that ends in it. */
export function withSteps({ estimators, models }: Represented, last: DEFEModel): MemberModel {
  if (models.length === 0) return last;
  const options = { steps: [...estimators, new DEFE(last.options as DEFEOptions)] };
  const facts = {
    options,
    featureCount: models[0].featureCount,
    featureNames: null,
    metadata: null,
    warnings: last.warnings,
  };
  return new PipelineModel(facts, {
    steps: [...models, last],
    deviations: models.map(() => null),
  }) as BaseModel as MemberModel;
}
