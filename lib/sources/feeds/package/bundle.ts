// Splits a bundle's text into its objects and gives each one to JSON.parse. A streaming parser would be slower, and
// would keep a string of any length in memory.
import { createJsonScanner } from './json-scanner';
import { isRecord } from './properties';

/** Enough for a report that refers to about 70,000 objects. */
const MAX_OBJECT_LENGTH = 4_000_000;

export type BundleParser = {
  /** Returns the objects that end in this text. An object that is too long to keep is returned as `undefined`. */
  parse: (text: string) => unknown[];
  /** Throws if the JSON is truncated. Otherwise returns what kind of document it was. */
  finish: () => 'stix' | 'other' | 'blank';
};

const looksLikeStix = (object: unknown): boolean =>
  isRecord(object) &&
  typeof object.type === 'string' &&
  ('spec_version' in object || 'pattern' in object || (typeof object.id === 'string' && object.id.includes('--')));

/** Reads a bundle, a TAXII envelope or a bare array. */
export function createBundleParser(): BundleParser {
  const seen = { anything: false, bundle: false, list: false, invalidList: false, object: false, stix: false };
  let objects: unknown[] = [];
  let listDepth: number | undefined;
  let key: unknown;
  let unscanned = '';
  let capture: { role: 'key' | 'type' | 'object'; depth: number; from: number; text: string | undefined } | undefined;

  function captureUpTo(text: string, to: number): void {
    if (capture?.text === undefined) return;
    capture.text =
      capture.text.length + to - capture.from > MAX_OBJECT_LENGTH
        ? undefined
        : capture.text + text.slice(capture.from, to);
    capture.from = 0;
  }

  function start(text: string, from: number, depth: number, isKey: boolean): void {
    seen.anything = true;
    if (capture) return;
    if (listDepth !== undefined) capture = { role: 'object', depth, from, text: '' };
    else if (depth === 1 && (isKey || key === 'type'))
      capture = { role: isKey ? 'key' : 'type', depth, from, text: '' };
    else if (depth === 0 || (depth === 1 && key === 'objects')) {
      if (text[from] === '[') {
        listDepth = depth;
        seen.list = true;
      } else if (depth === 1 && text[from] !== 'n') seen.invalidList = true;
    }
  }

  function end(text: string, at: number, depth: number): void {
    if (depth === listDepth) listDepth = undefined;
    if (depth !== capture?.depth) return;
    captureUpTo(text, at);
    const value: unknown = capture.text && JSON.parse(capture.text);
    if (capture.role === 'key') key = value;
    else if (capture.role === 'type') seen.bundle = value === 'bundle';
    else {
      objects.push(value);
      seen.object = true;
      seen.stix ||= looksLikeStix(value);
    }
    capture = undefined;
  }

  const scanner = createJsonScanner({ start, end });

  function parse(more: string): unknown[] {
    const text = unscanned + more;
    objects = [];
    const scanned = scanner.scan(text);
    captureUpTo(text, scanned);
    unscanned = text.slice(scanned);
    return objects;
  }

  function finish() {
    // The scanner knows that a number has ended only when another character follows it.
    parse(' ');
    if (!seen.anything) return 'blank';
    scanner.finish();
    return !seen.invalidList && (seen.bundle || seen.stix || (seen.list && !seen.object)) ? 'stix' : 'other';
  }

  return { parse, finish };
}
