import { asColumn, type Dense, dot, evenlySpaced, joinColumns, rowOf, rowRange, zeros } from "../../data/dense.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import type { Facts } from "../../data/facts.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { DEFAULT_SEED, Random } from "../../data/random.js";
import { columnsOf, type PictureShape } from "../../data/shape.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { columnRanges } from "../../kernels/algebra/columns.js";
import { gram, transposed } from "../../kernels/algebra/product.js";
import { onShrunkPlanes, PATCH_FLOOR, patchLayout, shrunkShape } from "../../kernels/representations/pictures.js";
import { mapAll, unchanged } from "../../kernels/representations/row-map.js";
import { meanRow, scaleEachRow, shiftRows, squaredLengths, summingToZero } from "../../linalg/rows.js";
import { fitAt } from "../../ridge/path.js";
import { balancedModel, type Family } from "../families/balance.js";
import { commonScale, normaliseWindow, sourceRows } from "../families/windows.js";
import { requirePictures } from "../gradients/fit.js";
import { PictureFeaturesModel, type PictureFeaturesOptions, pictureFamilies, pictureFeaturesRules } from "./model.js";

/** A grey patch has fewer ways to vary, and needs fewer filters. */
const FILTERS = { 1: 64, 3: 192 };
/** The patches that the whitening is learned from, and how many pictures they are drawn from. */
const [PATCHES, MOST_PICTURES] = [4000, 64];
/** What each eigenvalue of the patches' covariance gains, so that whitening does not magnify noise. */
const WHITENING_PENALTY = 0.1;

/** Gradients, patches and colours. The two kinds of histogram are on one scale already, which a high floor keeps. */
const FAMILIES: readonly Omit<Family, "count">[] = [
  { share: 0.25, floor: 10, limit: 6 },
  { share: 0.5, floor: 0.05, limit: 6 },
  { share: 0.25, floor: 10, limit: 6 },
];

/**
 * Describes each picture in three ways at once: by `Gradients`; by its likeness to whitened patches of the training pictures,
 * after Coates, Lee and Ng (2011); and by histograms of its colours. It needs `run.imageSize`.
 */
export class PictureFeatures extends UnsupervisedEstimator<Required<PictureFeaturesOptions>> {
  constructor(options?: PictureFeaturesOptions) {
    super("picture-features", {
      seed: DEFAULT_SEED,
      ...checkOptions("PictureFeatures", options, pictureFeaturesRules),
    });
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<PictureFeaturesModel> {
    const input = await beginUnlabelled(X, y, run);
    return input.context.run(
      learn(input.view, requirePictures("PictureFeatures", input.shape), factsOf(input, this.options)),
    );
  }
}

function* learn(
  view: View,
  shape: PictureShape,
  facts: Facts<Required<PictureFeaturesOptions>>,
): Steps<PictureFeaturesModel> {
  const some = sourceRows(view.selectRows(evenlySpaced(view.rows, MOST_PICTURES)));
  const [levels, small] = [yield* commonScale(some), shrunkShape(shape)];
  const pictures = yield* mapAll(some, onShrunkPlanes(shape, levels, unchanged(columnsOf(small) as number)));
  const ranges = yield* columnRanges(View.of(pictures));
  const low = Math.min(...ranges.low);
  const filters = yield* drawPatchFilters(pictures, small, new Random(facts.options.seed, "patches"));
  const parts = { ...levels, low, high: Math.max(low + 1, ...ranges.high), filters };
  const { raw, counts } = pictureFamilies(shape, parts);
  const families = counts.map((count, at) => ({ ...FAMILIES[at], count }));
  return yield* balancedModel(view, raw, families, (balance) => new PictureFeaturesModel(facts, parts, balance));
}

/**
 * A filter's response is the inner product of two patches under (C + λ·I)⁻¹, for the patches' covariance C, with its own
 * patch at length 1. The model keeps neither C nor where a patch was, so its filters show nothing of a picture.
 */
function* drawPatchFilters(pictures: Dense, shape: PictureShape, random: Random): Steps<Dense> {
  const { offsets, across, down } = patchLayout(shape);
  const patches = zeros(PATCHES, offsets.length);
  for (let at = 0; at < PATCHES; at++) {
    const first =
      random.below(pictures.rows) * pictures.columns + random.below(down) * shape.width + random.below(across);
    const patch = rowOf(patches, at);
    for (let tap = 0; tap < patch.length; tap++) patch[tap] = pictures.values[first + offsets[tap]];
    normaliseWindow(patch, PATCH_FLOOR);
  }
  const mean = meanRow(patches);
  const centredPatches = shiftRows(patches, () => mean);
  const covariance = scaleEachRow(yield* gram(transposed(centredPatches)), () => 1 / PATCHES);
  const fit = yield* fitAt(
    { matrix: covariance, targets: rowRange(centredPatches, 0, FILTERS[shape.channels]) },
    WHITENING_PENALTY,
  );
  const lengths = squaredLengths(fit.whitenedTargets).map(Math.sqrt);
  const weights = summingToZero(
    scaleEachRow(fit.coefficients(), (own) => (lengths[own] > 1e-6 ? 1 / lengths[own] : 0)),
  );
  return joinColumns([asColumn(lengths.map((_, own) => -dot(rowOf(weights, own), mean))), weights]);
}
