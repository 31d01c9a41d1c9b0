/** Sizes up what a record adds to the context. */
import type { ContextEntry, Fields } from '@statusline-kit/core';
import { isObject, stringOf } from './values';

export interface Call {
  id: string;
  name: string;
  input: Fields;
}

/** About what the API puts around a block. */
const FRAME_BYTES = 60;
const MAX_TARGET_LENGTH = 500;
const MAX_NAME_LENGTH = 64;
const MAX_DEPTH = 6;

/** The fields of a tool's input that say what it works on, the most telling first. */
const TARGET_FIELDS = 'file_path notebook_path command url pattern query skill description path'.split(' ');

const encoder = new TextEncoder();

function isImage({ type }: Fields): boolean {
  return type === 'image' || type === 'document' || type === 'pdf';
}

/** The bytes of all the text in a value, and the images in it. */
function weigh(value: unknown, depth = 0): { bytes: number; images: number } {
  if (typeof value === 'string') return { bytes: encoder.encode(value).length, images: 0 };
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return { bytes: 0, images: 0 };
  if (isObject(value) && isImage(value)) return { bytes: 0, images: 1 };
  const sum = { bytes: 0, images: 0 };
  for (const inner of Object.values(value)) {
    const { bytes, images } = weigh(inner, depth + 1);
    sum.bytes += bytes;
    sum.images += images;
  }
  return sum;
}

export function entryOf(owner: ContextEntry['owner'], value: unknown, target?: unknown): ContextEntry {
  const { bytes, images } = weigh(value);
  return {
    owner,
    bytes: bytes + FRAME_BYTES,
    images,
    target: stringOf(target)?.slice(0, MAX_TARGET_LENGTH) ?? '',
  };
}

export function callEntry({ id, name, input }: Call): ContextEntry {
  const target = TARGET_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string');
  const call = { id, name: name.slice(0, MAX_NAME_LENGTH).replace(/\p{C}/gu, '') };
  return { ...entryOf('replies', JSON.stringify(input), target), call };
}
