import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import CRC32 from "crc-32";
import { expect, test } from "vitest";
import { imageToRow, parseDataset, parseImages } from "../../src/io/index.js";
import { readDataset } from "../../src/node/index.js";
import { joinBytes, pgm, rowsOf, scratchFolder, utf8 } from "../support/files.js";
import { gif, jpg, png, rgba, tif } from "../support/images.js";

const { folder, write } = scratchFolder();
const levels = [0, 85, 170, 255, 255, 0];
/** An image's grey levels, once they are seen to be those of its colours. */
function pixels(bytes, options?) {
  const [[grey], [given]] = [{ ...options, grey: true }, options].map((own) => rowsOf(parseDataset(bytes, own)));
  const mixed = (at) => 0.299 * given[3 * at] + 0.587 * given[3 * at + 1] + 0.114 * given[3 * at + 2];
  if (given.length > grey.length) expect(grey).toEqual(grey.map((_, at) => expect.closeTo(mixed(at), 8)));
  return grey;
}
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

test("a PNG is set upright by its Exif chunk", () => {
  const body = joinBytes("eXIfMM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06", "\0".repeat(6));
  const checksum = Buffer.alloc(4);
  checksum.writeInt32BE(CRC32.buf(body));
  const plain = png(3, 2, [1, 2, 3, 4, 5, 6]);
  const turned = joinBytes(plain.subarray(0, 33), [0, 0, 0, body.length - 4], body, checksum, plain.subarray(33));
  expect(pixels(turned)).toEqual([4, 1, 5, 2, 6, 3]);
});

test("a JPEG's frame says how it is coded", () => {
  const grey = Buffer.from(jpg(8, 8, Array(64).fill(200)));
  const frame = grey.indexOf("\xff\xc0", 0, "latin1");
  // Without its JFIF segment and under Adobe's, the luminance of 200 and the chroma of 128 are red, green and blue.
  const asRgb = joinBytes("\xff\xd8\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0", grey.subarray(20));
  expect(pixels(asRgb)[0]).toBeCloseTo(0.299 * 200 + 0.701 * 128, 0);
  expect(() => pixels(grey.with(frame + 4, 12))).toThrow(/is 12-bit/);
  expect(() => pixels(grey.with(frame + 1, 0xc9))).toThrow(/is arithmetic-coded/);
  expect(() => pixels(grey.with(frame + 1, 0xc3))).toThrow(/is lossless/);
});

const thrice = (values) => values.flatMap((value) => [value, value, value]);
const ramp = Array.from({ length: 256 }, (_, at) => 257 * (255 - at));

test.each([
  ["in strips", [levels.slice(0, 3), levels.slice(3)], { 278: 1 }],
  ["of 16 bits", [levels.flatMap((level) => [level, level])], { 258: 16 }],
  ["of floats", [new Uint8Array(Float32Array.from(levels).buffer)], { 258: 32, 339: 3 }],
  ["with white as zero", [levels.map((level) => 255 - level)], { 262: 0 }],
  ["with a palette", [levels.map((level) => 255 - level)], { 262: 3, 320: [...ramp, ...ramp, ...ramp] }],
  ["in separate planes", [levels, levels, levels], { 262: 2, 277: 3, 284: 2 }],
  ["in coloured tiles", [thrice([0, 85, 255, 255]), thrice([170, 9, 0, 9])], { 262: 2, 277: 3, 322: 2, 323: 2 }],
  ["deflated, as differences", [deflateSync(Uint8Array.of(0, 85, 85, 255, 0, 1))], { 259: 8, 317: 2 }],
  ["as LZW", [[0x80, 0x00, 0x0a, 0xaa, 0xa7, 0xfb, 0xfc, 0x01, 0x01]], { 259: 5 }],
  ["as PackBits", [[2, 0, 85, 170, 255, 255, 0, 0]], { 259: 32773 }],
  ["upside down", [levels.toReversed()], { 274: 3 }],
])("a TIFF %s gives its levels", (_, blocks, tags) => {
  expect(pixels(tif(3, 2, blocks, tags))).toEqual(levels);
});

test("a TIFF that is cut short or of an unread kind is refused, and further pages are noted", () => {
  expect(() => pixels(tif(3, 2, [levels.slice(1)]))).toThrow(/does not fit/);
  expect(() => pixels(tif(3, 2, [levels], { 259: 7 }))).toThrow(/JPEG compression/);
  expect(parseDataset(tif(3, 2, [levels]).with(-4, 8)).notes.join()).toMatch(/Only the first page/);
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
