import { encode } from "fast-png";
import { expect, test } from "vitest";
import { imageToRow, parseDataset, parseImages } from "../../src/io/index.js";
import { npy } from "../support/files.js";

const read = (text, options?) => parseDataset(new TextEncoder().encode(text), options);
const header = (last) =>
  `# Made up\r\n@problemName Made\r\n@timeStamps false\r\n@univariate false\r\n${last}\r\n@data\r\n`;
const classes = header("@classLabel true 1 2");

test("a .ts file gives its channels, labels and missing values", () => {
  const text = `${classes}1,2,3:4,?,6:1\r\n\r\n7,8,9:1e1,11,NaN:2\r\n`;
  expect(() => read(text)).toThrow(/Line 7, channel 2, value 2 is missing/);
  const { X, y, series, missing, format } = read(text, { allowMissing: true });
  expect([[...X.values], y, series, missing, format]).toEqual([
    [1, 2, 3, 4, Number.NaN, 6, 7, 8, 9, 10, 11, Number.NaN],
    [1, 2],
    { channels: 2 },
    2,
    "ts",
  ]);
});

test("unequal lengths are resampled, and new rows get the training rows' length", () => {
  const first = read(`${classes}0,2,4:1\n0,4:2\n0,1,2,3,4:1\n`);
  expect([[...first.X.values], first.series]).toEqual([[0, 2, 4, 0, 2, 4, 0, 2, 4], { channels: 1, length: 3 }]);
  expect(first.notes).toEqual(["The series have 2 to 5 values, and were resampled to 3."]);
  expect([...read(`${header("@classLabel false")}1,3\n`, { like: first.reading }).X.values]).toEqual([1, 2, 3]);
  const even = read(`${classes}0,2,4:1\n1,2,4:2\n`);
  expect(() => read(`${classes}1,3:4,5:1\n`, { like: even.reading })).toThrow(
    /2 channels of 2 values, but the training rows had 1 channel of 3/,
  );
});

test("@targetLabel gives numbers to predict", () => {
  expect(read(`${header("@targetLabel true")}1,2:0.50\n3,5:-1e2\n`)).toMatchObject({ y: [0.5, -100], numbers: true });
});

test.each([
  [`${classes}1,2:3,4:1\n1,2:2\n`, /Line 8 has 1 channel, but line 7 has 2/],
  [`${classes}1,x:1\n`, /Line 7, channel 1 has "x" as value 2/],
  [`${classes}1,2:3,4\n`, /Line 7 has no label/],
  [classes, /no line after @data/],
  [`${classes.replace("Stamps false", "Stamps true")}(0,1),(1,2):1\n`, /time stamp/],
])("a faulty .ts file is refused: %#", (text, message) => expect(() => read(text)).toThrow(message));

test("an array of three dimensions is series in either order, or with a size pictures", () => {
  const values = Float32Array.from({ length: 12 }, (_, at) => at);
  const { X, series } = parseDataset(npy("<f4", [2, 2, 3], values));
  expect([X.rows, [...X.values], series]).toEqual([2, [...values], { channels: 2 }]);
  const turned = Buffer.from(npy("<f4", [2, 2, 3], Float32Array.of(0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11)))
    .toString("latin1")
    .replace("False", "True ");
  expect([...parseDataset(Buffer.from(turned, "latin1")).X.values]).toEqual([...values]);
  expect(parseDataset(npy("<f4", [2, 2, 3], values), { size: { width: 3, height: 2 } })).toMatchObject({
    imageSize: { width: 3, height: 2 },
    series: undefined,
  });
});

test("a table is series when told, and then loses no column that counts up", () => {
  const text = Array.from({ length: 10 }, (_, row) => `${row},${(row * row) % 7},0.5,${row % 3},${"ab"[row % 2]}`).join(
    "\n",
  );
  expect(read(text, { channels: 2 })).toMatchObject({ X: { columns: 4 }, series: { channels: 2 } });
  expect(read(text, { series: true }).series).toEqual({ channels: 1 });
  expect(() => read(text, { channels: 3 })).toThrow(/4 columns of measurements, which are not 3 channels/);
});

test("pictures keep their colour unless all are grey, or grey is asked for", () => {
  const file = (path, data) => ({
    path,
    bytes: encode({ width: 2, height: 1, channels: 3, data: Uint8Array.from(data) }),
  });
  const [grey, red] = [file("a/1.png", [10, 10, 10, 20, 20, 20]), file("b/1.png", [200, 0, 0, 0, 0, 100])];
  const mixed = parseImages([grey, red]);
  expect([[...mixed.X.values], mixed.imageSize]).toEqual([
    [10, 10, 10, 20, 20, 20, 200, 0, 0, 0, 0, 100],
    { width: 2, height: 1, channels: 3 },
  ]);
  expect(parseImages([grey]).imageSize).toEqual({ width: 2, height: 1 });
  expect([...parseImages([red], { grey: true }).X.values]).toEqual(
    [59.8, 11.4].map((level) => expect.closeTo(level, 9)),
  );
  expect([
    parseImages([red], { like: { features: 2 } }).X.columns,
    parseImages([grey], { like: { features: 6 } }).X.columns,
  ]).toEqual([2, 6]);
  const size = { width: 1, height: 1, channels: 3 };
  expect([...imageToRow({ width: 2, height: 1, data: [200, 0, 0, 255, 0, 0, 100, 255] }, { size })]).toEqual([
    ...parseImages([red], { size }).X.values,
  ]);
});
