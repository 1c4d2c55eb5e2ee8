import 'fake-indexeddb/auto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { dropAllJobs, schedule, startJobs } from '@/lib/platform/jobs/runner';
import { createContext } from './support/context.js';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  vi.stubGlobal('navigator', createContext({}).globals.navigator);
  fakeBrowser.runtime.getPlatformInfo = async () => ({});
});

afterEach(async () => {
  await dropAllJobs();
  vi.useRealTimers();
});

/** Counts the steps of a job that always asks to run again at once, in some seconds of the worker's clock. */
async function stepsWithin(seconds, change) {
  let steps = 0;
  startJobs(async (job) => void (++steps < 2000 && (await schedule({ ...job, ...change(steps), dueAt: Date.now() }))));
  await schedule({ kind: 'list', id: 'faulty', isPrivate: false, dueAt: Date.now() });
  for (let tenths = 0; tenths < seconds * 10; tenths++) {
    for (let before; before !== steps;) {
      before = steps;
      for (let turns = 0; turns < 50; turns++) await nextTurn();
    }
    vi.advanceTimersByTime(100);
  }
  return steps;
}

test('a job that gets nowhere is run ever more seldom', async () => {
  const steps = await stepsWithin(60, () => ({}));
  expect(steps).toBeGreaterThan(3);
  expect(steps).toBeLessThan(15);
});

test('even a job that keeps changing has to pause between its steps', async () => {
  const steps = await stepsWithin(10, (count) => ({ count }));
  expect(steps).toBeGreaterThan(50);
  expect(steps).toBeLessThan(300);
});
