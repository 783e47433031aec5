import { readdirSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseDataset } from "../../src/io/index.js";
import { readDataset } from "../../src/node/index.js";
import { joinBytes, npy, npyText, npz, rowsOf, utf8 } from "../support/files.js";
import { sharedData, testWithData } from "../support/shared-data.js";

describe("NumPy", () => {
  const X = npy("<f8", [2, 3], Float64Array.of(0, 1, 2, 3, 4, 5));

  test.each([
    ["|b1", Uint8Array.of(1, 0), [1, 0]],
    ["|i1", Int8Array.of(-128, 127), [-128, 127]],
    ["|u1", Uint8Array.of(255, 0), [255, 0]],
    ["<i2", Int16Array.of(-300, 2), [-300, 2]],
    [">u2", Uint8Array.of(1, 2, 255, 0), [258, 65280]],
    ["<i4", Int32Array.of(-70000, 2), [-70000, 2]],
    ["<u4", Uint32Array.of(4e9, 2), [4e9, 2]],
    ["<i8", BigInt64Array.of(-5n, 2n ** 60n), [-5, 2 ** 60]],
    ["<u8", BigUint64Array.of(2n ** 63n, 1n), [2 ** 63, 1]],
    ["<f2", Uint16Array.of(0xc100, 0x0001), [-2.5, 2 ** -24]],
    ["<f4", Float32Array.of(0.5, -8), [0.5, -8]],
    [">f8", Uint8Array.of(0x3f, 0xf8, ...Array(14).fill(0)), [1.5, 0]],
  ])("reads the type %s", (type, data, values) => {
    expect(rowsOf(parseDataset(npy(type, [1, 2], data)))).toEqual([values]);
  });

  test("undoes Fortran order, transposes, and takes labels from a column or a second file", () => {
    expect([...parseDataset(npy("|u1", [2, 3], Uint8Array.of(0, 1, 2, 3, 4, 5), true)).X.values]).toEqual([
      0, 2, 4, 1, 3, 5,
    ]);
    expect([...parseDataset(X, { transpose: true }).X.values]).toEqual([0, 3, 1, 4, 2, 5]);
    expect(parseDataset(X, { label: "last" })).toMatchObject({ y: [2, 5], X: { columns: 2 } });
    expect(parseDataset(X, { labels: npyText(["a", "ü"]) }).y).toEqual(["a", "ü"]);
  });

  test("finds an archive's labels, names and groups, and leaves other arrays unread", () => {
    const arrays = { X, y: npyText(["cat", "Müller"]), feature_names: npyText(["a", "b", "c"]) };
    const file = npz({ ...arrays, site: npy("|S2", [2], utf8("n\0sw")), extra: npy("|O", [1], utf8("?")) });
    expect(parseDataset(file, { group: "site" })).toMatchObject({
      y: ["cat", "Müller"],
      featureNames: ["a", "b", "c"],
      groups: ["n", "sw"],
    });
  });

  test.each([
    [npy("|O", [1], utf8("?")), /Python objects/],
    [npy("<c16", [1], new Float64Array(2)), /"<c16"/],
    [npy("<f8", [2, 2], new Float64Array(3)), /cut short/],
    [npy("<f8", [1, 2], Float64Array.of(1, Number.NaN)), /\[0,1\] is missing.*--impute/],
    [npz({ X, y: npyText(["a"]) }), /"y" has the shape \(1\).*2 values/],
    [zipSync({ "X.npy": X }, { level: 0 }).fill(1, 170, 171), /checksum/],
    [npz({ a: X, b: X }), /"a", "b" is named X/],
    [zipSync({ "xl/workbook.xml": utf8("<a/>") }), /^[^\n]*Save As, "CSV UTF-8"\.$/],
    [joinBytes("MATLAB 5.0 MAT-file".padEnd(124), "\0\x01IM"), /^[^\n]*scipy\.io\.loadmat[^\n]*$/],
  ])("says what is wrong with file %#", (bytes, message) => {
    expect(() => parseDataset(bytes)).toThrow(message);
  });
});

describe("LIBSVM", () => {
  test("names columns by index, from 0 where the file has one", () => {
    const dataset = parseDataset(utf8("-1\n+1 qid:4 2:.5 0:7\n"));
    expect([rowsOf(dataset).flat(), dataset.y, dataset.featureNames]).toEqual([
      [0, 0, 0, 7, 0, 0.5],
      [-1, 1],
      ["0", "1", "2"],
    ]);
  });

  test("gives a model its columns, whichever the new file writes", () => {
    expect(rowsOf(parseDataset(utf8("1 2:5\n"), { columns: ["0", "1", "2", "3"] }))).toEqual([[0, 0, 5, 0]]);
    expect(rowsOf(parseDataset(utf8("1 1:4 9:5\n"), { columns: ["1", "2"] }))).toEqual([[4, 0]]);
  });

  test("groups rows by query", () => {
    expect(parseDataset(utf8("1 qid:4 1:1\n0 qid:9 1:2\n"), { group: "qid" }).groups).toEqual([4, 9]);
  });

  test("names the line of a bad or repeated cell", () => {
    expect(() => parseDataset(utf8("1 1:1\n1 2:x\n"))).toThrow(/Line 2 has "2:x"/);
    expect(() => parseDataset(utf8("1 1:1 1:2\n"))).toThrow(/Line 1 has the index 1 twice/);
  });

  test("is not mistaken for a table that holds times", () => {
    expect(parseDataset(utf8("id,a\nMon 10:30,1\n")).format).toBe("csv");
  });
});

describe("ARFF", () => {
  const head = "% note\n@RELATION r\n@attribute 'a b' REAL\n@attribute c {u, 'v,\\'w'}\n@attribute kind{p,q}\n@data\n";
  const read = (data, options?) => parseDataset(utf8(head + data), options);

  test.each(["2, 'v,\\'w', q % why\n0,u,p\n", '{0 2, 1 "v,\'w", 2 q}\n{}\n'])(
    "makes nominal columns one-hot: %j",
    (data) => {
      expect(read(data)).toMatchObject({ y: ["q", "p"], featureNames: ["a b", "c=u", "c=v,'w"] });
      expect(rowsOf(read(data)).flat()).toEqual([2, 0, 1, 0, 1, 0]);
    },
  );

  test("leaves all of a missing nominal cell's columns missing", () => {
    expect(rowsOf(read("1,?,p\n", { allowMissing: true }))).toEqual([[1, Number.NaN, Number.NaN]]);
  });

  test.each([
    ["1,z,p", /Line 7, column "c" has "z"/],
    ["1,u", /Line 7 has 2 values for 3 attributes/],
    ["{3 1}", /index from 0 to 2/],
    ["1,u,p,{5}", /weight/],
    ["1,u,?", /no label/],
  ])("refuses the row %s", (row, message) => {
    expect(() => read(row)).toThrow(message);
  });
});

describe("other programs' files", () => {
  const read = (path, options?) => readDataset(join(sharedData, path), options);

  testWithData("NPY files read to their known values", async () => {
    for (const name of readdirSync(join(sharedData, "formats/npy")).filter((file) => file.includes("_2x3_"))) {
      const expected = name.includes("corder") ? [0, 1, 2, 3, 4, 5] : [0, 2, 4, 1, 3, 5];
      expect((await read(`formats/npy/${name}`)).X).toEqual({
        rows: 2,
        columns: 3,
        values: Float64Array.from(expected),
      });
    }
    expect(await read("formats/npy/data_float64_2x3x4_corder.npy")).toMatchObject({
      X: { rows: 2, columns: 12 },
      series: { channels: 3 },
    });
    await expect(read("formats/npy/nans_inf.npy", { allowMissing: true })).rejects.toThrow(/not finite/);
  });

  testWithData("tables have their known shapes", async () => {
    const shapes = {
      "formats/arff/ionosphere.arff": [351, 34, 2],
      "formats/arff/iris.arff": [150, 4, 3],
      "formats/arff/openml292_australian_excerpt.arff": [85, 14, 2],
      "formats/arff/quoted_nominal_spaces.arff": [6, 1, 2],
      "formats/arff/vote.arff": [435, 32, 2],
      "formats/arff/weather.numeric.arff": [14, 7, 2],
      "formats/libsvm/heart_scale": [270, 13, 2],
      "formats/gif": [6, 320 * 243, 2],
      "mrmr/test_colon_s3.csv": [62, 2000, 2],
      "mrmr/test_leukemia_s3.csv": [72, 7070, 2],
      "mrmr/test_lung_s3.csv": [73, 325, 7],
    };
    for (const [path, shape] of Object.entries(shapes)) {
      const { X, y } = await read(path, { allowMissing: path.includes("vote") });
      expect([X.rows, X.columns, new Set(y).size], path).toEqual(shape);
    }
  });

  testWithData("sparse and missing cells have their known values", async () => {
    await expect(read("formats/arff/missing.arff")).rejects.toThrow(/--impute/);
    const missing = await read("formats/arff/missing.arff", { allowMissing: true });
    expect([...missing.X.values]).toEqual([1, 5, 2, 4, Number.NaN, Number.NaN]);
    const sparse = await read("formats/libsvm/svmlight_classification.txt");
    expect(sparse.y).toEqual([1, 2, 3, 4, 1, 2]);
    const cells = rowsOf(sparse)[0].flatMap((value, at) => (value === 0 ? [] : `${sparse.featureNames[at]}:${value}`));
    expect(cells).toEqual(["3:2.5", "11:-5.2", "16:1.5"]);
  });

  testWithData("plain PGM files equal their binary twins", async () => {
    for (const name of ["hopper_8bit", "hopper_16bit"]) {
      expect(rowsOf(await read(`formats/pgm/${name}_plain.pgm`))).toEqual(
        rowsOf(await read(`formats/pgm/${name}.pgm`)),
      );
    }
    expect(Math.max(...(await read("formats/pgm/feep.ascii.pgm")).X.values)).toBe(255);
  });

  testWithData("the folder of faces equals NumPy's copy of it", async () => {
    const [folder, table] = [await read("orl"), await read("tables/orl.npz")];
    expect(folder.X.values.findIndex((value, at) => value !== table.X.values[at])).toBe(-1);
    expect(folder.y).toEqual(table.y.map((index) => `s${index + 1}`));
  });
});
