// Writes the made-up studies that the guide works through, into the current folder.
import { mkdirSync, writeFileSync } from "node:fs";

let state = 1;
/** Park and Miller's generator, so that every run writes the same files. */
function uniform() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function write(name, rows) {
  writeFileSync(name, rows.map((row) => `${row.join(name.endsWith(".tsv") ? "\t" : ",")}\n`).join(""));
}

// Read counts of 500 genes. Library sizes differ about tenfold, and only the five markers differ between the classes.
const LOG_FOLD_CHANGES = [1.1, -1.1, 0.9, -0.9, 0.8];
const genes = times(500, (at) => ({
  name: at < LOG_FOLD_CHANGES.length ? `MARKER${at + 1}` : `GENE${at + 1}`,
  level: at < LOG_FOLD_CHANGES.length ? 5 : 3 + 2 * normal(),
  change: LOG_FOLD_CHANGES[at] ?? 0,
}));

function writeCohort(name, prefix, size) {
  const samples = times(size, (at) => ({ id: `${prefix}${at + 1}`, isTumour: at % 5 < 2, depth: 0.6 * normal() }));
  const count = (gene, { isTumour, depth }) =>
    Math.floor(Math.exp(gene.level + depth + (isTumour ? gene.change : 0) + 0.5 * normal()) + uniform());
  const lines = genes.map((gene) => [gene.name, ...samples.map((sample) => count(gene, sample))]);
  write(`${name}.tsv`, [["gene", ...samples.map(({ id }) => id)], ...lines]);
  write(`${name}-samples.csv`, [
    ["sample", "status"],
    ...samples.map(({ id, isTumour }) => [id, isTumour ? "tumour" : "normal"]),
  ]);
}
writeCohort("discovery", "D", 60);
writeCohort("validation", "V", 40);

// Absorbance spectra of flour, three scans of each batch. Each scan has its own scatter and offset, each batch its own
// chemistry, and an adulterant adds a faint band at 1,450 nm.
const wavelengths = times(150, (at) => 1100 + 4 * at);
const band = (centre, width) => wavelengths.map((nm) => Math.exp(-0.5 * ((nm - centre) / width) ** 2));
const [bands, adulterant] = [times(12, (at) => band(1120 + 50 * at, 35)), band(1450, 14)];

function writeSpectra(name, prefix, batches) {
  const rows = times(batches, (batch) => {
    const amounts = bands.map((_, at) => 0.2 + 0.1 * (at % 3) + 0.02 * normal());
    const added = batch % 2 === 1 ? 0.012 * (1 + 0.3 * normal()) : 0;
    const pure = wavelengths.map((_, at) =>
      bands.reduce((total, shape, j) => total + amounts[j] * shape[at], added * adulterant[at]),
    );
    return times(3, () => {
      const [scatter, offset] = [1 + 0.15 * normal(), 0.1 * normal()];
      const scan = pure.map((value) => (scatter * value + offset + 0.002 * normal()).toFixed(5));
      return [`${prefix}${batch + 1}`, batch % 2 === 1 ? "adulterated" : "pure", ...scan];
    });
  });
  write(name, [["batch", "class", ...wavelengths], ...rows.flat()]);
}
writeSpectra("flour.csv", "B", 40);
writeSpectra("new-flour.csv", "N", 16);

// One scan of each sample of grain. Its oil, in per cent, has a band at 1,390 nm, and the laboratory's value is good to 0.05.
function writeGrain(name, prefix, samples) {
  const oilBand = band(1390, 12);
  const rows = times(samples, (sample) => {
    const [oil, scatter, offset] = [3.5 + 0.4 * normal(), 1 + 0.03 * normal(), 0.1 * normal()];
    const amounts = bands.map((_, at) => 0.2 + 0.1 * (at % 3) + 0.02 * normal());
    const pure = wavelengths.map((_, at) =>
      bands.reduce((total, shape, j) => total + amounts[j] * shape[at], 0.02 * oil * oilBand[at]),
    );
    const scan = pure.map((value) => (scatter * value + offset + 0.001 * normal()).toFixed(5));
    return [`${prefix}${sample + 1}`, (oil + 0.05 * normal()).toFixed(2), ...scan];
  });
  mkdirSync(name, { recursive: true });
  for (const [id, , ...scan] of rows)
    write(`${name}/${id}.csv`, [["wavelength", "absorbance"], ...wavelengths.map((nm, at) => [nm, scan[at]])]);
  return rows.map(([id, oil]) => [id, oil]);
}
write("oil.csv", [["sample", "oil"], ...writeGrain("grain", "G", 150), ...writeGrain("new-grain", "H", 40)]);

// Samples of three kinds of tissue. Of 200 measurements, two are higher in benign growths and two in malignant ones.
function writeTissue(name, prefix, samples) {
  const names = times(200, (at) => (at < 4 ? `MARKER${at + 1}` : `PROTEIN${at + 1}`));
  const rows = times(samples, (sample) => [
    `${prefix}${sample + 1}`,
    ["benign", "malignant", "healthy"][sample % 3],
    ...names.map((_, at) => (5 + normal() + (at < 4 && at >> 1 === sample % 3 ? 2.5 : 0)).toFixed(3)),
  ]);
  write(name, [["sample", "diagnosis", ...names], ...rows]);
}

writeTissue("tissue.csv", "T", 60);
writeTissue("new-tissue.csv", "U", 30);

// Noisy grey pictures of three shapes, each a little off centre. A shape is given by a point's distance from its outline.
const SIDE = 24;
const OUTLINES = {
  ring: (x, y) => Math.hypot(x, y) - 6,
  square: (x, y) => Math.max(Math.abs(x), Math.abs(y)) - 6,
  cross: (x, y) => Math.min(Math.abs(x), Math.abs(y)),
};
for (const [shape, distance] of Object.entries(OUTLINES)) {
  mkdirSync(`shapes/${shape}`, { recursive: true });
  for (let number = 1; number <= 15; number++) {
    const [left, top] = times(2, () => SIDE / 2 + 1.5 * normal());
    const pixels = Uint8ClampedArray.from({ length: SIDE * SIDE }, (_, at) => {
      const away = distance((at % SIDE) - left, Math.floor(at / SIDE) - top);
      return 50 + 150 * Math.exp(-away * away) + 15 * normal();
    });
    writeFileSync(
      `shapes/${shape}/${number}.pgm`,
      Buffer.concat([Buffer.from(`P5 ${SIDE} ${SIDE} 255\n`), Buffer.from(pixels)]),
    );
  }
}
