import type { Matrix } from "ml-matrix";
import { argmax, type Dense, rowOf, toMatrix } from "../core/dense.js";
import type { Classifier, Data, Label } from "../core/interfaces.js";
import { BaseModel, type Facts, frozen } from "../core/model.js";
import type { View } from "../core/view.js";

/** A model that gives each row its most probable class, the first among equals. */
export abstract class ProbabilityModel<L extends Label, Options extends object>
  extends BaseModel<Options>
  implements Classifier<L>
{
  readonly classes: readonly L[];

  constructor(method: string, facts: Facts<Options>, classes: readonly L[]) {
    super(method, facts);
    this.classes = frozen([...classes]);
  }

  /** One column for each of `classes`. */
  protected abstract probabilities(view: View): Dense;

  predict(X: Data): L[] {
    const found = this.probabilities(this.check(X));
    return Array.from({ length: found.rows }, (_, row) => this.classes[argmax(rowOf(found, row))]);
  }

  predictProba(X: Data): Matrix {
    return toMatrix(this.probabilities(this.check(X)));
  }
}
