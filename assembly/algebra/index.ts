export { factorRows, substituteRows } from "./cholesky";
export { addMoments, boundColumns, scaleColumns, widenRanges } from "./columns";
export { multiplyStrips, packStrips } from "./product";
export { rotateBand, sweepTridiagonal } from "./ql";
export { expandBand, reduceRows } from "./tridiagonal";
