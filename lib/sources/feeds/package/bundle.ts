// Cuts a bundle's text into its objects for JSON.parse. A streaming parser is slower, and holds any string whole.
import { createJsonScanner } from './json-scanner';
import { isRecord } from './properties';

/** Room for a report that refers to some 70,000 objects. */
const MAX_OBJECT_LENGTH = 4_000_000;

export type BundleParser = {
  /** The objects that end in this text. One that is too long to keep is `undefined`. */
  parse: (text: string) => unknown[];
  /** Refuses JSON that is cut short, and says what the text was. */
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
    // Only what follows a number ends it.
    parse(' ');
    if (!seen.anything) return 'blank';
    scanner.finish();
    return !seen.invalidList && (seen.bundle || seen.stix || (seen.list && !seen.object)) ? 'stix' : 'other';
  }

  return { parse, finish };
}
