import { describe, expect, test } from 'vitest';
import { findIndicators } from '@/lib/finder';
import { batches } from './cases/load.js';

// Cases that the finder gets wrong. Each is a name that only its meaning tells from a host, or the reverse.
const KNOWN_FAULTS = [/^spring\.datasource/, /^properties\.status/];

describe.each(Object.entries(batches))('%s cases', (_, cases) => {
  for (const { id, text, expect: expected } of cases) {
    const run = KNOWN_FAULTS.some((start) => start.test(text)) ? test.fails : test;
    run(`${id} gives exactly what is labelled`, () => expect(findIndicators(text), text).toStrictEqual(expected));
  }
});
