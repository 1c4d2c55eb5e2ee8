import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readValue } from '@/lib/finder';
import { assessmentSchema } from '@/lib/intel/schemas';
import { readPolicy } from '@/lib/platform/settings/policy';
import { readSettings } from '@/lib/platform/settings/schema';
import { FURTHER_SOURCES } from '@/lib/sources/registry';
import { BAD, SOURCE_STORIES, urlId } from '../stand-in/source-stories.js';

vi.mock('@/lib/sources/feeds/source', () => ({ feeds: {} }));

const SETUP = { settings: readSettings(), policy: readPolicy({}).policy };

const pathsIn = (value, path = []) =>
  typeof value === 'object' && value
    ? [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))]
    : [path];

function changed(value, [key, ...rest], to) {
  if (key === undefined) return to;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: changed(value?.[key], rest, to) });
}

function replyOf(source, subject, status, body) {
  const http = { request: async () => ({ state: 'received', status, body, retryAfter: null }) };
  return source.ask({ subject }, (_, exchange) => exchange({ address: 'https://example.com', key: 'key' }, http));
}

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    undefined,
    null,
    '',
    'benign',
    'clean',
    -1,
    1e300,
    [null],
    {},
    '__proto__',
    '\ud800',
    'x'.repeat(9000),
  ),
);

test.each(FURTHER_SOURCES)('no changed reply of $name crashes, is Benign, or cannot be stored', async (source) => {
  const stories = Object.entries(SOURCE_STORIES[source.id]);
  const cases = fc
    .constantFrom(...stories)
    .chain(([value, story]) =>
      fc.tuple(
        fc.constant([value, story]),
        fc.array(fc.tuple(fc.constantFrom(...pathsIn(story)), junk), { maxLength: 3 }),
      ),
    );
  const states = new Set();
  const status = fc.oneof({ arbitrary: fc.constant(200), weight: 8 }, fc.integer({ min: 200, max: 599 }));
  const property = fc.asyncProperty(cases, status, fc.nat(3000), async ([[value, story], changes], code, length) => {
    const subject = readValue(value === urlId(BAD.url) ? BAD.url : value);
    const body = JSON.stringify(changes.reduce((json, [path, to]) => changed(json, path, to), story)) ?? '';
    const reply = await replyOf(source, subject, code, body.slice(0, length));
    states.add(reply.state);
    if (reply.state !== 'assessed') return void expect(reply.problem.kind).toBeTypeOf('string');
    expect([code, length >= body.length]).toEqual([200, true]);
    const assessment = source.judged(assessmentSchema.parse(reply.assessment), subject, SETUP);
    expect(assessment.verdict).not.toBe('benign');
    expect(JSON.stringify(assessment).length).toBeLessThan(6000);
    if (reply.raw) expect(source.report({ subject }, reply.raw).sections).toBeInstanceOf(Array);
  });
  await fc.assert(property, { seed: 24, numRuns: 400 });
  expect(states).toEqual(new Set(['assessed', 'failed']));
});

test.each(FURTHER_SOURCES)('a web page or an empty object from $name is never “not found”', async (source) => {
  for (const status of [200, 404])
    for (const body of ['<h1>Not Found</h1>', '{}', '[]', ''])
      expect(await replyOf(source, readValue(BAD.address), status, body), `${status} ${body}`).toMatchObject({
        state: 'failed',
      });
});
