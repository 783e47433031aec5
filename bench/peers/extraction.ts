import { accuracy, BEFE, type Classifier, DEFE, type Estimator } from "../../src/index.js";
import { type Contender, race, type Suite } from "../race.js";
import { faces } from "../tables.js";
import { withCold } from "./cold.js";
import { withPeer } from "./peer.js";

/** The methods differ, so their answers are compared as test accuracies. Only the fit is timed. */
export const extraction: Suite = (folder) =>
  withPeer("extraction.py", async (peer) => {
    const { train, test } = faces(folder);
    const tables = { X: train.X, y: [train.y], test: test.X, truth: [test.y] };
    const own = (name: string, estimator: Estimator<Classifier>): Contender => ({
      name,
      async run() {
        const start = performance.now();
        const model = await estimator.fit(train.X, train.y);
        const milliseconds = performance.now() - start;
        return { milliseconds, answer: [accuracy(test.y, model.predict(test.X))] };
      },
    });
    await race({
      name: "A whole paper-preset DEFE fit on orl",
      tolerance: 0.07,
      contenders: [
        own("evofeat", new DEFE({ preset: "paper" })),
        peer("scikit-learn LDA", "lda", tables),
        peer("DEFE in NumPy", "defe", tables),
      ],
    });
    await race({
      name: "A default BEFE fit on orl",
      tolerance: 0.07,
      contenders: [own("evofeat", new BEFE()), peer("scikit-learn tuned LDA", "tuned_lda", tables)],
    });
  });

/**
 * What a user's one fit takes: each of evofeat's runs is a new Node process, which decodes and compiles the kernels
 * within the timed fit. The peer's process stays warm. Neither side's imports are timed.
 */
export const cold: Suite = (folder) =>
  withPeer("extraction.py", async (peer) => {
    const { train, test } = faces(folder);
    await withCold({ method: "paper", train, test }, (cold) =>
      race({
        name: "The first paper-preset DEFE fit on orl in a new process, compiling included",
        tolerance: 0.07,
        contenders: [
          cold,
          peer("scikit-learn LDA, warm", "lda", { X: train.X, y: [train.y], test: test.X, truth: [test.y] }),
        ],
      }),
    );
  });
