import { inverse, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { fromMatrix, range } from "../../src/data/dense.js";
import { classByClass } from "../../src/data/labels.js";
import { finish } from "../../src/data/steps.js";
import { classMeans } from "../../src/reference/columns.js";
import { withinResiduals } from "../../src/reference/whitening.js";
import { productsByGram, productsByScatter } from "../../src/ridge/fold-products.js";
import { shrinkageOf } from "../../src/ridge/penalty.js";
import { relativeError } from "../../src/verify/check.js";
import { blobs } from "../support/blobs.js";

test.each([
  ["wide", 21, 50],
  ["tall", 50, 7],
])(
  "a fold's products, by its Gram matrix and by its scatter, are those of inverting S_w + ρ·u·I, on %s rows",
  (_, rows, columns) => {
    const data = blobs({ rows, columns, classes: 4 });
    const [X, unseen, classOf] = [new Matrix(data.X), new Matrix(data.unseen.X), Int32Array.from(data.y)];
    const all = new Matrix([...data.X, ...data.unseen.X]);
    const fold = { ...classByClass(range(rows), classOf, 4), test: range(all.rows).slice(rows) };
    const ridges = [0.0003, 0.3];
    const shrinkages = ridges.map(shrinkageOf);
    const byGram = finish(productsByGram(fromMatrix(all.mmul(all.transpose())), fold, columns, shrinkages));
    const byScatter = finish(productsByScatter(fromMatrix(all), classOf, fold, shrinkages));

    const residuals = withinResiduals(X, classOf);
    const scatter = residuals.transpose().mmul(residuals);
    const unit = scatter.trace() / Math.min(rows - 4, columns);
    const centre = classMeans(X, classOf).mean("column");
    const means = classMeans(X, classOf).subRowVector(centre);
    for (const [at, ridge] of ridges.entries()) {
      const toMeans = inverse(
        Matrix.eye(columns)
          .mul(ridge * unit)
          .add(scatter),
      ).mmul(means.transpose());
      for (const [found, factor] of [
        [byGram[at], ridge],
        [byScatter[at], 1],
      ]) {
        expect(relativeError(found.among, means.mmul(toMeans).mul(factor))).toBeLessThan(1e-8);
        expect(
          relativeError(found.products, unseen.clone().subRowVector(centre).mmul(toMeans).mul(factor)),
        ).toBeLessThan(1e-8);
      }
    }
  },
);
