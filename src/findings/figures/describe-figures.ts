// What only plots show.
import type { FitContext } from "../../data/context.js";
import { EvofeatError } from "../../data/errors.js";
import { fitNested } from "../../data/fit.js";
import type { Split } from "../../data/labels.js";
import { toView } from "../../data/to-view.js";
import { Impute } from "../../steps/impute/fit.js";
import { findBands } from "../describe-regressor.js";
import type { Findings } from "../findings.js";
import type { Subject } from "../subject.js";
import { describeModel } from "./describe-model.js";
import { fitMap } from "./feature-map.js";
import { describeSeries } from "./series.js";
import { describeSpectra } from "./spectra.js";

export interface FigureStudy {
  readonly subject: Subject;
  /** Those that may be learned from: all but a second cohort's. */
  readonly rows: readonly number[];
  readonly splits: readonly Split[];
  readonly seed: number;
  readonly context: FitContext;
}

type Figures = Pick<Findings, "spectra" | "bands" | "series" | "map" | "searches" | "slicings" | "bases" | "notes">;

/** `models` are those of the first split. With null, nothing is drawn. */
export async function describeFigures(
  models: readonly { name: string; model: object }[] | null,
  { subject, rows, splits, seed, context }: FigureStudy,
): Promise<Figures> {
  const none: Figures = {
    spectra: null,
    bands: [],
    series: null,
    map: null,
    searches: [],
    slicings: [],
    bases: [],
    notes: [],
  };
  if (models === null) return none;
  const given = subject.view.selectRows(rows);
  const filled = given.complete ? given : toView((await fitNested(new Impute(), given, [], context)).transform(given));
  const spectra = describeSpectra(subject, rows, filled);
  const described = models.map(({ name, model }) => describeModel(name, model, subject));
  let fitted: Partial<Figures> = {};
  try {
    if (subject.targets === null) {
      const { map, model } = await fitMap(subject, splits[0], seed, context.child("map"));
      fitted = { map };
      described.push(describeModel("the map", model, subject));
    } else if (spectra) fitted = { bands: await findBands(subject, rows, seed, context.child("bands")) };
  } catch (error) {
    if (!(error instanceof EvofeatError) || error.code === "ABORTED") throw error;
    const reason =
      error.option === "components"
        ? "the training rows do not have two directions to draw."
        : `DEFE could not be fitted. ${error.message}`;
    fitted = { notes: [subject.targets ? `No bands are drawn. ${error.message}` : `There is no map, since ${reason}`] };
  }
  return {
    ...none,
    ...fitted,
    spectra,
    series: describeSeries(subject, rows),
    searches: described.flatMap(({ searches }) => searches),
    slicings: described.flatMap(({ slicings }) => slicings),
    bases: described.flatMap(({ bases }) => bases),
  };
}
