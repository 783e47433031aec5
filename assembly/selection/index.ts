export * from "./forward";
export * from "./winsorize";
