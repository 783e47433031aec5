import * as evofeat from "../src/index.js";

/** Takes each row for a picture five lines high where its width allows, so that the suites need not say a size. */
const ofAnyRows = (Step) =>
  class extends Step {
    fit(X, y, run) {
      const columns = X.columns ?? X.dims?.[1] ?? X[0]?.length;
      const height = [5, 3, 2, 1].find((lines) => columns % lines === 0);
      return super.fit(X, y, { imageSize: columns > 0 ? { width: columns / height, height } : undefined, ...run });
    }
  };
const [GradientsOfAnyRows, PictureFeaturesOfAnyRows] = [evofeat.Gradients, evofeat.PictureFeatures].map(ofAnyRows);

/**
 * One line an estimator. The conformance, awkward-data and saved-model suites run over this table, and find out from
 * the model whether it predicts or transforms. A regressor takes the classes' numbers for its target. `make` takes no options where the defaults will do.
 */
export const estimators = [
  { name: "AutoClassifier", make: () => new evofeat.AutoClassifier() },
  { name: "DEFE", make: (options) => new evofeat.DEFE(options), evolves: true },
  {
    name: "DEFE, paper",
    make: (options) => new evofeat.DEFE({ preset: "paper", generations: 20, ...options }),
    evolves: true,
  },
  { name: "BEFE", make: (options) => new evofeat.BEFE(options), evolves: true },
  {
    name: "BEFE, paper",
    make: (options) => new evofeat.BEFE({ preset: "paper", generations: 5, ...options }),
    evolves: true,
  },
  {
    name: "EvolutionaryPursuit",
    make: (options) => new evofeat.EvolutionaryPursuit({ generations: 20, ...options }),
    evolves: true,
  },
  { name: "DirectLDA", make: () => new evofeat.DirectLDA() },
  { name: "PCA", make: () => new evofeat.PCA() },
  { name: "ShrinkageLDA", make: () => new evofeat.ShrinkageLDA() },
  {
    name: "SliceAggregate",
    make: (options) => new evofeat.SliceAggregate({ generations: 20, ...options }),
    evolves: true,
  },
  {
    name: "SliceAggregate, POS",
    make: (options) => new evofeat.SliceAggregate({ preset: "paper", slicing: "pareto", generations: 10, ...options }),
    evolves: true,
  },
  {
    name: "SliceAggregate, PEA",
    make: (options) => new evofeat.SliceAggregate({ aggregation: "pareto", generations: 10, ...options }),
    evolves: true,
    // Its predictProba ranks the rows of one call, class by class. So a row's scores need not sum to 1, depend on the
    // other rows, and need not peak at the class that predict gives.
    ranksRows: true,
  },
  { name: "MRMR", make: () => new evofeat.MRMR() },
  { name: "ForwardSelection", make: () => new evofeat.ForwardSelection() },
  { name: "NaiveBayes", make: () => new evofeat.NaiveBayes() },
  { name: "NaiveBayes, Gaussian", make: () => new evofeat.NaiveBayes({ likelihood: "gaussian" }) },
  { name: "AssociativeClassifier", make: () => new evofeat.AssociativeClassifier() },
  { name: "NearestMean", make: () => new evofeat.NearestMean() },
  { name: "DropConstant", make: () => new evofeat.DropConstant() },
  { name: "Standardize", make: () => new evofeat.Standardize() },
  { name: "Impute", make: () => new evofeat.Impute() },
  { name: "Normalize", make: () => new evofeat.Normalize() },
  { name: "Normalize, rank", make: () => new evofeat.Normalize({ by: "rank" }) },
  { name: "Log", make: () => new evofeat.Log({ offset: 10 }) },
  { name: "Squash", make: () => new evofeat.Squash() },
  { name: "SavitzkyGolay", make: () => new evofeat.SavitzkyGolay() },
  { name: "Convolutions", make: () => new evofeat.Convolutions({ count: 200 }) },
  { name: "Gradients", make: () => new GradientsOfAnyRows() },
  { name: "SeriesFeatures", make: () => new evofeat.SeriesFeatures() },
  { name: "PictureFeatures", make: () => new PictureFeaturesOfAnyRows() },
  {
    name: "Pipeline, selecting",
    make: () => new evofeat.Pipeline([new evofeat.MRMR(), new evofeat.ShrinkageLDA()]),
  },
  { name: "Pipeline", make: () => new evofeat.Pipeline([new evofeat.Standardize(), new evofeat.NearestMean()]) },
  {
    name: "Tune",
    make: () => new evofeat.Tune({ mean: new evofeat.NearestMean(), lda: new evofeat.ShrinkageLDA() }, { folds: 2 }),
  },
  { name: "AutoRegressor", make: () => new evofeat.AutoRegressor() },
  { name: "Ridge", make: () => new evofeat.Ridge() },
  { name: "Ridge, RBF", make: () => new evofeat.Ridge({ kernel: "rbf" }) },
  { name: "PLS", make: () => new evofeat.PLS() },
  { name: "BandSelection", make: (options) => new evofeat.BandSelection(options), evolves: true },
  {
    name: "Pipeline, regressing",
    make: () => new evofeat.Pipeline([new evofeat.PLS(), new evofeat.Ridge()]),
  },
  { name: "SVM", make: () => new evofeat.SVM() },
  { name: "OnlineLDA", make: () => new evofeat.OnlineLDA() },
];
