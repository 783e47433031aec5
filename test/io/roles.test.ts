import { describe, expect, test } from "vitest";
import { inspectDataset, rolesFor, withRole } from "../../src/io/inspect.js";
import { npy, rowsOf, utf8 } from "../support/files.js";
import { lines, noise, read, refusal, times } from "../support/tables.js";

const next = noise();
const rolesOf = ({ roles }) => Object.fromEntries(roles.map(({ name, role }) => [name, role]));
const half = (at, rows) => (2 * at < rows ? "a" : "b");

describe("a header of numbers", () => {
  const spectra = (head, first) => [
    head,
    ...times(6, (at) => [...first(at), ...times(head.length - first(0).length, next)]),
  ];
  const waves = times(12, (at) => 700 + 10.5 * at);
  const counts = (at) => times(4, (column) => 50 + ((at * 7 + column * 13) % 31));

  test.each([
    ["wavelengths after a heading", spectra(["Sample/nm", 700, 710.5, 721], (at) => [`S${at}`])],
    ["falling wavenumbers", spectra(["wavenumber (cm-1)", 4000, 3998, 3996], (at) => [`oil ${at}`])],
    [
      "wavelengths after a word of another language",
      spectra(["Échantillon", ...waves.slice(0, 6)], (at) => [`E${at}`]),
    ],
    ["wavelengths after an empty corner", spectra(["", ...waves.slice(0, 6)], (at) => [`S${at}`])],
    ["wavelengths alone", spectra(waves, () => [])],
    ["wavelengths after the labels' heading", spectra(["fruit", ...waves], (at) => ["uv"[at % 2]])],
    ["three gene numbers after the labels' heading", spectra(["outcome", 7157, 672, 1956], (at) => ["uv"[at % 2]])],
    ["gene numbers alone", spectra([7157, 672, 1956, 5290, 3845, 4609], () => [])],
    ["gene numbers above counts", [["sample", 7157, 672, 1956, 5290], ...times(6, (at) => [`S${at}`, ...counts(at)])]],
    ["R's, one cell short", [[7157, 672, 1956, 5290], ...times(6, (at) => [`S${at}`, ...counts(at)])]],
  ])("is no row: %s", (_, rows) => {
    const { X, featureNames } = read(rows);
    expect([X.rows, featureNames.at(-1)]).toEqual([6, String(rows[0].at(-1))]);
  });

  test.each([
    ["three gene numbers", spectra([7157, 672, 1956], () => [])],
    [
      "counts beside an odd name",
      [["Probe-Nr", 61, 55, 72, 58].with(0, "Muster"), ...times(6, (at) => [`S${at}`, ...counts(at)])],
    ],
  ])("is asked about where it could be data: %s", (_, rows) => {
    expect(refusal(rows).option).toBe("header");
    expect([true, false].map((header) => read(rows, { header }).X.rows)).toEqual([6, 7]);
  });

  test("is not seen in tables that have none", () => {
    for (let trial = 0; trial < 150; trial++) {
      const first = [[], ["sample"], ["gene "]][trial % 3];
      const rows = times(4 + (trial % 9), (at) => [
        ...first.map((stem) => `${stem}${at}`),
        ...times(2 + (trial % 11), next),
      ]);
      expect(read(rows).X.rows).toBe(rows.length);
    }
    expect(read("gene A,1,2\ngene B,3,5\ngene C,4,1\n", { transpose: true }).featureNames).toHaveLength(3);
  });

  test("is known by the names that a model needs, in any spelling", () => {
    expect(rowsOf(read("672,7157\n5.2,1.1\n", { columns: ["7157", "672"] }))).toEqual([[1.1, 5.2]]);
    expect(rowsOf(read("id;1100;1102,50\nu;1;2\n", { columns: ["1102.5", "1100.0"] }))).toEqual([[2, 1]]);
    expect(read("id,1100.0,1102.0\nu,1,2\n", { ignore: ["1100"] }).featureNames).toEqual(["1102.0"]);
  });
});

describe("no row is lost", () => {
  test("whose label, id or first cell starts like a comment", () => {
    expect(read("class,a\nx,1\n# 2,5\nx,3\n# 2,6\n! b,7\n").y).toEqual(["x", "# 2", "x", "# 2", "! b"]);
    expect(read("id,a\nu,1\n# 2,5\nv,3\n").ids).toEqual(["u", "# 2", "v"]);
    expect(read("a,b\n1,2\n#N/A,#N/A\n#DIV/0!,\n9,8\n", { allowMissing: true }).X.rows).toBe(4);
    expect(read("id,a,b\nu,1,2\n#7,NA,NA\n", { allowMissing: true }).ids).toEqual(["u", "#7"]);
  });

  test.each(["a,b\n1,2\n# 3,4\n5,6\n", "id,b\nS1,2\n# S2,4\nS3,6\n"])(
    "but one that is commented out, with a note",
    (text) => {
      const { X, notes } = read(text);
      expect([X.rows, notes]).toEqual([2, expect.arrayContaining(["Passed over line 3, as commented out."])]);
    },
  );

  test("that is all empty, where answers are matched to rows by order", () => {
    expect(read("a,b\n1,2\n,\n9,8\n,\n", { columns: ["a", "b"], allowMissing: true }).X.rows).toBe(3);
    expect(read("a,b\n1,2\n,\n9,8\n", { columns: ["a", "b"] }).notes.join()).toMatch(
      /line 3, where every cell is empty/,
    );
  });

  test("to the header option, where the header is a comment", () => {
    expect(read("# a,b\n1,2\n5,3\n", { header: true })).toMatchObject({ X: { rows: 2 }, featureNames: ["a", "b"] });
  });
});

describe("a column that counts the rows", () => {
  const table = (count) => [["a", "n", "class"], ...times(30, (at) => [next(), count(at), half(at, 30)])];

  test.each([
    ["from 1", (at) => at + 1],
    ["from 1001", (at) => at + 1001],
    ["down", (at) => 30 - at],
    ["with rows removed", (at) => at + Math.floor(at / 4)],
    ["after sorting", (at) => (at * 7) % 30],
  ])("is left out: %s", (_, count) => {
    const rows = table(count);
    const dataset = read(rows);
    expect([dataset.featureNames, rowsOf(dataset).flat()]).toEqual([["a"], rows.slice(1).map(([a]) => a)]);
    expect(dataset.remarks).toEqual([
      { message: expect.stringContaining("counts the rows"), option: "keep", column: "n" },
    ]);
    expect(read(rows, { keep: ["n"] }).featureNames).toEqual(["a", "n"]);
  });

  test("is left out of an array too, and of later arrays by its position", () => {
    const array = (rows) => npy("<f8", [rows.length, rows[0].length], Float64Array.from(rows.flat()));
    const { X, reading } = read(array(times(10, (at) => [at % 2, at, next(), next()])), { label: 1 });
    expect(X.columns).toBe(2);
    for (const row of [
      [1, 10, 0.5, 7],
      [10, 0.5, 7],
      [0.5, 7],
    ])
      expect(rowsOf(read(array([row]), { like: reading }))).toEqual([[0.5, 7]]);
  });
});

describe("words beside the labels", () => {
  const rows = [
    ["name", "Code", "sex", "kind", "a"],
    ...times(24, (at) => [`n${at}`, `P${at >> 1}`, "fm"[at % 2], half(at, 24), next()]),
  ];

  test("are annotations, unless they repeat as patients do", () => {
    expect(refusal(rows, { label: "kind" })).toMatchObject({
      option: "group",
      message: expect.not.stringContaining("ignore"),
    });
    const dataset = read(rows, { label: "kind", group: "Code" });
    expect(rolesOf(dataset)).toEqual({ name: "id", Code: "group", sex: "annotation", kind: "label", a: "measurement" });
    expect(dataset.notes).toContain('Column "sex" is left out, as it holds words.');
  });

  test("are shown with their first cells even where the file is refused, and can be given roles one by one", () => {
    const inspect = (options) => inspectDataset(utf8(lines(rows)), options);
    const first = inspect({});
    expect([first.error.option, first.roles[1].preview]).toEqual(["label", ["P0", "P0", "P1", "P1", "P2"]]);
    expect(rolesFor(first.roles[3])).toContain("label");
    const labelled = withRole({ ignore: ["kind"] }, first.roles[3], "label");
    const code = inspect(labelled).roles[1];
    expect(code.suggested).toBe("group");
    expect(new Set(inspect(withRole(labelled, code, "group")).dataset.groups).size).toBe(12);
  });

  test.each(["5.1 mg", "<0.2"])("are refused where they are measurements, such as %s", (cell) => {
    expect(refusal(`a,b,class\n1,${cell},u\n2,${cell},v\n`).message).toContain(`"${cell}", which is not a number`);
  });

  test("are refused where they are most of the table", () => {
    const genotypes = [
      ["class", "age", ...times(12, (at) => `rs${at}`)],
      ...times(4, (at) => [at % 2, 30, ...times(12, () => "AB")]),
    ];
    expect(refusal(genotypes).message).toMatch(/"AB", which is not a number/);
  });

  test("outweigh a column of fractions that is named y, and are weighed against whole numbers", () => {
    expect(read("a,y,kind\n1,0.5,u\n2,1.5,u\n3,2.25,v\n").y).toEqual(["u", "u", "v"]);
    expect(refusal("a,y,sex\n1,0,f\n2,1,f\n3,1,m\n").option).toBe("label");
  });
});

test("numbers that name patients or samples are no measurements", () => {
  expect(read("Patient,run_id,lipid,class\n4,9,1,u\n7,3,2,v\n").featureNames).toEqual(["lipid"]);
});

describe("repeated names", () => {
  const columns = read("a,a,b\n1,2,3\n").featureNames;

  test("are matched only where the whole order is the same, with a note", () => {
    expect(read("a,a,b\n4,5,6\n", { columns }).notes.join()).toMatch(/Several columns are named "a"/);
    expect(() => read("b,a,a\n6,5,4\n", { columns })).toThrow(/cannot be matched by name/);
    expect(() => read("a,b,a\n1,2,3\n", { columns: ["a", "b"] })).toThrow(/cannot be matched by name/);
    expect(() => read("b,a\n1,2\n", { columns: ["a", "b"], allColumns: columns })).toThrow(/cannot be matched by name/);
    expect(rowsOf(read("a#2,b,a\n5,6,4\n", { columns }))).toEqual([[4, 5, 6]]);
  });

  test("cannot be named as the labels, and are ignored together", () => {
    const text = "k,a,k\nu,1,x\nv,2,y\n";
    expect(refusal(text, { label: "k" }).message).toMatch(/2 columns are named "k".*1, 3/);
    expect(read(text, { label: 3, id: 1 }).y).toEqual(["x", "y"]);
    expect(read("k,a,k\n1,2,3\n", { ignore: ["k"] }).featureNames).toEqual(["a"]);
  });
});

describe("choosing rows", () => {
  const text = "id,a,class\nq,NA,\nr,1,1\ns,oops,QC\nt,3,2\nu,4,3\n";

  test("keeps the classes named, and does not mind faults in the other rows", () => {
    const dataset = read(text, { classes: ["1", 3] });
    expect(dataset).toMatchObject({ y: [1, 3], ids: ["r", "u"], missing: 0 });
    expect([...dataset.X.values]).toEqual([1, 4]);
    expect(() => read(text, { classes: ["QC"] })).toThrow(/Line 4.*"oops"/);
    expect(() => read(text, { classes: ["7"] })).toThrow(/No row is labelled "7". The labels are "1", "QC"/);
  });

  test("passes over rows with no label only when asked", () => {
    const controls = "id,a,class\nq,5,\nr,1,u\ns,2,NA\nt,3,v\n";
    expect(refusal(controls).option).toBe("skipUnlabelled");
    expect(read(controls, { skipUnlabelled: true })).toMatchObject({
      ids: ["r", "t"],
      notes: expect.arrayContaining(['Passed over 2 rows with no label: "q", "s".']),
    });
    expect(refusal("a,b\n1,2\n", { skipUnlabelled: true }).option).toBe("label");
  });

  test("mends a list that was cut inside a name", () => {
    const commas = '"1,3-diol","b, c",d,class\n1,2,3,"u, v"\n4,5,6,w\n';
    const dataset = read(commas, { ignore: ["1", "3-diol", "b", "c"], classes: ["u", "v"] });
    expect(dataset).toMatchObject({ featureNames: ["d"], y: ["u, v"] });
  });
});

test("an option that a format has no use for is refused or noted", () => {
  expect(refusal("a,b\n1,2\n", { sheet: 1 }).option).toBe("sheet");
  expect(read("1 1:2\n", { decimal: "," }).remarks).toMatchObject([{ option: "decimal" }]);
});
