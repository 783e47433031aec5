import { EvofeatError, show } from "../core/errors.js";
import type { Label, Transformer } from "../core/interfaces.js";
import type { Loader, Saved } from "../core/load.js";
import { openSaved, parseSaved } from "../core/load.js";
import type { BaseModel } from "../core/model.js";
import { loadBEFE } from "./bagged-model.js";
import { loadNaiveBayes } from "./bayes-model.js";
import { loadConvolutions } from "./convolutions-model.js";
import { discriminantLoader, evolvedLoader } from "./discriminant-model.js";
import { loadGradients } from "./gradients-model.js";
import { loadImpute } from "./impute-model.js";
import { loadLog } from "./log-model.js";
import { loadNearestMean } from "./nearest-mean-model.js";
import { loadNormalize } from "./normalize-model.js";
import { loadPCA } from "./pca-model.js";
import { loadPipeline } from "./pipeline-model.js";
import { loadProfile } from "./profile.js";
import type { PrototypeModel } from "./prototype-model.js";
import { loadAssociative } from "./rule-model.js";
import { loadSavitzkyGolay } from "./savitzky-golay-model.js";
import { loadForwardSelection, loadMRMR } from "./selector-model.js";
import { loadSliceAggregate } from "./sliced-model.js";
import { loadSquash } from "./squash-model.js";
import { loadStandardize } from "./standardize-model.js";
import { loadSVM } from "./svm-model.js";
import { loadTune } from "./tune-model.js";

/** Each method's loader, by the name in its saved models. */
export const loaders: Readonly<Record<string, Loader>> = {
  defe: evolvedLoader("defe"),
  befe: loadBEFE,
  "evolutionary-pursuit": evolvedLoader("evolutionary-pursuit"),
  "direct-lda": discriminantLoader("direct-lda"),
  pca: loadPCA,
  "shrinkage-lda": discriminantLoader("shrinkage-lda"),
  "slice-aggregate": loadSliceAggregate,
  mrmr: loadMRMR,
  "forward-selection": loadForwardSelection,
  "naive-bayes": loadNaiveBayes,
  associative: loadAssociative,
  "nearest-mean": loadNearestMean,
  standardize: loadStandardize,
  impute: loadImpute,
  normalize: loadNormalize,
  log: loadLog,
  squash: loadSquash,
  "savitzky-golay": loadSavitzkyGolay,
  convolutions: loadConvolutions,
  gradients: loadGradients,
  pipeline: loadPipeline,
  tune: loadTune,
  svm: loadSVM,
};

/** What `loadModel` gives unless told the type: a model has those of these methods that its estimator gave it. */
export type LoadedModel = PrototypeModel<Label, object> & Transformer;

/** Rebuilds a model from the text that `JSON.stringify(model)` gave, or from that text parsed. */
export function loadModel<Model extends BaseModel = LoadedModel>(saved: string | object): Model {
  return load(parseSaved(saved)) as Model;
}

function load(saved: Saved): BaseModel {
  const { method, facts, state } = openSaved(saved);
  if (!Object.hasOwn(loaders, method)) {
    throw new EvofeatError(
      "INVALID_MODEL",
      `The saved model has the method ${show(method)}, which this release does not know. Upgrade evofeat.`,
    );
  }
  const model = loaders[method](state, facts, load);
  model.profile = saved.field("profile").added((profile) => loadProfile(profile, facts.featureCount));
  return model;
}
