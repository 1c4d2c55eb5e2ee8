import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findIndicators } from '@/lib/finder';

const real = new URL('../../../../shared/finder/real/', import.meta.url);
const read = (file) => readFileSync(new URL(file, real), 'utf8');

test('what the publishers of real reports and logs list is found', ({ skip }) => {
  skip(!existsSync(real), 'skipped: ../shared/finder/real is not there');
  const missed = Object.entries(JSON.parse(read('truth.json'))).flatMap(([file, truth]) => {
    const found = new Set(findIndicators(read(file)).map(({ type, value }) => `${type} ${value}`));
    return truth.filter(({ type, value }) => !found.has(`${type} ${value}`));
  });
  expect(missed).toEqual([]);
});
