import { AssociativeClassifier, loadAssociative } from "./classifiers/associative.js";
import { loadNaiveBayes, NaiveBayes } from "./classifiers/naive-bayes.js";
import { loadNearestMean, NearestMean } from "./classifiers/nearest-mean.js";
import type { PrototypeModel } from "./classifiers/prototype-model.js";
import { SVM } from "./classifiers/svm.js";
import { loadSVM } from "./classifiers/svm-model.js";
import { EvofeatError, show } from "./core/errors.js";
import type { BaseEstimator } from "./core/estimator.js";
import type { Estimator, Label, Transformer } from "./core/interfaces.js";
import { type Loader, openSaved, parseSaved, type Saved } from "./core/load.js";
import type { BaseModel } from "./core/model.js";
import { BEFE } from "./extraction/befe.js";
import { loadBEFE } from "./extraction/befe-model.js";
import { DEFE } from "./extraction/defe.js";
import { DirectLDA } from "./extraction/direct-lda.js";
import { evolvedLoader } from "./extraction/evolved-model.js";
import { loadPCA, PCA } from "./extraction/pca.js";
import { discriminantLoader } from "./extraction/projection-model.js";
import { EvolutionaryPursuit } from "./extraction/pursuit.js";
import { ShrinkageLDA } from "./extraction/shrinkage-lda.js";
import { Impute, loadImpute } from "./preprocess/impute.js";
import { Pipeline } from "./preprocess/pipeline.js";
import { loadPipeline } from "./preprocess/pipeline-model.js";
import { loadStandardize, Standardize } from "./preprocess/standardize.js";
import { loadMRMR, MRMR } from "./slicing/mrmr.js";
import { loadSliceAggregate, SliceAggregate } from "./slicing/slice-aggregate.js";

interface Method {
  /** Takes an estimator's `options`, with any estimators among them already built. */
  create(options: never): BaseEstimator<object> & Estimator;
  readonly load: Loader;
}

/** Every method, by the name that saved models, workers and the command use. */
export const methods: Readonly<Record<string, Method>> = {
  defe: { create: (options) => new DEFE(options), load: evolvedLoader("defe") },
  befe: { create: (options) => new BEFE(options), load: loadBEFE },
  "evolutionary-pursuit": {
    create: (options) => new EvolutionaryPursuit(options),
    load: evolvedLoader("evolutionary-pursuit"),
  },
  "direct-lda": { create: (options) => new DirectLDA(options), load: discriminantLoader("direct-lda") },
  pca: { create: (options) => new PCA(options), load: loadPCA },
  "shrinkage-lda": { create: (options) => new ShrinkageLDA(options), load: discriminantLoader("shrinkage-lda") },
  "slice-aggregate": { create: (options) => new SliceAggregate(options), load: loadSliceAggregate },
  mrmr: { create: (options) => new MRMR(options), load: loadMRMR },
  "naive-bayes": { create: (options) => new NaiveBayes(options), load: loadNaiveBayes },
  associative: { create: (options) => new AssociativeClassifier(options), load: loadAssociative },
  "nearest-mean": { create: (options) => new NearestMean(options), load: loadNearestMean },
  standardize: { create: (options) => new Standardize(options), load: loadStandardize },
  impute: { create: (options) => new Impute(options), load: loadImpute },
  pipeline: { create: (options) => new Pipeline(options), load: loadPipeline },
  svm: { create: (options) => new SVM(options), load: loadSVM },
};

export function createEstimator(method: string, options: object = {}): BaseEstimator<object> & Estimator {
  if (!Object.hasOwn(methods, method)) {
    const known = Object.keys(methods).join(", ");
    throw new EvofeatError("INVALID_OPTION", `There is no method ${show(method)}. Use one of ${known}.`);
  }
  return methods[method].create(options as never);
}

/** What `loadModel` gives unless told the type: a model has those of these methods that its estimator gave it. */
export type LoadedModel = PrototypeModel<Label, object> & Transformer;

/** Rebuilds a model from the text that `JSON.stringify(model)` gave, or from that text parsed. */
export function loadModel<Model extends BaseModel = LoadedModel>(saved: string | object): Model {
  return load(parseSaved(saved)) as Model;
}

function load(saved: Saved): BaseModel {
  const { method, facts, state } = openSaved(saved);
  if (!Object.hasOwn(methods, method)) {
    throw new EvofeatError(
      "INVALID_MODEL",
      `The saved model has the method ${show(method)}, which this release does not know. Upgrade evofeat.`,
    );
  }
  return methods[method].load(state, facts, load);
}
