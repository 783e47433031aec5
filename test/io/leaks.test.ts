import { expect, test } from "vitest";
import { findLeaks, requireScorable } from "../../src/io/leaks.js";
import { noise, read, times } from "../support/tables.js";

const next = noise(3);
const ROWS = 60;
const classOf = (at) => Number(at >= ROWS / 2);
const names = times(30, (at) => `f${at}`);
const fresh = () => times(30, next);
const patients = times(ROWS, fresh);
const repeated = (at) => patients[Math.floor(at / 3)].map((value) => (value + 0.3 * next()).toFixed(4));
const table = (name, cell, measure = fresh) => [
  [name, ...names, "class"],
  ...times(ROWS, (at) => [cell(at), ...measure(at), classOf(at)]),
];
const found = (rows, options?) =>
  findLeaks(read(rows, options)).map(({ kind, option, column }) => [kind, option, column]);

test.each([
  ["a time", (at) => 1.7e9 + 3600 * at + (at % 7), "counter"],
  ["the class as numbers", (at) => 5 - 3 * classOf(at), "gives-class"],
  ["the class with one slip", (at) => classOf(at === 7 ? ROWS : at), "gives-class"],
  ["a stage that only cases have", (at) => classOf(at) * (1 + (at % 3)), "gives-class"],
  ["the value that the classes were cut from", (at) => (20 * classOf(at) + next()).toFixed(4), "gives-class"],
])("%s is named, and ignoring it ends the warning", (_, cell, kind) => {
  const rows = table("x1", cell);
  expect(found(rows)).toEqual([[kind, "ignore", "x1"]]);
  expect(found(rows, { ignore: ["x1"] })).toEqual([]);
});

test.each([
  ["id", (at) => Math.floor(at / 3), "repeated-ids"],
  ["Donor", (at) => at % 20, "likely-group"],
  ["code", (at) => Math.floor(at / 3), "likely-group"],
  ["code", (at) => (Math.floor(at / 3) * 37) % 101, "likely-group"],
])("repeats in %s are offered as groups, also where it is ignored", (name, cell, kind) => {
  const rows = table(name, cell);
  expect(found(rows)).toEqual([[kind, "group", name]]);
  expect(found(rows, { ignore: [name] })).toEqual([["likely-group", "group", name]]);
  expect(found(rows, { group: name })).toEqual([]);
});

test("labels that were spread over a column for each class are named", () => {
  const rows = [
    ["a", "is_u", "is_v", "class"],
    ...times(30, (at) => [next(), +(at % 3 === 0), +(at % 3 === 1), "uvw"[at % 3]]),
  ];
  expect(found(rows).map(([, , column]) => column)).toEqual(["is_u", "is_v"]);
});

test("patients in the file of labels are offered as groups", () => {
  const labels = [["id", "donor", "class"], ...times(ROWS, (at) => [`s${at}`, `d${at >> 1}`, classOf(at)])];
  const rows = table("id", (at) => `s${at}`);
  expect(found(rows, { labels })).toEqual([["likely-group", "group", "donor"]]);
  expect(found(rows, { labels, group: "donor" })).toEqual([]);
});

test("near copies and a few exact ones are found with no column to show them", () => {
  const copied = (at) => patients[at % 10 === 9 ? at - 1 : at];
  for (const measure of [repeated, copied])
    expect(found(table("x1", next, measure))).toEqual([["near-duplicates", "group", undefined]]);
});

test("noise, counts and well-parted classes draw no warning", () => {
  const counts = () => times(30, () => Math.abs(Math.round(2 * next())));
  const parted = (at) => fresh().map((value) => (value + 12 * classOf(at)).toFixed(4));
  for (const measure of [fresh, fresh, counts, counts, parted]) expect(found(table("x1", next, measure))).toEqual([]);
});

test("labels that nearly all differ draw a warning, and ones that all do cannot be scored", () => {
  const labelled = (cell) => read(table("name", cell), { label: "name" });
  expect(findLeaks(labelled((at) => `n${Math.max(2, at)}`))).toMatchObject([
    { kind: "distinct-labels", message: expect.stringContaining('"name"') },
  ]);
  expect(() => requireScorable(labelled((at) => `n${Math.max(2, at)}`))).not.toThrow();
  expect(() => requireScorable(labelled((at) => `n${at}`))).toThrow(/Every class has one row/);
});
