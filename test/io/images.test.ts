import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { imageToRow, parseDataset, parseImages } from "../../src/io/index.js";
import { readDataset } from "../../src/node/index.js";
import { joinBytes, pgm, rowsOf, scratchFolder, utf8 } from "../support/files.js";
import { gif, jpg, png, rgba } from "../support/images.js";

const { folder, write } = scratchFolder();
const levels = [0, 85, 170, 255, 255, 0];
const pixels = (bytes, options?) => rowsOf(parseDataset(bytes, options))[0];
const named = (paths, options?) =>
  parseImages(
    paths.map((path) => ({ path, bytes: pgm(1, 1, [9]) })),
    options,
  );

test.each([
  ["binary PGM", pgm(3, 2, levels)],
  ["plain PGM with a maximum of 3", utf8("P2 \r\n# by hand\r\n3 2\r\n3\r\n0 1 2\r\n3 3 0")],
  [
    "16-bit PGM",
    joinBytes(
      "P5 3 2 65535\n",
      levels.flatMap((level) => [level, level]),
    ),
  ],
  [
    "PPM",
    joinBytes(
      "P6\n3 2\n255\n",
      levels.flatMap((level) => [level, level, level]),
    ),
  ],
  ["grey PNG", png(3, 2, levels)],
  ["2-bit PNG", png(3, 2, [0b00011000, 0b11110000], { depth: 2 })],
  ["16-bit PNG", png(3, 2, [], { depth: 16, data: Uint16Array.from(levels, (level) => 257 * level) })],
  [
    "interlaced PNG",
    Buffer.from(
      "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAAAAAHPGAlQAAAAEklEQVR4nGNgYFjFEMrw/z8DAAtUAv4TX+QgAAAAAElFTkSuQmCC",
      "base64",
    ),
  ],
  ["RGBA PNG", png(3, 2, rgba(levels), { channels: 4 })],
  ["indexed PNG", png(3, 2, [3, 2, 1, 0, 0, 3], { palette: [255, 170, 85, 0].map((level) => [level, level, level]) })],
  ["GIF", gif(3, 2, levels)],
])("a %s gives the same grey levels", (_, bytes) => {
  expect(pixels(bytes)).toEqual(levels);
});

test("colours weigh as in BT.601, and what is transparent is white", () => {
  const data = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0];
  const expected = [76.245, 149.685, 29.07, 255].map((level) => expect.closeTo(level, 10));
  expect(pixels(png(4, 1, data, { channels: 4 }))).toEqual(expected);
  expect([...imageToRow({ width: 4, height: 1, data })]).toEqual(expected);
});

// The stored picture is 3 blocks wide and 2 high, numbered 1 to 6.
test.each([
  [1, "123456"],
  [2, "321654"],
  [3, "654321"],
  [4, "456123"],
  [5, "142536"],
  [6, "415263"],
  [7, "635241"],
  [8, "362514"],
])("a JPEG with Exif orientation %i is set upright", (code, blocks) => {
  const stored = Array.from({ length: 24 * 16 }, (_, at) => 40 * (1 + ((at % 24) >> 3) + 3 * Math.floor(at / 192)));
  const exif = joinBytes(
    "\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
    [code],
    "\0".repeat(6),
  );
  const size = code > 4 ? { width: 2, height: 3 } : { width: 3, height: 2 };
  const found = pixels(joinBytes(exif, jpg(24, 16, stored).subarray(2)), { size });
  expect(found.map((level) => Math.round(level / 40)).join("")).toBe(blocks);
});

test("scaling takes the mean of the area, for files and camera frames alike", () => {
  const size = { width: 2, height: 1 };
  const source = [0, 30, 60, 60, 90, 120];
  expect(pixels(pgm(3, 2, source), { size })).toEqual([40, 80]);
  expect([...imageToRow({ width: 3, height: 2, data: rgba(source) }, { size })]).toEqual([40, 80]);
  expect(pixels(pgm(2, 1, [0, 90]), { size: { width: 3, height: 2 } })).toEqual([0, 45, 90, 0, 45, 90]);
  expect(() => imageToRow({ width: 3, height: 2, data: [1] })).toThrow(/getImageData/);
});

test("classes come from folders, and rows in the order of their numbers", () => {
  const dataset = named(["set/s10/1.pgm", "set\\s2\\10.pgm", "set/s2/9.pgm"]);
  expect(dataset).toMatchObject({ ids: ["s2/9.pgm", "s2/10.pgm", "s10/1.pgm"], y: ["s2", "s2", "s10"] });
});

test.each([
  ["subject01.happy", "subject01"],
  ["subject01.glasses.gif", "subject01"],
  ["Mary_Ann_0003.jpg", "Mary_Ann"],
  ["cat.12.jpg", "cat"],
  ["cat12.PNG", "cat"],
  ["cat (2).png", "cat"],
  ["obj7__35.png", "obj7"],
  ["3_14.png", 3],
])("in one folder, %s is of class %s", (name, label) => {
  expect(named([name]).y).toEqual([label]);
});

test("a layout that could be read two ways is not guessed", () => {
  const nested = ["train/cat/1.png", "test/dog/1.png"];
  expect(() => named(nested)).toThrow(/could be "test" or "dog"/);
  expect(named(nested, { label: "parent" }).y).toEqual(["dog", "cat"]);
  expect(named(nested, { label: "folder" }).y).toEqual(["test", "train"]);
  expect(() => named(["cat/1.png", "2.png"])).toThrow(/"2.png" is in no class's folder/);
});

test("a file of labels is joined by path", () => {
  expect(named(["1.png", "2.png"], { labels: utf8("file,label\n2.png,b\n1.png,a\n") }).y).toEqual(["a", "b"]);
});

test("a folder's stray files are counted, and a link to itself is not followed", async () => {
  write("faces/a/1", png(3, 2, levels));
  write("faces/b/1.png", gif(3, 2, levels));
  for (const stray of ["README", ".DS_Store", "a/._1.png", "b/Thumbs.db"]) write(`faces/${stray}`, "text");
  symlinkSync(join(folder, "faces"), join(folder, "faces/a/again"), "junction");
  const dataset = await readDataset(join(folder, "faces"));
  expect([rowsOf(dataset), dataset.y, dataset.imageSize]).toEqual([
    [levels, levels],
    ["a", "b"],
    { width: 3, height: 2 },
  ]);
  expect(dataset.notes.join()).toMatch(/4 other files/);
});

test.each([
  ["of another size", pgm(2, 1, [0, 0]), /"b\/1.png" is 2x1, but "a\/1.png" is 3x2.*--size/],
  ["cut short", png(3, 2, levels).subarray(0, 45), /b\/1.png: The PNG data is damaged/],
  ["with more pixels than its frame", gif(3, 2, levels).fill(1, 788, 789), /b\/1.png: The GIF's data does not fit/],
  ["of another format", utf8("RIFF....WEBP"), /b\/1.png: This is not a PGM, PNG, JPEG or GIF/],
])("an image %s is named", (_, bytes, message) => {
  const files = [
    { path: "a/1.png", bytes: png(3, 2, levels) },
    { path: "b/1.png", bytes },
  ];
  expect(() => parseImages(files)).toThrow(message);
});
