export { countSubsets, informationOfBand, tableSubsets } from "./band";
export * from "./class-counts";
export * from "./conditional";
export {
  classInformation,
  fillEntropyTable,
  informationOfBytes,
  informationOfPlanes,
  informationOfThreeStates,
  sumEntropyTerms,
} from "./mutual-information";
export * from "./short-columns";
export { surveyPanel, unpackStates } from "./states";
