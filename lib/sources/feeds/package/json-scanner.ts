// Validates streamed JSON without keeping it, and reports where its outer values start and end.
import { PackageError } from './package-error';

const MAX_DEPTH = 1000;
const MAX_WORD_LENGTH = 1000;
// oxlint-disable-next-line no-control-regex -- JSON forbids them in a string
const PLAIN_TEXT = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const MAX_ESCAPE_LENGTH = 6;
const WORD = /[\w.+-]*/y;
const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;

type Expected = 'value' | 'value-or-close' | 'key' | 'key-or-close' | 'colon' | 'comma-or-close';

/** Called for the keys and values down to depth 2. The whole document has depth 0. */
export type ScanListener = {
  start: (text: string, at: number, depth: number, isKey: boolean) => void;
  end: (text: string, at: number, depth: number) => void;
};

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

function check(isValid: boolean): void {
  if (!isValid) throw new PackageError('bad-json');
}

/**
 * `scan` returns how far it has read. The rest is an incomplete number or escape, and the caller must put it at the
 * start of the next text.
 */
export function createJsonScanner(listener: ScanListener): { scan: (text: string) => number; finish: () => void } {
  const closers: string[] = [];
  let expected: Expected = 'value';
  let isInString = false;

  function start(text: string, at: number, isKey: boolean): void {
    check(isKey || expected === 'value' || expected === 'value-or-close');
    if (closers.length <= 2) listener.start(text, at, closers.length, isKey);
    expected = isKey ? 'colon' : 'comma-or-close';
  }

  function end(text: string, at: number): void {
    if (closers.length <= 2) listener.end(text, at, closers.length);
  }

  function readPunctuation(text: string, at: number, char: string): void {
    if (char === ':') {
      check(expected === 'colon');
      expected = 'value';
    } else if (char === ',') {
      check(expected === 'comma-or-close' && closers.length > 0);
      expected = closers[closers.length - 1] === '}' ? 'key' : 'value';
    } else if (char === '{' || char === '[') {
      start(text, at, false);
      check(closers.push(char === '{' ? '}' : ']') <= MAX_DEPTH);
      expected = char === '{' ? 'key-or-close' : 'value-or-close';
    } else {
      check(closers.pop() === char && expected !== 'value' && expected !== 'key' && expected !== 'colon');
      expected = 'comma-or-close';
      end(text, at + 1);
    }
  }

  function scan(text: string): number {
    let at = 0;
    while (at < text.length) {
      if (isInString) {
        at = endOf(PLAIN_TEXT, text, at);
        if (text[at] === '"') {
          isInString = false;
          end(text, ++at);
          continue;
        }
        const escapeEnd = endOf(ESCAPE, text, at);
        if (escapeEnd < 0 && text.length - at < MAX_ESCAPE_LENGTH) return at;
        check(escapeEnd >= 0);
        at = escapeEnd;
        continue;
      }
      const char = text[at]!;
      if (char === '"') {
        start(text, at++, expected === 'key' || expected === 'key-or-close');
        isInString = true;
      } else if (char === ' ' || char === '\n' || char === '\r' || char === '\t') {
        at++;
      } else if (char === ':' || char === ',' || char === '{' || char === '}' || char === '[' || char === ']') {
        readPunctuation(text, at++, char);
      } else {
        const wordEnd = endOf(WORD, text, at);
        check(wordEnd - at <= MAX_WORD_LENGTH);
        if (wordEnd === text.length) return at;
        check(LITERAL.test(text.slice(at, wordEnd)));
        start(text, at, false);
        end(text, (at = wordEnd));
      }
    }
    return at;
  }

  return { scan, finish: () => check(!isInString && !closers.length && expected === 'comma-or-close') };
}
