import { describe, expect, test } from 'vitest';
import { findIndicators } from '@/lib/finder';
import { batches } from './cases/load.js';

// Cases that the finder gets wrong. Each marks a name or number that only its meaning tells from an indicator.
const KNOWN_FAULTS = [
  'spring.datasource',
  'tf.keras',
  'Loaded Foo.pm',
  'Windows 10.0.19045',
  'Mr.Li',
  'UserPrincipalName',
];

describe.each(Object.entries(batches))('%s cases', (_, cases) => {
  for (const { id, text, expect: expected } of cases) {
    const run = KNOWN_FAULTS.some((start) => text.startsWith(start)) ? test.fails : test;
    run(`${id} gives exactly what is labelled`, () => expect(findIndicators(text), text).toStrictEqual(expected));
  }
});
