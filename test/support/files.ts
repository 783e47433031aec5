import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { afterAll } from "vitest";

export const utf8 = (text) => new TextEncoder().encode(text);

export const joinBytes = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part, "latin1"))));

/** An NPY file with the given header fields, and `data` as its bytes. */
export function npy(descr, shape, data, fortran = false) {
  const order = fortran ? "True" : "False";
  const header = `{'descr': '${descr}', 'fortran_order': ${order}, 'shape': (${shape.join(", ")},), }`.padEnd(117);
  return joinBytes("\x93NUMPY\x01\x00\x76\x00", `${header}\n`, new Uint8Array(data.buffer));
}

export function npyText(words) {
  const width = Math.max(...words.map((word) => word.length));
  const points = words.flatMap((word) => [...word.padEnd(width, "\0")].map((letter) => letter.codePointAt(0)));
  return npy(`<U${width}`, [words.length], Uint32Array.from(points));
}

export function npz(arrays) {
  const entries = Object.entries(arrays).map(([name, bytes]) => [`${name}.npy`, bytes]);
  return zipSync(Object.fromEntries(entries), { mtime: "2020-01-01T12:00" });
}

export const pgm = (width, height, pixels) => joinBytes(`P5\n${width} ${height}\n255\n`, Uint8Array.from(pixels));

export const rowsOf = ({ X }) =>
  Array.from({ length: X.rows }, (_, row) => [...X.values.subarray(row * X.columns, (row + 1) * X.columns)]);

/** A folder that lasts for one test file, and a function that writes files into it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "evofeat-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const write = (name, contents) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
    return path;
  };
  return { folder, write };
}
