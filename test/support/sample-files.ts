import { blobs } from "./blobs.js";

export const AWKWARD_NAMES = ["</script><script>window.ran=1</script>", "=SUM(A1)", "__proto__", "Müller", 'a,"b"'];

export function toCsv(rows) {
  return rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join()).join("\n");
}

/** A folder of PGM files by path: a subfolder for each person, whose pictures share a pattern beneath their noise. */
export function faceFiles({ people = 10, each = 10, width = 12, height = 14, gap = 1 } = {}) {
  const { X, y } = blobs({ rows: people * each, columns: width * height, classes: people, gap });
  const header = Buffer.from(`P5\n${width} ${height}\n255\n`);
  const pgm = (row) => Buffer.concat([header, Buffer.from(Uint8ClampedArray.from(row, (x) => 128 + 25 * x).buffer)]);
  return Object.fromEntries(X.map((row, at) => [`person${y[at]}/${at}.pgm`, pgm(row)]));
}

/** A header and four samples from each of 30 patients. A patient's samples are alike, and the diagnosis is random. */
export function patientRows() {
  const { X, y } = blobs({ rows: 120, columns: 60, classes: 30, gap: 3 });
  const rows = X.map((row, at) => [
    `É${y[at]}-${Math.floor(at / 30)}`,
    `P${y[at] + 1}`,
    y[at] % 2 === 0 ? "Bénin" : "Dégénéré",
    ...row.map((x) => Number((20 + x).toFixed(3))),
  ]);
  return [["Échantillon", "Patient", "Diagnostic", ...X[0].map((_, column) => `Protéine ${column}`)], ...rows];
}
