export * from "./forward";
export * from "./gram-stack";
export * from "./winsorize";
