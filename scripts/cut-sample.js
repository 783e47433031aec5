// Cuts examples/fashion-sample.npz from Fashion-MNIST: the first 60 pictures of each class in its test file.
// usage: node scripts/cut-sample.js [FOLDER]    The default folder is that of Debian's dataset-fashion-mnist.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, zipSync } from "fflate";

const NAMES = ["T-shirt", "Trouser", "Pullover", "Dress", "Coat", "Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"];
const PER_CLASS = 60;
const PIXELS = 28 * 28;

const folder = process.argv[2] ?? "/usr/share/datasets/fashion-mnist";
const read = (name, headerBytes) => gunzipSync(readFileSync(join(folder, name))).subarray(headerBytes);
const images = read("t10k-images-idx3-ubyte.gz", 16);
const labels = read("t10k-labels-idx1-ubyte.gz", 8);

const taken = NAMES.map(() => 0);
const rows = [...labels.keys()].filter((row) => taken[labels[row]]++ < PER_CLASS);

function npy(type, shape, values) {
  const header = `${`{'descr': '${type}', 'fortran_order': False, 'shape': (${shape}), }`.padEnd(117)}\n`;
  const start = Buffer.from([0x93, ...Buffer.from("NUMPY"), 1, 0, header.length, 0]);
  return Buffer.concat([start, Buffer.from(header), Buffer.from(values.buffer)]);
}

const width = Math.max(...NAMES.map((name) => name.length));
const X = Uint8Array.from(rows.flatMap((row) => [...images.subarray(row * PIXELS, (row + 1) * PIXELS)]));
const y = Uint32Array.from(rows.map((row) => NAMES[labels[row]].padEnd(width, "\0")).join(""), (c) => c.charCodeAt(0));
const files = { "X.npy": npy("|u1", `${rows.length}, ${PIXELS}`, X), "y.npy": npy(`<U${width}`, `${rows.length},`, y) };
writeFileSync("examples/fashion-sample.npz", zipSync(files, { level: 9, mtime: "2017-08-25" }));
