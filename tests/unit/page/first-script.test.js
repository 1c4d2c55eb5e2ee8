import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findIndicators } from '@/lib/finder';
import { mayHoldValue } from '@/lib/page/first/worth-marking';

const FOLDER = new URL('../finder/cases/', import.meta.url);

const textOf = (line) => (line.startsWith('{"id"') ? JSON.parse(line).text : line.replaceAll(/→[^⟧]*|[⟦⟧]/g, ''));

test('every value that the finder marks in its cases has the rest of the script loaded', () => {
  const texts = readdirSync(FOLDER).flatMap((name) =>
    readFileSync(new URL(name, FOLDER), 'utf8').split('\n').map(textOf),
  );
  const written = texts.flatMap((text) => findIndicators(text).map(({ start, end }) => text.slice(start, end)));
  expect(written.length).toBeGreaterThan(500);
  expect(written.filter((each) => !mayHoldValue(each))).toEqual([]);
});

test('ordinary sentences do not', () => {
  const sentences = ['Accept all cookies', 'We meet at 10:30. Bring notes (and a pen).', '“Done.” 42 likes, 7% more!'];
  expect(sentences.filter(mayHoldValue)).toEqual([]);
});

test('nor do times and decimal numbers, unless they are part of an address', () => {
  expect(['12:30:45', 'Took 3.5 s', '-0.25%', '$19.99 (1.5 GB)'].filter(mayHoldValue)).toEqual([]);
  const values = ['192.0.2.1', '192.0 .2.1', '192.0[.]2.1', '12:30:45::1', '1.2 dot 3.4', '3.5k.example', '1.0x.com'];
  expect(values.filter((each) => !mayHoldValue(each))).toEqual([]);
});
