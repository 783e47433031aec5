import { exp, log, softmaxRows } from "../math";
import { expectNear, expectValues, place } from "./memory";

describe("exp and log", () => {
  test("give e and ln 2", () => {
    expectNear(exp(1), Math.E);
    expectNear(log(2), Math.LN2);
  });
});

describe("softmaxRows", () => {
  test("turns scores 0, 1, 2 at inverse temperature ln 2 into odds of 1 : 2 : 4, however large the scores", () => {
    const scores = place<f64>([0, 1, 2, 5002, 5001, 5000]);
    softmaxRows(scores, 2, 3, Math.LN2);
    expectValues<f64>(scores, [1.0 / 7, 2.0 / 7, 4.0 / 7, 4.0 / 7, 2.0 / 7, 1.0 / 7]);
  });
});
