import { Matrix } from "ml-matrix";
import { range } from "../data/dense.js";
import type { Classifier, Data, Labels } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { toView } from "../data/to-view.js";
import type { AssociativeClassifierModel } from "../methods/bayes/associative.js";
import { RuleModel } from "../methods/bayes/associative-model.js";
import type { NaiveBayesModel } from "../methods/bayes/naive-bayes.js";
import { BayesModel } from "../methods/bayes/naive-bayes-model.js";
import type { SliceAggregateModel } from "../methods/slicing/fit.js";
import { associative, naiveBayes } from "../reference/counting-classifiers.js";
import { discretize } from "../reference/discretize.js";
import * as plain from "../reference/information.js";
import * as reference from "../reference/slicing.js";
import { type Check, check, F64_TOLERANCE, relativeError } from "./check.js";

/** The references are slow, the associative one above all, so answers are compared on an even spread of the rows. */
const MOST_ROWS = 40;

/**
 * Works a Slice-Aggregate model's φ and answers out again from its training rows. Naive Bayes and associative members
 * are learned afresh by their references. Any other member is taken at its word, and only the aggregation is checked.
 */
export async function verifySlicingModel(model: SliceAggregateModel, X: Data, y: Labels): Promise<Check[]> {
  const view = toView(X, { columns: model.featureCount });
  const classOf = Array.from(encodeLabels(y, view.rows).classOf);
  const binning = { ...model.options, ignoresHeavyTails: Object(model.toJSON().state).ignoresHeavyTails };
  const qualityOf = (slice: readonly number[]): number => {
    const columns = discretize(view.selectColumns(slice).toMatrix(), binning, classOf);
    const relevance = columns.map((column) => plain.mutualInformation(column, classOf));
    return reference.quality(relevance, plain.informationMatrix(columns));
  };
  const front = model.front ?? [model];
  const quality = front.flatMap(({ slices }) => slices.map(qualityOf));

  const count = Math.min(MOST_ROWS, view.rows);
  const sample = view.selectRows(range(count).map((at) => Math.floor((at * view.rows) / count)));
  const found = model.members.map((member, at) => {
    const probabilities = member.predictProba(sample.selectColumns(model.slices[at]).toMatrix());
    return probabilities.subMatrixColumn(model.classes.map((label) => member.classes.indexOf(label)));
  });
  const expected = model.members.map((member, at) => {
    const [training, rows] = [view, sample].map((side) => side.selectColumns(model.slices[at]).toMatrix());
    return relearn(member, training, classOf, rows) ?? found[at];
  });
  const memberError = Math.max(...found.map((own, at) => relativeError(own, expected[at])));
  // A last bit can swap two ranks, so the aggregation starts from the members' own probabilities.
  const mean = reference.averageProbabilities(found);
  const scores = model.options.aggregation === "pareto" ? reference.paretoScores(found) : mean;
  const chosen = model.predict(sample).map((label, row) => mean.get(row, model.classes.indexOf(label)));
  const recorded = Matrix.rowVector(front.flatMap((slicing) => slicing.quality));
  return [
    check("φ of each slice", relativeError(recorded, quality, 1), F64_TOLERANCE),
    check("probabilities of each slice", memberError, F64_TOLERANCE),
    check("aggregation", relativeError(model.predictProba(sample), scores), F64_TOLERANCE),
    check("predictions", relativeError(chosen, mean.max("row")), F64_TOLERANCE),
  ];
}

function relearn(member: Classifier, X: Matrix, classOf: number[], rows: Matrix): Matrix | null {
  if (member instanceof BayesModel) return naiveBayes(X, classOf, rows, (member as NaiveBayesModel).options);
  return member instanceof RuleModel
    ? associative(X, classOf, rows, (member as AssociativeClassifierModel).options)
    : null;
}
