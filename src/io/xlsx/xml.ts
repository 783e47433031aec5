import { Parser } from "saxen";
import { decoding } from "../refusals.js";
import { CHUNK_BYTES, pieces } from "../source.js";

/** Names of elements and attributes come without their namespace prefix. */
export interface Visitor {
  open?(name: string, attribute: (name: string) => string | undefined): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** Goes through an XML document once, and builds no tree. */
export function visitXml(bytes: Uint8Array, visitor: Visitor): void {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = new Parser()
    .on("openTag", (name, attributes, decode) =>
      visitor.open?.(local(name), (wanted) => {
        const all = attributes() || {};
        const value =
          all[wanted] ??
          (wanted === "id" ? all[Object.keys(all).find((key) => local(key) === wanted) ?? ""] : undefined);
        return typeof value === "string" ? decode(withWideCharacters(value)) : undefined;
      }),
    )
    .on("text", (text, decode) => visitor.text?.(decode(withWideCharacters(text))))
    .on("cdata", (text) => visitor.text?.(text))
    .on("closeTag", (name) => visitor.close?.(local(name)))
    .on("error", (error) => {
      throw error;
    });
  const decoder = new TextDecoder("utf-8", { fatal: true });
  decoding("XLSX", () => {
    for (const piece of pieces(bytes, 16 * CHUNK_BYTES)) parser.write(decoder.decode(piece, { stream: true }));
    parser.end();
  });
}

/** The parser would cut a character past U+FFFF, such as an emoji, to 16 bits. */
function withWideCharacters(text: string): string {
  if (!text.includes("&#")) return text;
  return text.replace(/&#(x[\da-f]+|\d+);/gi, (whole, digits) =>
    Number(`0${digits}`) > 0xffff ? String.fromCodePoint(Number(`0${digits}`)) : whole,
  );
}
