import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { keyOf } from '../../lib/intel/indicator';
import { peekAtVerdicts } from '../../lib/page/verdicts';

function markFor(value) {
  const indicator = { type: 'domain', value };
  return { key: keyOf(indicator), subject: { indicator } };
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

  test('a mark that stays while rows come and go gets its colour, and is asked for once', async () => {
    const staying = markFor('bad.example.com');
    for (let frame = 0; frame < 30; frame++) {
      marks = [staying, markFor(`row-${frame}.example.com`)];
      verdicts.update();
      await new Promise((resolve) => setImmediate(resolve));
    }
    expect(verdicts.toneOf(staying.key)).toBe('malicious');
    expect(batches.flat().filter((value) => value === 'bad.example.com')).toHaveLength(1);
  });

  test('a value that was cut short has nothing to ask', () => {
    marks = [{ subject: {} }];
    verdicts.update();
    expect(batches).toEqual([]);
  });
});
