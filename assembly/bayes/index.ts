export * from "./naive-bayes";
export * from "./rules";
