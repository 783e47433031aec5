import { SCALINGS } from "../columns/weighting.js";
import { EvofeatError, show } from "../data/errors.js";
import type { Classifier, Data, Labels } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { toView } from "../data/to-view.js";
import type { BEFEModel } from "../methods/defe/befe.js";
import type { DEFEModel } from "../methods/defe/defe.js";
import type { SliceAggregateModel } from "../methods/slicing/fit.js";
import type { BaseModel } from "../models/base-model.js";
import { summarise, type Verification } from "./check.js";
import { verifyBEFE, verifyDiscriminant } from "./extraction-model.js";
import { verifySlicingModel } from "./slicing-model.js";

/**
 * Works a model's fitness and answers out again from its training data, with the plain references alone. It takes DEFE,
 * BEFE, Slice-Aggregate or a member of AutoClassifier, and seconds for hundreds of rows.
 */
export async function verifyModel(model: BaseModel & Classifier, X: Data, y: Labels): Promise<Verification> {
  const isMember = model?.method === "shrinkage-lda" && SCALINGS.includes(Object(model.options).scaling);
  if (!isMember && !["defe", "befe", "slice-aggregate"].includes(model?.method)) {
    const message = `verifyModel was given the method ${show(model?.method)}. Pass a model of DEFE, BEFE or SliceAggregate, or a member of AutoClassifier.`;
    throw new EvofeatError("UNSUPPORTED", message);
  }
  const view = toView(X, { columns: model.featureCount });
  const { classes, classOf } = encodeLabels(y, view.rows);
  if (JSON.stringify(classes) !== JSON.stringify(model.classes)) {
    throw new EvofeatError(
      "INVALID_LABELS",
      "The classes of y are not the model's. Pass the rows and labels that it was fitted on.",
    );
  }
  if (model.method === "defe" || isMember)
    return summarise(verifyDiscriminant(model as DEFEModel, view.toMatrix(), classOf));
  if (model.method === "befe") return summarise(verifyBEFE(model as BEFEModel, view.toMatrix(), classOf));
  return summarise(await verifySlicingModel(model as SliceAggregateModel, X, y));
}
