import { refusingAbsentMembers } from "../core/absent-members.js";
import { EvofeatError, show } from "../core/errors.js";
import type { Label, Transformer } from "../core/interfaces.js";
import type { Loader, Saved } from "../core/load.js";
import { openSaved, parseSaved } from "../core/load.js";
import type { BaseModel, Facts } from "../core/model.js";
import { checksum } from "../core/save.js";
import { loadBEFE } from "./bagged-model.js";
import { loadNaiveBayes } from "./bayes-model.js";
import { loadConvolutions } from "./convolutions-model.js";
import { discriminantLoader, evolvedLoader } from "./discriminant-model.js";
import { loadEnsemble } from "./ensemble-model.js";
import { loadGradients } from "./gradients-model.js";
import type { Importance } from "./importance.js";
import { loadImpute } from "./impute-model.js";
import { loadLog } from "./log-model.js";
import { loadNearestMean } from "./nearest-mean-model.js";
import { loadNormalize } from "./normalize-model.js";
import { loadOnlineLDA } from "./online-model.js";
import { loadPCA } from "./pca-model.js";
import { loadPipeline } from "./pipeline-model.js";
import { loadProfile } from "./profile.js";
import type { PrototypeModel } from "./prototype-model.js";
import { loadAssociative } from "./rule-model.js";
import { loadSavitzkyGolay } from "./savitzky-golay-model.js";
import { loadDropConstant, loadForwardSelection, loadMRMR } from "./selector-model.js";
import { loadSliceAggregate } from "./sliced-model.js";
import { loadSquash } from "./squash-model.js";
import { loadStandardize } from "./standardize-model.js";
import { loadSVM } from "./svm-model.js";
import { loadTune } from "./tune-model.js";

/** Each method's loader, by the name in its saved models. */
export const loaders: Readonly<Record<string, Loader>> = {
  "auto-classifier": loadEnsemble,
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
  "drop-constant": loadDropConstant,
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
  "online-lda": loadOnlineLDA,
};

/** What `loadModel` gives unless told the type. A model has only its own method's members: test with `"transform" in model`. */
export type LoadedModel = PrototypeModel<Label, object> & Transformer & { importance(): Importance[] };

/** Makes an estimator from its method's name and its options. */
export type Revive = (method: string, options: object) => object;

/** Rebuilds a model from the text that `JSON.stringify(model)` gave, or from that text parsed. */
export function loadModel<Model extends BaseModel = LoadedModel>(saved: string | object): Model {
  return refusingAbsentMembers(rebuildModel(saved)) as Model;
}

/** The model as it was fitted. With `revive`, the estimators among its options are rebuilt too. */
export function rebuildModel(saved: string | object, revive?: Revive): BaseModel {
  return load(parseSaved(saved), revive);
}

function load(saved: Saved, revive: Revive | undefined): BaseModel {
  const { method, facts, state } = openSaved(saved);
  if (!Object.hasOwn(loaders, method)) {
    throw new EvofeatError(
      "INVALID_MODEL",
      `The saved model has the method ${show(method)}, which this release does not know. Upgrade evofeat.`,
    );
  }
  const options = revive === undefined ? facts.options : revived(facts.options, revive);
  const model = loaders[method](state, { ...facts, options } as Facts<never>, (inner) => load(inner, revive));
  model.profile = saved.field("profile").added((profile) => loadProfile(profile, facts.featureCount));
  return model;
}

/** Saved options with each { method, options } as an estimator. One that cannot be rebuilt just as it was stays as it is. */
function revived(value: unknown, revive: Revive): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((part) => revived(part, revive));
  const parts = Object.fromEntries(Object.entries(value).map(([name, part]) => [name, revived(part, revive)]));
  if (typeof parts.method !== "string") return parts;
  try {
    const estimator = revive(parts.method, parts.options as object);
    return checksum(JSON.parse(JSON.stringify(estimator))) === checksum(value) ? estimator : value;
  } catch (error) {
    if (error instanceof EvofeatError) return value;
    throw error;
  }
}
