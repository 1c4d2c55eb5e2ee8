import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createBudget } from '../../lib/page/marks/budget';

describe('the slice of a frame that marking may take', () => {
  let now;
  let budget;

  beforeEach(() => {
    now = 5000;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    budget = createBudget();
  });

  afterEach(() => vi.restoreAllMocks());

  /** Uses up a slice that opens `soFar` ms into its frame, and gives its length in whole ms. */
  function slice({ elapsed, isStreaming = true, continuesNextFrame = true }) {
    const openedAt = now;
    budget.open(now, now - elapsed, isStreaming);
    while (!budget.isSpent()) now += 0.25;
    budget.close(continuesNextFrame);
    return Math.floor(now - openedAt);
  }

  test.each([
    [8, 2],
    [40, 2],
    [100, 20],
    [1000, 30],
  ])('while rows pour in, a frame that has taken %i ms gives %i ms', (elapsed, expected) => {
    expect(slice({ elapsed })).toBe(expected);
  });

  test('a frame counts as slow by the one before it, since painting comes after our turn', () => {
    slice({ elapsed: 30 });
    now += 100;
    expect(slice({ elapsed: 30 })).toBe(20);
    now += 16;
    expect(slice({ elapsed: 8 })).toBe(2);
  });

  test('a wait between two batches of rows is not a slow frame', () => {
    slice({ elapsed: 8, continuesNextFrame: false });
    now += 150;
    expect(slice({ elapsed: 8 })).toBe(2);
  });

  test('reading ahead of a scroll gets a smaller share, since it is out of sight', () => {
    expect(slice({ elapsed: 100, isStreaming: false })).toBe(6);
  });
});
