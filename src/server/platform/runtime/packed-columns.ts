/*
 * Named columns of numbers in one blob, exactly. NaN stands for no value.
 *
 * A blob is the length of its index, the index as JSON, and the columns. A column is a byte with its
 * decimals and whether the rest is deflated, and then a varint for each number: 0 for none, 1 before
 * the eight bytes of one that has more decimals, or else 2 plus the zigzag of its step from the last.
 * Databases hold this form, so it is never changed.
 */
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

export interface Columns {
  names: readonly string[];
  /** Of the first. */
  length: number;
  /** Unpacked when it is first asked for. */
  get(name: string): Float64Array | undefined;
}

type Index = [name: string, numbers: number, bytes: number][];

const [NONE, WHOLE_DOUBLE, FIRST_STEP] = [0, 1, 2];
const MAX_DECIMALS = 6;
/** Twice a step between two of these is still exact. */
const MAX_SCALED = 2 ** 50;
const MAX_BYTES_A_NUMBER = 9;
const DEFLATED = 0x80;
/** Under this, a call to zlib costs more than it saves. */
const MIN_BYTES_DEFLATED = 200;
/** Under half of Node's pool, so that zlib's output needs no buffer of its own. */
const CHUNK_BYTES = 4000;
/** Noise does not repeat, so looking for more than runs, or far back, would only take time. */
const DEFLATING = {
  strategy: constants.Z_RLE,
  windowBits: 12,
  memLevel: 7,
  chunkSize: CHUNK_BYTES,
};
const INDEX_AT = 4;

/** The value as a whole number of so small parts, or NaN if that is not exactly it. */
function scaled(value: number, scale: number): number {
  const whole = Math.floor(value * scale + 0.5);
  const isExact = whole / scale === value && (value !== 0 || 1 / value > 0);
  return isExact && Math.abs(whole) < MAX_SCALED ? whole : Number.NaN;
}

const fits = (value: number, scale: number): boolean => !Number.isNaN(scaled(value, scale));

function decimalsOf(values: Float64Array): number {
  let decimals = 0;
  let scale = 1;
  for (let place = 0; place < values.length; place += 1) {
    const value = values[place] as number;
    if (fits(value, scale) || !fits(value, 10 ** MAX_DECIMALS)) continue;
    while (!fits(value, scale)) scale = 10 ** ++decimals;
  }
  return decimals;
}

function packNumbers(values: Float64Array, mayDeflate: boolean): Buffer {
  const decimals = decimalsOf(values);
  const scale = 10 ** decimals;
  const bytes = Buffer.allocUnsafe(1 + values.length * MAX_BYTES_A_NUMBER);
  let end = bytes.writeUInt8(decimals);
  let last = 0;
  for (let place = 0; place < values.length; place += 1) {
    const value = values[place] as number;
    const whole = scaled(value, scale);
    if (Number.isNaN(value)) bytes[end++] = NONE;
    else if (Number.isNaN(whole))
      end = bytes.writeDoubleLE(value, bytes.writeUInt8(WHOLE_DOUBLE, end));
    else {
      // With no branch on the sign, which in noise cannot be foreseen.
      let rest = FIRST_STEP + Math.abs(2 * (whole - last) + 0.5) - 0.5;
      last = whole;
      for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) bytes[end++] = 0x80 | rest;
      bytes[end++] = rest;
    }
  }
  if (!mayDeflate || end < MIN_BYTES_DEFLATED) return bytes.subarray(0, end);
  const deflated = deflateRawSync(bytes.subarray(1, end), DEFLATING);
  return Buffer.concat([Buffer.of(decimals | DEFLATED), deflated]);
}

function unpackNumbers(blob: Buffer, from: number, until: number, length: number): Float64Array {
  const head = blob[from] as number;
  const scale = 10 ** (head & ~DEFLATED);
  const bytes =
    head & DEFLATED
      ? inflateRawSync(blob.subarray(from + 1, until), { chunkSize: CHUNK_BYTES })
      : blob;
  const values = new Float64Array(length);
  let next = bytes === blob ? from + 1 : 0;
  let last = 0;
  for (let place = 0; place < length; place += 1) {
    let byte = bytes[next++] as number;
    let code = byte & 0x7f;
    const isDown = code & 1;
    for (let weight = 0x80; byte >= 0x80; weight *= 0x80) {
      byte = bytes[next++] as number;
      code += (byte & 0x7f) * weight;
    }
    if (code >= FIRST_STEP) {
      // With no branch on the sign, which in noise cannot be foreseen.
      last += (code - FIRST_STEP + isDown) * (0.5 - isDown);
      values[place] = last / scale;
    } else if (code === NONE) values[place] = Number.NaN;
    else {
      values[place] = bytes.readDoubleLE(next);
      next += Float64Array.BYTES_PER_ELEMENT;
    }
  }
  return values;
}

export function toColumns(columns: ReadonlyMap<string, Float64Array>): Columns {
  const [first] = columns.values();
  return {
    names: [...columns.keys()],
    length: first?.length ?? 0,
    get: (name) => columns.get(name),
  };
}

/** Deflating halves a column, and makes it several times dearer to read. */
export function packColumns({ names, get }: Columns, { deflate }: { deflate: boolean }): Buffer {
  const index: Index = [];
  const parts = names.map((name) => {
    const values = get(name) ?? new Float64Array();
    const bytes = packNumbers(values, deflate);
    index.push([name, values.length, bytes.length]);
    return bytes;
  });
  const text = Buffer.from(JSON.stringify(index));
  const length = Buffer.alloc(INDEX_AT);
  length.writeUInt32LE(text.length);
  return Buffer.concat([length, text, ...parts]);
}

export function unpackColumns(blob: Buffer): Columns {
  const firstAt = INDEX_AT + blob.readUInt32LE();
  const index: Index = JSON.parse(blob.toString('utf8', INDEX_AT, firstAt));
  const unpacked: (Float64Array | undefined)[] = [];
  const names = index.map((entry) => entry[0]);
  return {
    names,
    length: index[0]?.[1] ?? 0,
    get(wanted) {
      const place = names.indexOf(wanted);
      const entry = index[place];
      if (!entry) return undefined;
      const from = index.reduce((at, each, other) => (other < place ? at + each[2] : at), firstAt);
      unpacked[place] ??= unpackNumbers(blob, from, from + entry[2], entry[1]);
      return unpacked[place];
    },
  };
}
