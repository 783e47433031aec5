import { counted, show } from "../data/errors.js";
import type { ReadOptions } from "./dataset.js";
import type { Settings, Table } from "./read-log.js";
import { badFile, checkShape, option } from "./refusals.js";
import { type Line, linesOf, type Source } from "./source.js";
import { parseNumber, tidy } from "./table/cells.js";
import { Collector } from "./table/collector.js";
import { listed } from "./table/names.js";
import { PREVIEW_ROWS } from "./table/role-report.js";
import type { Field } from "./table/roles.js";

interface Attribute extends Field {
  /** Each category's place. */
  readonly places?: ReadonlyMap<string, number>;
}

/** A value, or one of the marks `{`, `}` and `,`. */
interface Token {
  readonly text: string;
  readonly quoted: boolean;
}

/** A row's tokens, by attribute. A sparse row has only some. */
type Cells = ReadonlyMap<number, Token>;

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** Reads Weka's format, dense or sparse. A nominal attribute becomes one column for each of its values. */
export function readArff(source: Source, options: Settings): Table {
  const fields: Attribute[] = [];
  let [start, rows, listsEntries] = [0, 0, false];
  const top: Cells[] = [];
  for (const line of statements(source, options)) {
    if (start > 0) {
      listsEntries ||= line.text.startsWith("{");
      if (rows++ < PREVIEW_ROWS) top.push(parseRow(line, fields.length));
    } else if (/^@data\b/i.test(line.text)) start = line.number;
    else if (!/^@relation\b/i.test(line.text)) checkShape(0, fields.push(parseAttribute(line)));
  }
  if (start === 0) throw badFile("The ARFF file has no @data line. Check that it was saved whole.");

  let number = 0;
  const where = (_: number, field: number): string => `Line ${number}, column ${show(fields[field].name)}`;
  const usualLabel = fields.at(-1)?.categories ? fields.length - 1 : undefined;
  // A sparse row leaves out zeros, and a nominal attribute's zero is its first value.
  const textOf = (cells: Cells, field: number): string =>
    cells.get(field)?.text ?? fields[field].categories?.[0] ?? "0";
  const firstCells = (field: number): string[] => top.map((cells) => textOf(cells, field));
  const collector = new Collector(
    { format: "arff", listsEntries, rows, fields, usualLabel, where, firstCells },
    options,
  );
  // Only in these does a cell that is left out mean more than 0.
  const always = [...fields.keys()].filter((field) => collector.keeps(field) || fields[field].categories);
  let row = 0;
  for (const line of statements(source, options)) {
    number = line.number;
    if (number <= start) continue;
    const cells = parseRow(line, fields.length);
    for (const field of [...cells.keys(), ...always.filter((own) => !cells.has(own))]) {
      const { categories, places } = fields[field];
      const text = textOf(cells, field);
      const missing = text === "?" && !cells.get(field)?.quoted;
      const place = places?.get(text);
      if (categories && !missing && place === undefined) {
        throw badFile(`${where(row, field)} has ${show(text)}. Use one of its values: ${listed(categories)}.`);
      }
      if (collector.keeps(field))
        collector.keep(row, field, categories ? (categories[place ?? -1] ?? text) : tidy(text), missing);
      else if (categories && !missing) collector.set(row, field, 1, place);
      else if (categories) for (const at of categories.keys()) collector.set(row, field, Number.NaN, at);
      else if (collector.needs(field)) {
        const value = parseNumber(text);
        if (value === undefined) {
          throw badFile(
            `${where(row, field)} has ${show(text)}, which is not a number. ` +
              `Correct it, or leave the column out with ${option("ignore")}.`,
            "ignore",
          );
        }
        collector.set(row, field, value);
      }
    }
    row++;
  }
  return collector.finish();
}

function* statements(source: Source, { encoding }: ReadOptions): Generator<Line> {
  for (const { number, text } of linesOf(source, encoding)) {
    const trimmed = text.trim();
    if (trimmed !== "" && trimmed[0] !== "%") yield { number, text: trimmed };
  }
}

function parseAttribute(line: Line): Attribute {
  const [keyword, title, type, ...rest] = tokenize(line);
  if (keyword?.text.toLowerCase() !== "@attribute" || type === undefined) {
    throw badFile(`Line ${line.number} is ${show(line.text)}. Before @data, write "@attribute NAME TYPE".`);
  }
  const name = tidy(title.text);
  if (/^(numeric|real|integer)$/i.test(type.text)) return { name };
  if (/^(string|date)$/i.test(type.text)) return { name, text: "distinct" };
  if (isMark(type, "{") && isMark(rest.pop(), "}")) {
    // Weka takes a blank for a comma.
    const values = rest.some((token) => isMark(token, ",")) ? splitAtCommas(rest).map(joined) : rest;
    const categories = [...new Set(values.map(({ text }) => text))];
    return { name, categories, places: new Map(categories.map((category, at) => [category, at])) };
  }
  throw badFile(
    `Line ${line.number} gives ${show(name)} the type ${show(type.text)}. Use numeric, string, date or {a, b}.`,
  );
}

function parseRow(line: Line, width: number): Cells {
  const tokens = tokenize(line);
  const fault = (what: string): Error => badFile(`Line ${line.number} ${what}. Correct or remove the line.`);
  if (tokens.some((token, at) => at > 0 && isMark(token, "{")))
    throw fault("has a weight in braces, which is not read");
  if (!isMark(tokens[0], "{")) {
    const words = tokens.filter((token) => !isMark(token, ","));
    const parts = splitAtCommas(tokens, words.length >= width);
    const isBlankParted = parts.length === 1 || (parts.length < width && words.length === width);
    const cells = isBlankParted ? words : parts.map(joined);
    if (cells.length !== width) throw fault(`has ${counted(cells.length, "value")} for ${counted(width, "attribute")}`);
    return new Map(cells.entries());
  }
  if (!isMark(tokens.pop(), "}")) throw fault("has no closing brace");
  const cells = new Map<number, Token>();
  for (const [index, ...value] of tokens.length > 1 ? splitAtCommas(tokens.slice(1)) : []) {
    const at = /^\d+$/.test(index?.text ?? "") ? Number(index.text) : width;
    if (at >= width || value.length === 0 || cells.has(at)) {
      throw fault(
        `has an entry at ${show(index?.text ?? "")}, but needs a value and a new index from 0 to ${width - 1}`,
      );
    }
    cells.set(at, joined(value));
  }
  return cells;
}

function tokenize({ number, text }: Line): Token[] {
  const tokens: Token[] = [];
  const next = /\s*([{},'"%]|[^\s{},%]+)/y;
  for (let match = next.exec(text); match !== null && match[1] !== "%"; match = next.exec(text)) {
    const word = match[1];
    if (word !== "'" && word !== '"') {
      tokens.push({ text: word, quoted: false });
      continue;
    }
    let end = next.lastIndex;
    while (end < text.length && text[end] !== word) end += text[end] === "\\" ? 2 : 1;
    if (end >= text.length)
      throw badFile(`Line ${number} opens a quote and does not close it. Add the closing ${word}.`);
    const inner = text.slice(next.lastIndex, end).replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter);
    tokens.push({ text: inner, quoted: true });
    next.lastIndex = end + 1;
  }
  return tokens;
}

function isMark(token: Token | undefined, mark: string): boolean {
  return token?.text === mark && !token.quoted;
}

/** A comma at the end parts nothing, unless a value is lacking there. */
function splitAtCommas(tokens: readonly Token[], isComplete: boolean = true): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isMark(token, ",")) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return isComplete ? parts.slice(0, parts.findLastIndex((part) => part.length > 0) + 1) : parts;
}

/** People leave the quotes off values with spaces. */
function joined(tokens: readonly Token[]): Token {
  return tokens.length === 1 ? tokens[0] : { text: tokens.map(({ text }) => text).join(" "), quoted: false };
}
