export { addScaled, dot } from "../algebra/vector";
export { descendRows } from "./descent";
export { optimisePairs } from "./pairs";
