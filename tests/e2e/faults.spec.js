import { expect, test } from '@playwright/test';
import { FAULTS } from '../faults/kinds.js';
import { runFaults, scheduleOf } from '../faults/run.js';

const SHORT = { seed: 1, rounds: 3 };

test('lookups, polls, uploads, lists and feeds all end well under every kind of fault', { tag: '@slow' }, async () => {
  test.setTimeout(240_000);
  const kinds = scheduleOf(SHORT.seed, SHORT.rounds).flatMap((round) => round.map(({ kind }) => kind));
  expect(kinds.toSorted()).toEqual(Object.keys(FAULTS).toSorted());
  await runFaults(SHORT);
});
