import { keptColumns, withoutBounds } from "../../columns/column-map.js";
import { centreColumns } from "../../columns/varying-columns.js";
import { sum, tabulate } from "../../data/dense.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { autoOr, checkOptions, flag, integer, namedNumber, type Rules } from "../../data/options.js";
import { principalAxes, requireSide } from "../../linalg/principal-axes.js";
import { liftProjection } from "../../models/lift.js";
import { componentsOf, requireRoom } from "../../models/limits.js";
import { PCAModel } from "./model.js";

/** The options of `PCA`. */
export interface PCAOptions {
  /** The default, "auto", keeps every axis along which the training rows vary. */
  components?: "auto" | number;
  /** Gives each feature a variance of 1 on the training rows. Default false. */
  whiten?: boolean;
}

type Settings = Required<PCAOptions>;

export const pcaRules: Rules<PCAOptions> = { components: autoOr(integer(1)), whiten: flag };

/** Principal component analysis. It needs no labels. */
export class PCA extends UnsupervisedEstimator<Settings> {
  constructor(options?: PCAOptions) {
    const named = checkOptions("PCA", options, pcaRules);
    super("pca", { components: "auto", whiten: false, ...named });
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<PCAModel> {
    const input = await beginUnlabelled(X, y, run);
    const { view, context } = input;
    const { whiten, components: wanted } = this.options;
    requireSide(view);
    requireRoom(view, namedNumber(wanted), view.rows, false);
    const columns = withoutBounds(await context.run(centreColumns(view)));
    const axes = await context.run(principalAxes(keptColumns(view, columns.kept), columns.scaling));
    const components = componentsOf(wanted, axes.eigenvalues.length, "the rank of the training rows is");
    const variances = axes.eigenvalues.slice(0, components).map((value) => value / (view.rows - 1));
    const combinations = tabulate(components, components, (i, j) =>
      i !== j ? 0 : whiten ? 1 / Math.sqrt(variances[i]) : 1,
    );
    const projection = await context.run(liftProjection({ columns, axes }, combinations));
    const totalVariance = sum(axes.eigenvalues) / (view.rows - 1);
    return new PCAModel(factsOf(input, { components, whiten }), { projection, variances, totalVariance });
  }
}
