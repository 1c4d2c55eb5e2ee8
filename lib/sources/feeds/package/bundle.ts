// Cuts a bundle's text into its objects for JSON.parse. A streaming parser is slower, and holds any string whole.
import { jsonGrammar } from './json-grammar';
import { isRecord } from './properties';

/** Room for a report that refers to some 70,000 objects. */
const LONGEST_OBJECT = 4_000_000;

export type BundleCutter = {
  /** The objects that end in this text. One that is too long to keep is `undefined`. */
  cut: (text: string) => unknown[];
  /** Refuses JSON that is cut short, and says what the text was. */
  finish: () => 'stix' | 'other' | 'blank';
};

const looksLikeStix = (object: unknown): boolean =>
  isRecord(object) &&
  typeof object.type === 'string' &&
  ('spec_version' in object || 'pattern' in object || (typeof object.id === 'string' && object.id.includes('--')));

/** Reads a bundle, a TAXII envelope or a bare array. */
export function bundleCutter(): BundleCutter {
  const seen = { anything: false, bundle: false, list: false, oddList: false, object: false, stix: false };
  let objects: unknown[] = [];
  let listDepth: number | undefined;
  let key: unknown;
  let unscanned = '';
  let piece: { role: 'key' | 'type' | 'object'; depth: number; from: number; text: string | undefined } | undefined;

  function keepUpTo(text: string, to: number): void {
    if (piece?.text === undefined) return;
    piece.text =
      piece.text.length + to - piece.from > LONGEST_OBJECT ? undefined : piece.text + text.slice(piece.from, to);
    piece.from = 0;
  }

  function start(text: string, from: number, depth: number, isKey: boolean): void {
    seen.anything = true;
    if (piece) return;
    if (listDepth !== undefined) piece = { role: 'object', depth, from, text: '' };
    else if (depth === 1 && (isKey || key === 'type')) piece = { role: isKey ? 'key' : 'type', depth, from, text: '' };
    else if (depth === 0 || (depth === 1 && key === 'objects')) {
      if (text[from] === '[') {
        listDepth = depth;
        seen.list = true;
      } else if (depth === 1 && text[from] !== 'n') seen.oddList = true;
    }
  }

  function end(text: string, at: number, depth: number): void {
    if (depth === listDepth) listDepth = undefined;
    if (depth !== piece?.depth) return;
    keepUpTo(text, at);
    const value: unknown = piece.text && JSON.parse(piece.text);
    if (piece.role === 'key') key = value;
    else if (piece.role === 'type') seen.bundle = value === 'bundle';
    else {
      objects.push(value);
      seen.object = true;
      seen.stix ||= looksLikeStix(value);
    }
    piece = undefined;
  }

  const grammar = jsonGrammar({ start, end });

  function cut(more: string): unknown[] {
    const text = unscanned + more;
    objects = [];
    const scanned = grammar.scan(text);
    keepUpTo(text, scanned);
    unscanned = text.slice(scanned);
    return objects;
  }

  function finish() {
    // Only what follows a number ends it.
    cut(' ');
    if (!seen.anything) return 'blank';
    grammar.finish();
    return !seen.oddList && (seen.bundle || seen.stix || (seen.list && !seen.object)) ? 'stix' : 'other';
  }

  return { cut, finish };
}
