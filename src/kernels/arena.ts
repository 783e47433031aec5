import { EvofeatError } from "../data/errors.js";
import type { Steps } from "../data/steps.js";
import { inferenceModule, type Kernels, link } from "./module.js";

const PAGE = 1 << 16;
/** A cache line, which also satisfies every kernel's 16 bytes. */
const ALIGNMENT = 64;
const MOST_BYTES = 0xffff_0000;
/** A Wasm memory never shrinks, so a larger arena is dropped after use, not kept for the next. */
const MOST_IDLE_BYTES = 48 << 20;
const MOST_IDLE_ARENAS = 3;

export type Values = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/**
 * One Wasm memory, its kernels and a bump allocator. Any allocation may grow the memory and detach the arrays
 * that `f64` and its like gave out, so take those anew after allocating.
 */
export class Arena {
  readonly memory: WebAssembly.Memory;
  /** Those that models need. `fittingKernels(arena)` gives the others. */
  readonly kernels: Kernels;
  /** The first free byte. Setting it back releases everything allocated since. */
  top: number;
  // Asking the memory for its buffer is a call into the engine, too slow for every panel of a one-row prediction.
  #buffer: ArrayBuffer;
  #bytes: Uint8Array;

  constructor() {
    const module = inferenceModule();
    try {
      this.memory = new WebAssembly.Memory({ initial: 1 });
    } catch (cause) {
      const message = "The host has no room for another WebAssembly memory. Run fewer fits at once.";
      throw new EvofeatError("LIMIT_EXCEEDED", message, { cause });
    }
    this.kernels = link(module, this.memory);
    this.top = this.kernels.heapBase();
    this.#buffer = this.memory.buffer;
    this.#bytes = new Uint8Array(this.#buffer);
  }

  /** Releases everything. */
  clear(): void {
    this.top = this.kernels.heapBase();
  }

  get size(): number {
    return this.#buffer.byteLength;
  }

  /** Zeroed memory, aligned to 64 bytes. */
  allocate(bytes: number): number {
    const address = this.reserve(bytes);
    this.u8(address, bytes).fill(0);
    return address;
  }

  /** Like `allocate`, but holding whatever was there before. */
  reserve(bytes: number): number {
    const address = roundUp(this.top, ALIGNMENT);
    const end = address + bytes;
    if (end > this.size) this.#grow(end);
    this.top = end;
    return address;
  }

  /** Copies values into memory. */
  put(values: Values): number {
    const address = this.reserve(values.byteLength);
    this.u8(address, values.byteLength).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    return address;
  }

  /** Copies bytes within memory. */
  copy(from: number, bytes: number, to: number): void {
    this.#bytes.copyWithin(to, from, from + bytes);
  }

  f64(address: number, length: number): Float64Array {
    return new Float64Array(this.#buffer, address, length);
  }

  f32(address: number, length: number): Float32Array {
    return new Float32Array(this.#buffer, address, length);
  }

  i32(address: number, length: number): Int32Array {
    return new Int32Array(this.#buffer, address, length);
  }

  u8(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#buffer, address, length);
  }

  #grow(end: number): void {
    const { memory } = this;
    try {
      if (end > MOST_BYTES) throw new RangeError("past the 32-bit address space");
      memory.grow(Math.ceil((end - this.size) / PAGE));
    } catch (cause) {
      const message = `This work needs ${Math.ceil(end / 1e6)} MB of WebAssembly memory, which the host cannot give. Use fewer rows or columns, or a smaller populationSize.`;
      throw new EvofeatError("LIMIT_EXCEEDED", message, { cause });
    }
    this.#buffer = memory.buffer;
    this.#bytes = new Uint8Array(this.#buffer);
  }
}

export function roundUp(count: number, multiple: number): number {
  return Math.ceil(count / multiple) * multiple;
}

// Each piece of work borrows an arena to itself, so interleaved fits and predictions never share scratch memory.
const idle: Arena[] = [];

function giveBack(arena: Arena): void {
  arena.clear();
  if (arena.size <= MOST_IDLE_BYTES && idle.length < MOST_IDLE_ARENAS) idle.push(arena);
}

/** Lends an empty arena to synchronous work. */
export function withArena<T>(work: (arena: Arena) => T): T {
  const arena = idle.pop() ?? new Arena();
  try {
    return work(arena);
  } finally {
    giveBack(arena);
  }
}

/**
 * Lends an empty arena to work in steps, until it ends, fails or is aborted. Work that a fit calls often should be a
 * top-level generator, given its `args`: V8 optimises a closure anew after each full garbage collection.
 */
export function* withArenaSteps<Args extends unknown[], T>(
  work: (arena: Arena, ...args: Args) => Steps<T>,
  ...args: Args
): Steps<T> {
  const arena = idle.pop() ?? new Arena();
  try {
    return yield* work(arena, ...args);
  } finally {
    giveBack(arena);
  }
}
