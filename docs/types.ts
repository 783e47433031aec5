// Types that users meet in results and options, but have no need to import. The reference gives them a page.

export type { PipelineModel } from "../src/compose/pipeline/model.js";
export type { TuneModel } from "../src/compose/tune/model.js";
export type { BaseEstimator } from "../src/data/estimator.js";
export type { FlatData, ProbabilityOptions, SparseData } from "../src/data/interfaces.js";
export type { ColumnStatisticsOptions } from "../src/evaluation/column-statistics.js";
export type { Dataset } from "../src/io/dataset.js";
export type { EnsembleModel } from "../src/methods/auto/classifier/model.js";
export type { Member } from "../src/methods/auto/members.js";
export type { AutoOptions } from "../src/methods/auto/options.js";
export type { MeanModel } from "../src/methods/auto/regressor/model.js";
export type { BaggedModel, Bagging } from "../src/methods/defe/befe-model.js";
export type { DiscriminantModel, EvolvedModel } from "../src/methods/discriminant/model.js";
export type { Band, BandModel } from "../src/methods/regression/band-model.js";
export type { ComponentModel, LinearModel } from "../src/methods/regression/model.js";
export type { SlicedModel } from "../src/methods/slicing/model.js";
export type { BaseModel } from "../src/models/base-model.js";
export type { ProjectionModel } from "../src/models/projection-model.js";
export type { PrototypeModel } from "../src/models/prototype-model.js";
export type { RejectOptions } from "../src/models/regressor-model.js";
export type { RepresentationModel } from "../src/models/representation-model.js";
export type { SelectorModel } from "../src/models/selector-model.js";
export type { Confusion } from "../src/scoring/label-metrics.js";
export type { PrecisionRecallCurve, RankingOptions, RocCurve } from "../src/scoring/ranking-metrics.js";
export type { SplitResult } from "../src/scoring/score-split.js";
export type { FoldOptions, PerClassOptions } from "../src/scoring/splits.js";
