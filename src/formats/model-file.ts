import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { deflate, inflate, isGzip } from '../base/platform.ts';

/**
 * A model file is gzip around: the eight letters SECATEUR, the length of a JSON header as four little-endian bytes, the
 * header, and the typed arrays that it points to, each on an eight-byte boundary so that loading copies nothing.
 */
const MAGIC = 'SECATEUR';
const VERSION = 1;
const ARRAYS = { Int8Array, Uint8Array, Uint16Array, Int32Array, Float32Array, Float64Array };

export type ModelKind = 'syntax' | 'trigram' | 'subtree' | 'learned';
type Pointer = { $array: keyof typeof ARRAYS; offset: number; length: number };

const aligned = (offset: number) => Math.ceil(offset / 8) * 8;
const HEADER_START = MAGIC.length + 4;

/** The bytes of a model, before gzip. */
export function encodeModel(kind: ModelKind, model: object): Uint8Array<ArrayBuffer> {
  const blocks: [offset: number, bytes: Uint8Array][] = [];
  let size = 0;
  const json = JSON.stringify({ kind, version: VERSION, model }, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const offset = size;
    blocks.push([offset, new Uint8Array(value.buffer, value.byteOffset, value.byteLength)]);
    size = aligned(size + value.byteLength);
    return { $array: value.constructor.name, offset, length: (value as Uint8Array).length };
  });
  const header = new TextEncoder().encode(json);
  const base = aligned(HEADER_START + header.length);
  const bytes = new Uint8Array(base + size);
  bytes.set(new TextEncoder().encode(MAGIC));
  new DataView(bytes.buffer).setUint32(MAGIC.length, header.length, true);
  bytes.set(header, HEADER_START);
  for (const [offset, block] of blocks) bytes.set(block, base + offset);
  return bytes;
}

export function decodeModel<Model>(kind: ModelKind, unzipped: Uint8Array): Model {
  const bytes = unzipped.byteOffset % 8 ? new Uint8Array(unzipped) : unzipped;
  const text = (start: number, end: number) => new TextDecoder().decode(bytes.subarray(start, end));
  if (text(0, MAGIC.length) !== MAGIC) throw new InputError('This is not a Secateur model file.');
  let file: { kind: string; version: number; model: Model };
  try {
    const headerEnd = HEADER_START + new DataView(bytes.buffer, bytes.byteOffset).getUint32(MAGIC.length, true);
    const base = bytes.byteOffset + aligned(headerEnd);
    file = JSON.parse(text(HEADER_START, headerEnd), (_, value: Pointer | null) =>
      value?.$array ? new ARRAYS[value.$array](bytes.buffer as ArrayBuffer, base + value.offset, value.length) : value,
    );
  } catch {
    throw new InputError('The model file is damaged or cut off.');
  }
  if (file.version > VERSION) throw new InputError(`The model file is from a newer Secateur (format ${file.version}).`);
  if (file.kind !== kind) throw new InputError(`The file holds a ${file.kind} model, not a ${kind} model.`);
  return file.model;
}

export const writeModel = (kind: ModelKind, model: object): Promise<Uint8Array<ArrayBuffer>> =>
  deflate(encodeModel(kind, model));

export async function readModel<Model>(kind: ModelKind, bytes: Uint8Array<ArrayBuffer>): Promise<Model> {
  return decodeModel(kind, isGzip(bytes) ? await inflate(bytes, LIMITS.fileBytes) : bytes);
}
