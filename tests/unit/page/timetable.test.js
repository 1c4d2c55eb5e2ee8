import { expect, test } from 'vitest';
import { createTimetable } from '@/lib/page/marks/timetable';

function afterFirstPass() {
  const timetable = createTimetable();
  timetable.begin(0);
  timetable.end(true, 5);
  return timetable;
}

/** Makes a change in every frame, and gives each pass with its time. No pass finds anything new. */
function passesDuring(timetable, changes, [from, to], workMs = 5) {
  const passes = [];
  for (let now = from; now < to; now += 10) {
    for (const change of changes) timetable.note(change, now);
    if (timetable.nextAt() > now) continue;
    passes.push({ now, ...timetable.begin(now) });
    timetable.end(false, workMs);
  }
  return passes;
}

test('a still page has no pass coming', () => expect(afterFirstPass().nextAt()).toBe(Infinity));

test('changing content gets quick passes, and one full pass when it has stopped', () => {
  const timetable = afterFirstPass();
  const during = passesDuring(timetable, ['content'], [1000, 1200]);
  expect(during.map(({ now, isQuick }) => [now, isQuick])).toEqual([0, 1, 2, 3, 4].map((at) => [1000 + 40 * at, true]));
  expect(passesDuring(timetable, [], [1200, 9000]).filter(({ isQuick }) => !isQuick)).toHaveLength(1);
  expect(timetable.nextAt()).toBe(Infinity);
});

test.each([[['style']], [['style', 'content']]])(
  'an animation of %j gets few full passes, but never none',
  (changes) => {
    const timetable = afterFirstPass();
    passesDuring(timetable, changes, [0, 1000], 25);
    const full = passesDuring(timetable, changes, [1000, 11_000], 25).filter(({ isQuick }) => !isQuick);
    expect(full).toHaveLength(10);
    timetable.note('input', 11_000);
    expect([timetable.nextAt() <= 11_000, timetable.begin(11_000).isQuick]).toEqual([true, false]);
  },
);

test('a counter that never stops gets a few quick passes, and a clock gets one pass a tick', () => {
  const timetable = afterFirstPass();
  const passes = passesDuring(timetable, ['counter'], [1000, 3000]);
  expect(passes.map(({ isQuick }) => isQuick)).toEqual([true, true, true, true]);
  passesDuring(timetable, [], [3000, 4000]);
  timetable.note('counter', 4000);
  expect(passesDuring(timetable, [], [4000, 5000])).toMatchObject([{ now: 4200, isQuick: false }]);
});
