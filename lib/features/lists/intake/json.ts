import { addLine, eachLine, type Batch } from './batch';
import { addField, addListed, endField, mayHoldIndicator } from './field';
import { walkJson, type Level } from './json-strings';
import { isFieldName, isValueLabel, roleOf, roleOfType, type Role } from './role';

/** JSON in a string in JSON. Each layer is read again, so their number is bounded. */
const MOST_LAYERS = 4;
const OBJECT_START = /\{\s{0,40}"/;

export const isJson = (text: string): boolean => /^\s*(?:\[\s*){0,64}[[{]\s*"/.test(text.slice(0, 4096));

function roleAt(levels: readonly Level[], isOutermost: boolean): Role {
  const { key, type } = levels.at(-1)!;
  if (!key) return isOutermost && levels.length === 2 ? 'listed' : 'plain';
  if (levels.at(-2)?.key === 'user' && key === 'name') return 'name';
  const typed = type && isValueLabel(key) ? roleOfType(type) : undefined;
  return typed ?? roleOf(key);
}

export function readJson(batch: Batch, text: string, layer = 0): void {
  walkJson(text, {
    key(key, { hasFields }) {
      endField(batch);
      // The finder is shown that it is a key, and whether it stands beside the names of fields.
      if (mayHoldIndicator(key) && !isFieldName(key)) addLine(batch, `${hasFields ? '"field": 0, ' : ''}"${key}": 0`);
    },
    value(value, levels) {
      if (mayHoldIndicator(value)) readField(batch, value, roleAt(levels, !layer), layer + 1);
    },
    other: (other) => eachLine(other, (line) => (layer ? addLine : addListed)(batch, line)),
  });
  endField(batch);
}

/** Where JSON begins in a cell, a string or a line of a log, or -1. */
export const jsonStart = (text: string): number => (text[0] === '[' && isJson(text) ? 0 : text.search(OBJECT_START));

/** Reads a cell or a string, which may hold JSON of its own. */
export function readField(batch: Batch, text: string, role: Role, layer = 1): void {
  const start = layer > MOST_LAYERS ? -1 : jsonStart(text);
  addField(batch, start < 0 ? text : text.slice(0, start), role);
  if (start >= 0) readJson(batch, text.slice(start), layer);
}
