// A workbook is a zip archive of parts that point to one another. Only the first pointer has a fixed place.

import { entryNames, unzipped } from "../zip.js";
import { type Visitor, visitXml } from "./xml.js";

export interface Relationship {
  /** The last word of its type, such as "worksheet". */
  readonly type: string;
  readonly path: string;
}

export class Package {
  readonly #bytes: Uint8Array;
  /** Parts' names do not differ by case. */
  readonly #names: ReadonlyMap<string, string>;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#names = new Map(
      entryNames(bytes, "zip").map((name) => [name.replaceAll("\\", "/").replace(/^\//, "").toLowerCase(), name]),
    );
  }

  has(path: string): boolean {
    return this.#names.has(path.toLowerCase());
  }

  part(path: string): Uint8Array {
    return unzipped(this.#bytes, this.#names.get(path.toLowerCase()) ?? path, "XLSX");
  }

  /** Does nothing where there is no such part. */
  visit(path: string, visitor: Visitor): void {
    if (this.has(path)) visitXml(this.part(path), visitor);
  }

  /** What a part points to, by id. The part "" is the package itself. */
  relationships(path: string): Map<string | undefined, Relationship> {
    const found = new Map<string | undefined, Relationship>();
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    this.visit(`${folder}_rels/${path.slice(folder.length)}.rels`, {
      open(name, attribute) {
        if (name !== "Relationship") return;
        const target = (attribute("Target") ?? "").replaceAll("\\", "/");
        const steps = (target.startsWith("/") ? target : folder + target)
          .split("/")
          .filter((step) => step !== "" && step !== ".");
        const resolved: string[] = [];
        for (const step of steps) step === ".." ? resolved.pop() : resolved.push(step);
        found.set(attribute("Id"), { type: (attribute("Type") ?? "").replace(/^.*\//, ""), path: resolved.join("/") });
      },
    });
    return found;
  }

  /** The part of a type that `path` points to, or else the one at its usual place. */
  find(path: string, type: string, usual: string): string {
    return [...this.relationships(path).values()].find((own) => own.type === type)?.path ?? usual;
  }
}
