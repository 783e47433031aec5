export { addBrierScores } from "./brier";
export { prototypeDistances } from "./distances";
