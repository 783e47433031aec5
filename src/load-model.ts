import { loadPipeline } from "./compose/pipeline/model.js";
import { loadTune } from "./compose/tune/model.js";
import { EvofeatError, show } from "./data/errors.js";
import type { Facts } from "./data/facts.js";
import type { Label, Transformer } from "./data/interfaces.js";
import { loadEnsemble } from "./methods/auto/classifier/model.js";
import { loadAutoRegressor } from "./methods/auto/regressor/model.js";
import { loadNearestMean } from "./methods/baselines/nearest-mean-model.js";
import { loadAssociative } from "./methods/bayes/associative-model.js";
import { loadNaiveBayes } from "./methods/bayes/naive-bayes-model.js";
import { loadBEFE } from "./methods/defe/befe-model.js";
import { discriminantLoader, evolvedLoader } from "./methods/discriminant/model.js";
import { loadOnlineLDA } from "./methods/online/model.js";
import { loadBandSelection } from "./methods/regression/band-model.js";
import { loadPLS, loadRidge } from "./methods/regression/model.js";
import { loadSliceAggregate } from "./methods/slicing/model.js";
import { loadSVM } from "./methods/svm/model.js";
import type { BaseModel, Loader } from "./models/base-model.js";
import type { Importance } from "./models/importance.js";
import { loadProfile } from "./models/profile/profile.js";
import type { PrototypeModel } from "./models/prototype-model.js";
import { loadDropConstant, loadForwardSelection, loadMRMR } from "./models/selector-model.js";
import { openSaved, parseSaved, type Saved } from "./saved/load.js";
import { migrate } from "./saved/migrations/migrate.js";
import { checksum } from "./saved/save.js";
import { loadConvolutions } from "./steps/convolutions/model.js";
import { loadGradients } from "./steps/gradients/model.js";
import { loadImpute } from "./steps/impute/model.js";
import { loadLog } from "./steps/log/model.js";
import { loadNormalize } from "./steps/normalize/model.js";
import { loadPCA } from "./steps/pca/model.js";
import { loadPictureFeatures } from "./steps/picture/model.js";
import { loadSavitzkyGolay } from "./steps/savitzky-golay/model.js";
import { loadSeriesFeatures } from "./steps/series/model.js";
import { loadSquash } from "./steps/squash/model.js";
import { loadStandardize } from "./steps/standardize/model.js";

/** Each method's loader, by the name in its saved models. */
export const loaders: Readonly<Record<string, Loader>> = {
  "auto-classifier": loadEnsemble,
  "auto-regressor": loadAutoRegressor,
  ridge: loadRidge,
  pls: loadPLS,
  "band-selection": loadBandSelection,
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
  "series-features": loadSeriesFeatures,
  "picture-features": loadPictureFeatures,
  pipeline: loadPipeline,
  tune: loadTune,
  svm: loadSVM,
  "online-lda": loadOnlineLDA,
};

/** What `loadModel` gives unless told the type. A model has only its own method's members: test with `"transform" in model`. */
export type LoadedModel = PrototypeModel<Label, object> &
  Transformer & {
    /** Of a linear model: every column by its effect, largest first. */
    importance(): Importance[];
  };

/** Makes an estimator from its method's name and its options. */
export type Revive = (method: string, options: object) => object;

/** Rebuilds a model from the text that `JSON.stringify(model)` gave, or from that text parsed. */
export function loadModel<Model extends BaseModel = LoadedModel>(saved: string | object): Model {
  return rebuildModel(saved) as Model;
}

/** The model as it was fitted. With `revive`, the estimators among its options are rebuilt too. */
export function rebuildModel(saved: string | object, revive?: Revive): BaseModel {
  return load(parseSaved(saved), revive);
}

function load(saved: Saved, revive: Revive | undefined): BaseModel {
  const { method, facts, state } = migrate(openSaved(saved));
  if (!Object.hasOwn(loaders, method)) {
    throw new EvofeatError(
      "INVALID_MODEL",
      `The saved model has the method ${show(method)}, which this release does not know. Upgrade evofeat.`,
    );
  }
  const options = revive === undefined ? facts.options : revived(facts.options, revive);
  const model = loaders[method](state, { ...facts, options } as Facts<never>, (inner) => load(inner, revive));
  model.profile = saved.field("profile").ifPresent((profile) => loadProfile(profile, facts.featureCount));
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
