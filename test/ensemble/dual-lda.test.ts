import { inverse, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { fromMatrix } from "../../src/core/dense.js";
import { finish } from "../../src/core/steps.js";
import { dualLDA, scoresAt } from "../../src/ensemble/dual-lda.js";
import { classMeans } from "../../src/reference/columns.js";
import { withinResiduals } from "../../src/reference/whitening.js";
import { relativeError } from "../../src/verify/check.js";
import { blobs } from "../support/blobs.js";

test.each([
  ["wide", 21, 50],
  ["tall", 50, 7],
])("scores from inner products are those of inverting S_w + ρ·u·I, on %s rows", (_, rows, columns) => {
  const data = blobs({ rows, columns, classes: 4 });
  const [X, unseen, classOf] = [new Matrix(data.X), new Matrix(data.unseen.X), Int32Array.from(data.y)];
  const products = { among: fromMatrix(X.mmul(X.transpose())), across: fromMatrix(unseen.mmul(X.transpose())) };
  const lda = finish(dualLDA(products, classOf, 4, columns));

  const residuals = withinResiduals(X, classOf);
  const scatter = residuals.transpose().mmul(residuals);
  const unit = scatter.trace() / Math.min(rows - 4, columns);
  const centre = classMeans(X, classOf).mean("column");
  const means = classMeans(X, classOf).subRowVector(centre);
  for (const ridge of [0.0003, 0.3]) {
    const toMeans = inverse(
      Matrix.eye(columns)
        .mul(ridge * unit)
        .add(scatter),
    )
      .mmul(means.transpose())
      .mul(ridge);
    const found = finish(scoresAt(lda, ridge));
    expect(relativeError(found.among, means.mmul(toMeans))).toBeLessThan(1e-8);
    expect(relativeError(found.products, unseen.clone().subRowVector(centre).mmul(toMeans))).toBeLessThan(1e-8);
  }
});
