import { expect, test } from 'vitest';
import { FULL, latestPeriod, nextStep, startOf } from '@/lib/sources/feeds/schedule';
import { absentPeriods, afterMiss, withoutWaits } from '@/lib/sources/feeds/missed-packages';
import { blankState } from '@/lib/sources/feeds/state';

const NOW = Date.parse('2031-03-01T00:30:00Z');
const DAY_MS = 86_400_000;
const feedSettings = { pastDays: 1, keepDays: 365 };
const timeOf = (feed, period) => new Date(startOf(feed, period)).toISOString();

/** How often one package is asked for in 30 days if it fails so each time. */
function triesWith(failure) {
  const wanted = latestPeriod('hash', NOW);
  let state = { ...blankState(), begunAt: NOW, done: Array.from({ length: 40 }, (_, at) => wanted + 1 + at) };
  let tries = 0;
  for (let now = NOW; now < NOW + 30 * DAY_MS;) {
    const { due, at } = nextStep('hash', state, feedSettings, now);
    const [period] = due;
    if (period === undefined) now = at;
    else [state, tries] = [afterMiss('hash', state, period, failure, now), tries + 1];
  }
  return tries;
}

test('the newest package is two hours ago, or yesterday, in UTC', () => {
  const first = (feed) => timeOf(feed, nextStep(feed, blankState(), feedSettings, NOW).due[0]);
  expect(first('hash')).toBe('2031-02-28T00:00:00.000Z');
  expect(first('ip-reputation')).toBe('2031-02-27T23:00:00.000Z');
});

test('nothing is fetched that the service no longer has, or that would age out at once', () => {
  const asleep = { ...blankState(), begunAt: NOW - 200 * DAY_MS };
  expect(nextStep('hash', asleep, feedSettings, NOW).left).toBe(90);
  expect(nextStep('hash', asleep, { ...feedSettings, keepDays: 5 }, NOW).left).toBe(5);
});

test('the IOC feed starts from its full package, and again after a gap that increments cannot bridge', () => {
  const after = (days) => ({
    ...blankState(),
    begunAt: NOW - days * DAY_MS,
    lastPeriod: latestPeriod('ioc', NOW - days * DAY_MS),
  });
  expect(nextStep('ioc', blankState(), feedSettings, NOW).due[0]).toBe(FULL);
  expect(nextStep('ioc', after(2), feedSettings, NOW).left).toBe(48);
  expect(nextStep('ioc', after(91), feedSettings, NOW).due[0]).toBe(FULL);
});

test('a late or broken package is asked for a few more times, and then no more', () => {
  for (const failure of [{ kind: 'not-published' }, { kind: 'bad-package', fault: 'bad-zip' }]) {
    expect(triesWith(failure)).toBeGreaterThan(1);
    expect(triesWith(failure)).toBeLessThan(10);
  }
});

test('a clock that is put back does not leave a feed waiting', () => {
  const misses = { [latestPeriod('hash', NOW)]: { tries: 1, retryAt: NOW + 400 * DAY_MS } };
  const state = { ...blankState(), misses, begunAt: NOW + 400 * DAY_MS };
  expect(nextStep('hash', state, feedSettings, NOW).due[0]).toBe(latestPeriod('hash', NOW));
});

/** Asks for all that is due at `now`, of a service that has published none of it. */
function unpublished(pastDays, now) {
  let state = { ...blankState(), begunAt: NOW };
  const due = () => nextStep('hash', state, { ...feedSettings, pastDays }, now).due[0];
  for (let period = due(); period !== undefined; period = due())
    state = afterMiss('hash', state, period, { kind: 'not-published' }, now);
  return state;
}

test('“Sync now” asks again for the newest packages that never came, and a change of settings for none', () => {
  const state = unpublished(90, NOW);
  expect(absentPeriods(state)).toHaveLength(87);
  expect(absentPeriods(withoutWaits(state, false))).toEqual(absentPeriods(state));
  expect(absentPeriods(withoutWaits(state, true))).toEqual(absentPeriods(state).slice(0, 57));
});

test('a clock that ran ahead leaves no gap in the days that it gave up on', () => {
  const state = unpublished(1, NOW + 20 * DAY_MS);
  expect(nextStep('hash', state, feedSettings, NOW + 5 * DAY_MS)).toMatchObject({
    due: expect.arrayContaining([latestPeriod('hash', NOW)]),
    left: 6,
  });
});
