import type { FitContext } from "../../data/context.js";
import { fitNested } from "../../data/fit.js";
import type { Classifier, Estimator, Transformer } from "../../data/interfaces.js";
import { pick, type Split } from "../../data/labels.js";
import { Random } from "../../data/random.js";
import { DEFE, Impute, Pipeline } from "../../index.js";
import { accuracy } from "../../scoring/label-metrics.js";
import type { FeatureMap } from "../findings.js";
import { groupsOf, rounded, type Subject } from "../subject.js";

/** A browser takes about a second to draw this many. */
const MOST_POINTS = 20_000;

/** Finds two features from a split's training rows, and places every row by them. */
export async function fitMap(
  subject: Subject,
  { train, test }: Split,
  seed: number,
  context: FitContext,
): Promise<{ map: FeatureMap; model: object }> {
  const { view, classOf } = subject;
  const defe = new DEFE({ components: 2, seed });
  const estimator: Estimator = view.complete ? defe : new Pipeline([new Impute(), defe]);
  const run = { groups: groupsOf(subject, train) };
  const fitted = await fitNested(estimator, view.selectRows(train), pick(classOf, train), context, run);
  const model = fitted as Classifier<number> & Transformer;

  // Shuffled, so that no class is always drawn over the others.
  const drawn = new Random(1, "map").shuffle([...classOf.keys()]).slice(0, MOST_POINTS);
  const features = model.transform(view.selectRows(drawn));
  const trained = new Set(train);
  const points = drawn.map((row, at) => {
    const [x, y] = features.getRow(at).map(rounded);
    return { name: subject.rowName(row), actual: classOf[row], heldOut: !trained.has(row), x, y };
  });
  const score = accuracy(pick(classOf, test), model.predict(view.selectRows(test)));
  return { map: { rows: view.rows, heldOut: test.length, accuracy: score, points }, model };
}
