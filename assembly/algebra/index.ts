export { factorRows, substituteRows } from "./cholesky";
export { addMoments, scaleColumns, widenRanges } from "./columns";
export { multiplyStrips, packStrips } from "./product";
export { rotateBand, sweepTridiagonal } from "./ql";
export { expandBand, reduceRows } from "./tridiagonal";
