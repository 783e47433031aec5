// tsc never deletes, so the output of a source file that is gone would otherwise be packed.
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
