import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { takeText } from '@/lib/features/lists/intake';
import { delimited, fromFile, fromText, utf16 } from './taken.js';

const SETTINGS = { seed: 7, numRuns: 200 };
const word = fc.stringMatching(/^[a-z][a-z\d]{0,6}$/);
const value = fc.oneof(
  fc.nat(255).map((last) => `192.0.2.${last}`),
  word.map((name) => `${name}.example.com`),
  fc.stringMatching(/^ab12[\da-f]{28}$/),
  fc
    .tuple(word, fc.constantFrom(',', ';', '.php,', '?a=1,', '?a=1;', '/'), fc.nat(99))
    .map((parts) => `https://example.net/${parts.join('')}`),
);
const values = fc.uniqueArray(value, { minLength: 1, maxLength: 12 });
const comment = fc.constantFrom('', 'ok', 'a, b', 'a;b;c', 'say "no"', 'two\nlines', '12');
const encode = fc.constantFrom(
  (text) => text,
  (text) => `\ufeff${text}`,
  utf16,
  (text) => utf16(`\ufeff${text}`).swap16(),
);
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), SETTINGS);

it('reads any table back to its values', () =>
  holds(values, comment, fc.constantFrom(',', ';', '\t'), encode, async (list, note, delimiter, encoded) => {
    const rows = [['what', 'note'], ...list.map((each) => [each, note])];
    expect(await fromFile(encoded(delimited(rows, delimiter)))).toEqual(list);
  }));

it('reads any list back to its values, whatever stands above it', () =>
  holds(values, fc.constantFrom('', 'url\n', '# a,b\n', 'Seen today, by us\n'), async (list, header) => {
    expect(await fromText(header + list.join('\r\n'))).toEqual(list);
  }));

it('invents nothing wherever JSON is cut off', () =>
  holds(values, fc.nat(), async (list, place) => {
    const json = JSON.stringify(list.map((each) => ({ seen: each })));
    expect(list).toEqual(expect.arrayContaining(await fromText(json.slice(0, place % json.length))));
  }));

it('takes any mixture of punctuation and values without failing', () => {
  const piece = fc.oneof(value, fc.constantFrom(...'"\'\\{}[],;:\t\n =…<>', 'sep=', '{"', '...'));
  return holds(fc.array(piece, { maxLength: 40 }), async (pieces) => {
    for (const { count } of (await takeText(pieces.join(''), 'Pasted')).entries) expect(count).toBeGreaterThan(0);
  });
});
