import { Matrix } from "ml-matrix";
import { asRow, type Dense, dot, fromMatrix, range, rowOf } from "../data/dense.js";
import { finish, type Steps } from "../data/steps.js";
import { View } from "../data/view.js";
import type { Scaling } from "../kernels/panel.js";
import { type GramStack, withGramStack } from "../kernels/selection/gram-stack.js";
import { addComponent, Components } from "../methods/regression/components.js";
import { measureOf, plsLine, ridgeLine } from "../reference/regression.js";
import { measureAlong } from "../ridge/path.js";
import { ridgeWeights } from "../ridge/ridge-weights.js";
import { runsOf } from "../ridge/run-weights.js";
import { checksOf, F64_TOLERANCE, type KernelCheck, randomMatrix, relativeError } from "./check.js";

function plainScaling(matrix: Matrix): Scaling {
  return {
    rootFrom: null,
    centre: Float64Array.from(matrix.mean("column")),
    factor: new Float64Array(matrix.columns).fill(1),
  };
}

const errors: Record<string, KernelCheck["error"]> = {
  "stacked Gram matrices": ({ matrix, random }) => {
    const grams = runsOf(matrix.columns, 5)
      .map((run) => matrix.subMatrixColumn([...run]))
      .map((part) => part.mmul(part.transpose()));
    const weights = Float64Array.from(grams, () => random.below(3) * random.fraction());
    const [ridge, target] = [0.1 + random.fraction(), randomMatrix(1, matrix.rows, random).getRow(0)];
    const mixed = grams.reduce(
      (total, own, at) => total.add(Matrix.mul(own, weights[at])),
      Matrix.zeros(matrix.rows, matrix.rows),
    );
    const rows = [...random.shuffle(range(matrix.rows))].slice(random.below(matrix.rows));
    const [some, x] = [grams.map((own) => own.selection(rows, rows)), randomMatrix(1, rows.length, random)];
    function* gramAt(at: number): Steps<Dense> {
      yield;
      return fromMatrix(grams[at]);
    }
    function* errorOf(stack: GramStack): Steps<number> {
      const { square, logDeterminant } = stack.measure(weights, ridge, Float64Array.from(target));
      const [along] = yield* measureAlong({ matrix: stack.mix(weights), targets: asRow(Float64Array.from(target)) }, [
        ridge,
      ]);
      const expected = measureOf(mixed, ridge, target);
      const { traces, forms } = stack.traces(
        fromMatrix(mixed.selection(rows, rows)),
        Float64Array.from(x.getRow(0)),
        Int32Array.from(rows),
      );
      return Math.max(
        relativeError(stack.mix(weights), mixed),
        relativeError(
          traces,
          some.map((own) => own.mmul(mixed.selection(rows, rows)).trace()),
        ),
        relativeError(
          forms,
          some.map((own) => x.mmul(own).dot(x)),
        ),
        relativeError([square, logDeterminant], expected),
        relativeError([along.square, along.logDeterminant], expected),
      );
    }
    return finish(withGramStack(grams.length, matrix.rows, gramAt, errorOf));
  },
  "ridge regression": ({ matrix, dense, random }) => {
    const [y, penalty] = [randomMatrix(1, matrix.rows, random).getRow(0), 0.1 + random.fraction()];
    const scaling = plainScaling(matrix);
    const fit = finish(ridgeWeights({ view: View.of(dense), scaling }, Float64Array.from(y), { width: null, penalty }));
    const order = [...random.shuffle(range(matrix.rows))];
    const [test, train] = [order.slice(0, Math.ceil(matrix.rows / 4)), order.slice(Math.ceil(matrix.rows / 4))];
    const without = ridgeLine(
      matrix.subMatrixRow(train),
      train.map((row) => y[row]),
      penalty,
    );
    const missed = test.map(
      (row) => dot(rowOf(dense, row), Float64Array.from(without.weights)) + without.intercept - y[row],
    );
    const { weights, intercept } = ridgeLine(matrix, y, penalty);
    const { linear, intercept: atCentre } = fit.weights;
    return Math.max(
      relativeError([...linear, atCentre - dot(linear, scaling.centre)], [...weights, intercept], 1),
      relativeError(finish(fit.errorsWithout([Int32Array.from(test)]))[0], missed, 1),
    );
  },
  "partial least squares": ({ matrix, dense, random }) => {
    const y = randomMatrix(1, matrix.rows, random).getRow(0);
    const found = new Components(Float64Array.from(y), range(matrix.rows));
    for (let at = 0; at < 3; at++)
      finish(addComponent({ view: View.of(dense), scaling: plainScaling(matrix) }, [found]));
    if (found.loadings.length === 0) return Math.max(...matrix.variance("column"));
    const { weights, intercept } = plsLine(matrix, y, found.loadings.length);
    return relativeError(
      found.residuals,
      y.map((value, row) => value - dot(rowOf(dense, row), Float64Array.from(weights)) - intercept),
      1,
    );
  },
};

export const regressionChecks: readonly KernelCheck[] = checksOf(errors, F64_TOLERANCE);
