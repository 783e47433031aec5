import { readdirSync } from "node:fs";

// as-pect itself exits with 0 when it finds nothing to run.
if (!readdirSync("assembly/__tests__").some((name) => name.endsWith(".spec.ts"))) {
  throw new Error("assembly/__tests__ holds no spec");
}

export default {
  entries: [`assembly/__tests__/${process.env.SPEC ?? "*"}.spec.ts`],
  include: [],
  disclude: [/node_modules/],
  instantiate: (memory, createImports, instantiate, binary) => instantiate(binary, createImports({ env: { memory } })),
};
