import { toView } from "../src/data/to-view.js";
import { BEFE, DEFE } from "../src/index.js";
import { project } from "../src/kernels/algebra/product.js";
import { loadProjection } from "../src/models/projection.js";
import { openSaved, parseSaved } from "../src/saved/load.js";
import { race, type Suite } from "./race.js";
import { faces } from "./tables.js";

/** A whole one-row prediction beside its projection alone. Their answers are of different kinds, and not compared. */
export const prediction: Suite = async (folder) => {
  const { train, test } = faces(folder);
  const views = test.X.map((row) => toView([row]));
  for (const Method of [DEFE, BEFE]) {
    const model = await new Method().fit(train.X, train.y);
    const { state } = openSaved(parseSaved(model.toJSON()));
    const saved = [state.field("projection"), ...(state.field("further").ifPresent((further) => further.list()) ?? [])];
    const projections = saved.map((projection) => loadProjection(projection, model.featureCount));
    const widths = projections.map(({ basis }) => basis.columns).join(" + ");
    const each = (name: string, work: (row: number) => unknown) => ({
      name,
      scale: 1 / views.length,
      run: () => ({ answer: [views.map((_, row) => work(row)).length] }),
    });
    await race({
      name: `One row through a ${Method.name} model, ${model.featureCount} × ${widths}`,
      tolerance: 0,
      rounds: 15,
      contenders: [
        each("projection", (row) =>
          projections.map(({ basis, columns }) => project(views[row], basis, columns.scaling)),
        ),
        each("predict", (row) => model.predict([test.X[row]])),
      ],
    });
  }
};
