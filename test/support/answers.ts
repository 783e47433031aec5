/** Everything that a model says about some rows, as plain arrays. */
export function answersOf(model, rows) {
  return {
    labels: "predict" in model ? model.predict(rows) : undefined,
    probabilities: "predictProba" in model ? model.predictProba(rows).to2DArray() : undefined,
    intervals: "predictInterval" in model ? model.predictInterval(rows) : undefined,
    features: "transform" in model ? model.transform(rows).to2DArray() : undefined,
  };
}

/** The error of a call that is expected to fail, whether it throws or rejects. */
export async function failureOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  throw new Error("The call did not fail.");
}
