import 'fake-indexeddb/auto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { z } from 'zod';
import { cancelAllJobs, cancelJob, jobsOf, startJob, startRunner } from '@/lib/platform/jobs/runner';
import { createContext } from './support/context.js';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  vi.stubGlobal('navigator', createContext({}).globals.navigator);
  fakeBrowser.runtime.getPlatformInfo = async () => ({});
});

afterEach(async () => {
  await cancelAllJobs();
  vi.useRealTimers();
});

/** Starts one job. `steps` holds the second at which each of its steps began. */
async function start(step, backoff = [1, 5]) {
  const [steps, since] = [[], Date.now()];
  const kind = {
    name: 'test',
    state: z.number(),
    backoff,
    step: async (job, signal) => (steps.push((Date.now() - since) / 1000) > 2000 ? 'done' : step(job, signal)),
    giveUp: vi.fn(async () => 'done'),
  };
  startRunner([kind]);
  await startJob(kind, { id: 'one', state: 0 });
  async function runFor(seconds, tickMs = 100) {
    for (let ms = 0; ms <= seconds * 1000; ms += tickMs) {
      for (let before; before !== steps.length;) {
        before = steps.length;
        for (let turns = 0; turns < 50; turns++) await nextTurn();
      }
      vi.advanceTimersByTime(tickMs);
    }
  }
  return { kind, steps, runFor };
}

test('a passing failure is tried again after each wait, and then the job gives up', async () => {
  const { kind, steps, runFor } = await start(() => ({ retry: { kind: 'offline' } }));
  await runFor(20, 1000);
  expect(steps).toEqual([0, 1, 6]);
  expect(kind.giveUp).toHaveBeenCalledExactlyOnceWith(expect.anything(), { kind: 'offline' });
  expect(await jobsOf(kind)).toEqual([]);
});

test('a failure that waiting does not mend is not tried again', async () => {
  const { kind, steps, runFor } = await start(() => ({ retry: { kind: 'key-wrong' } }));
  await runFor(20, 1000);
  expect(steps).toEqual([0]);
  expect(kind.giveUp).toHaveBeenCalledOnce();
});

test('a Retry-After outweighs a shorter wait', async () => {
  const { steps, runFor } = await start(({ tries }) =>
    tries > 1 ? 'done' : { retry: { kind: 'rate-limit', retryAfterSeconds: 12 } },
  );
  await runFor(20, 1000);
  expect(steps).toEqual([0, 12]);
});

test('a step that throws counts as a try, so the job still ends', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  const { kind, steps, runFor } = await start(() => Promise.reject(new Error('The disk is full.')));
  await runFor(20, 1000);
  expect(steps).toHaveLength(3);
  expect(await jobsOf(kind)).toEqual([]);
});

test('cancelling aborts the step that is under way, and drops its result', async () => {
  const untilAborted = (_, signal) =>
    new Promise((end) => signal.addEventListener('abort', () => end({ next: 1, at: 0 })));
  const { kind, steps, runFor } = await start(untilAborted);
  await runFor(1, 1000);
  await cancelJob(kind, 'one');
  await runFor(10, 1000);
  expect(steps).toHaveLength(1);
  expect(await jobsOf(kind)).toEqual([]);
});

test('a job that gets nowhere is run ever more seldom', async () => {
  const { steps, runFor } = await start(() => ({ next: 0, at: Date.now() }));
  await runFor(60);
  expect(steps.length).toBeGreaterThan(3);
  expect(steps.length).toBeLessThan(15);
});

test('even a job that keeps changing has to pause between its steps', async () => {
  const { steps, runFor } = await start(({ state }) => ({ next: state + 1, at: Date.now() }));
  await runFor(10);
  expect(steps.length).toBeGreaterThan(50);
  expect(steps.length).toBeLessThan(300);
});
