import { describeChoices } from "../evaluation/describe-choice.js";
import { say } from "./output.js";

/** Says what a fitted AutoClassifier or Tune chose. Other models chose nothing, and get no line. */
export function sayChoice(name: string, models: readonly object[]): void {
  for (const sentence of describeChoices(models)) say(`${name}: ${sentence}`);
}
