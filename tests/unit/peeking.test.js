import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { keyOf } from '../../lib/intel/indicator';
import { peekAtVerdicts } from '../../lib/page/verdicts';

function markFor(value, paintCount) {
  const indicator = { type: 'domain', value };
  return { key: keyOf(indicator), subject: { indicator }, paintCount };
}

describe('reading known verdicts for the marks in view', () => {
  let batches;
  let marks;
  let verdicts;

  beforeEach(() => {
    batches = [];
    vi.stubGlobal('document', { hidden: false });
    vi.spyOn(fakeBrowser.runtime, 'sendMessage').mockImplementation(async ({ indicators }) => {
      batches.push(indicators.map(({ value }) => value));
      return { value: indicators.map(({ value }) => (value.startsWith('bad') ? 'malicious' : null)) };
    });
    verdicts = peekAtVerdicts(
      () => marks,
      () => undefined,
      new AbortController().signal,
    );
  });

  afterEach(() => {
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });

  test('a full frame asks nothing for rows that rush past, and the next frame with room asks', () => {
    marks = [markFor('bad.example.com', 1), markFor('other.example.com', 2)];
    verdicts.update(true);
    expect(batches).toEqual([]);
    verdicts.update(false);
    expect(batches).toEqual([['bad.example.com', 'other.example.com']]);
  });

  test('a mark that stays gets its colour though every frame is full, and is asked for once', async () => {
    const staying = markFor('bad.example.com', 0);
    for (let frame = 0; frame < 30; frame++) {
      staying.paintCount++;
      marks = [staying, markFor(`row-${frame}.example.com`, 1)];
      verdicts.update(true);
      await new Promise((resolve) => setImmediate(resolve));
    }
    expect(verdicts.toneOf(staying.key)).toBe('malicious');
    expect(batches).toHaveLength(1);
  });

  test('a value that was cut short has nothing to ask, however long it stays', () => {
    marks = [{ subject: {}, paintCount: 100 }, markFor('other.example.com', 1)];
    verdicts.update(true);
    expect(batches).toEqual([]);
  });
});
