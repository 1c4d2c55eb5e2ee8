import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPackage } from '@/lib/sources/feeds/package';
import { createBundleParser } from '@/lib/sources/feeds/package/bundle';
import { decoderFor } from '@/lib/platform/text';
import { bundleOf, stixIndicator, zipOf } from '../../stand-in/packages.js';

const SEEDED = { seed: 21, numRuns: 200 };
const ONE = stixIndicator('one.example.com');
const BUNDLE = bundleOf([ONE]);
const many = (count) => Array.from({ length: count }, (_, index) => stixIndicator(`host${index}.example.com`));

async function read(content, options) {
  const values = [];
  const onListings = async (batch) => void values.push(...batch.map(({ indicator }) => indicator.value));
  const result = await readPackage(new Blob([content]), { onListings, ...options });
  return result.fault ?? { values, unreadable: result.unreadable };
}

describe('forms of a package', () => {
  const utf16 = Buffer.from(`\uFEFF${BUNDLE}`, 'utf16le');

  test.each([
    ['a ZIP', zipOf({ 'a.json': BUNDLE })],
    ['a ZIP with folders and other files', zipOf({ 'day/': '', 'day/A.JSON': BUNDLE, 'readme.txt': 'Hello' })],
    ['a bare bundle', BUNDLE],
    ['an indented bundle', JSON.stringify(JSON.parse(BUNDLE), null, '\t').replaceAll('\n', '\r\n')],
    ['a TAXII envelope', JSON.stringify({ more: false, meta: { objects: [1] }, objects: [ONE], next: 5 })],
    ['a bare array', JSON.stringify([ONE])],
    ['UTF-8 with a byte order mark', `\uFEFF${BUNDLE}`],
    ['UTF-16 as PowerShell saves it', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
  ])('%s is read', async (_, content) => {
    expect(await read(content)).toEqual({ values: ['one.example.com'], unreadable: 0 });
  });

  test.each(['{"type":"bundle"}', '{"objects":null,"type":"bundle"}', '{"objects":[]}', '[]'])(
    '%s is valid and empty',
    async (content) => expect(await read(content)).toEqual({ values: [], unreadable: 0 }),
  );

  test('every bundle of a ZIP is read, and other JSON beside them is counted', async () => {
    const zip = zipOf({ '1.json': BUNDLE, 'manifest.json': '{"count":2}', '2.json': bundleOf(many(1)) });
    expect(await read(zip)).toEqual({ values: ['one.example.com', 'host0.example.com'], unreadable: 1 });
  });

  test('what is no object, or too long to hold, is counted and the rest is read', async () => {
    const giant = stixIndicator('two.example.com', { description: 'x'.repeat(5e6) });
    expect(await read(bundleOf([null, 5, [], {}, giant, ONE]))).toEqual({ values: ['one.example.com'], unreadable: 5 });
  });

  test('every indicator in the samples of the real service is listed', async ({ skip }) => {
    const samples = new URL('../../../../shared/service/samples/', import.meta.url);
    skip(!existsSync(samples), 'skipped: ../shared/service/samples is not there');
    const index = JSON.parse(readFileSync(new URL('index.json', samples), 'utf8'));
    const bundles = index.filter(({ endpoint }) => endpoint.startsWith('stix'));
    expect(bundles).not.toEqual([]);
    for (const { file } of bundles) {
      const bytes = readFileSync(new URL(file, samples));
      const values = JSON.parse(bytes).objects.flatMap(({ pattern }) => pattern?.split("'")[1] ?? []);
      expect(await read(zipOf({ [file]: bytes }))).toEqual({ values, unreadable: 0 });
    }
  });
});

describe('faults', () => {
  const zip = zipOf({ 'a.json': BUNDLE, 'b.json': bundleOf(many(1)) });
  const directory = zip.indexOf('PK\x01\x02');

  function flipped(mask, ...places) {
    const copy = Buffer.from(zip);
    for (const at of places) copy[at] ^= mask;
    return copy;
  }

  test.each([
    ['no bytes', '', 'empty'],
    ['white space', ' \r\n', 'empty'],
    ['an error from the service', '{"response_code":-1,"verbose_msg":"No access"}', 'not-stix'],
    ['a list of something else', '[{"type":"domain","value":"example.com"}]', 'not-stix'],
    ['a bundle whose objects are no list', '{"type":"bundle","objects":{}}', 'not-stix'],
    ['a ZIP with no JSON', zipOf({ 'a.csv': 'example.com' }), 'not-stix'],
    ['a web page', '<html></html>', 'bad-json'],
    ['text after the bundle', `${BUNDLE}{}`, 'bad-json'],
    ['endless nesting', '['.repeat(1e5), 'bad-json'],
    ['damage in an object too long to hold', `[{"a":"${'x'.repeat(5e6)}",}]`, 'bad-json'],
    ['a later entry cut short', zipOf({ 'a.json': BUNDLE, 'b.json': BUNDLE.slice(0, -1) }), 'bad-json'],
    ['an empty entry', zipOf({ 'a.json': BUNDLE, 'b.json': '' }), 'bad-json'],
    ['a wrong checksum', flipped(1, directory + 16, zip.indexOf('PK\x07\x08') + 4), 'bad-zip'],
    ['an encrypted entry', flipped(1, 6, directory + 8), 'bad-zip'],
  ])('%s is refused', async (_, content, fault) => expect(await read(content)).toBe(fault));

  test('a package past the limit is refused before anything is handed on', async () => {
    const big = bundleOf(many(1500));
    const options = { largestBytes: big.length - 1, onListings: () => expect.unreachable() };
    expect(await read(big, options)).toBe('too-large');
    expect(await read(zipOf({ 'a.json': big }), options)).toBe('too-large');
    expect(await read(big, { largestBytes: big.length })).toMatchObject({ unreadable: 0 });
  });

  test('a ZIP that understates its size is refused', async () => {
    const lying = zipOf({ 'a.json': BUNDLE });
    lying.writeUInt32LE(10, lying.indexOf('PK\x01\x02') + 24);
    expect(await read(lying, { largestBytes: 100 })).toBeTypeOf('string');
  });

  test('any cut is a fault', async () => {
    const cuts = fc.asyncProperty(fc.constantFrom(zip, Buffer.from(BUNDLE)), fc.nat(), async (whole, at) => {
      expect(await read(whole.subarray(0, at % whole.length))).toBeTypeOf('string');
    });
    await fc.assert(cuts, SEEDED);
  });

  test('a changed byte in a ZIP is a fault or changes nothing', async () => {
    const whole = await read(zip);
    const places = fc.oneof(fc.nat(zip.length - 1), fc.integer({ min: directory, max: zip.length - 1 }));
    const changes = fc.asyncProperty(places, fc.integer({ min: 1, max: 255 }), async (at, mask) => {
      const result = await read(flipped(mask, at));
      if (typeof result !== 'string') expect(result).toEqual(whole);
    });
    await fc.assert(changes, SEEDED);
  });

  test('changed text is bad JSON exactly when JSON.parse says so', async () => {
    const text = '{"n":[-1.5e3,true,{}],"type":"bundle","s":"\\u00e9\\n","objects":[{"a":[0,null],"b":{"c":"d"}},[]]}';
    const edits = [fc.nat(text.length), fc.nat(2), fc.constantFrom('', ...'{}[]",:\\ 0e-.\n')];
    const changes = fc.asyncProperty(...edits, async (at, length, insert) => {
      const changed = text.slice(0, at) + insert + text.slice(at + length);
      const isJson = await new Response(changed).json().then(Boolean, () => false);
      expect((await read(changed)) !== 'bad-json').toBe(isJson);
    });
    await fc.assert(changes, { ...SEEDED, numRuns: 1000 });
  });
});

describe('streaming', () => {
  const bundle = bundleOf(many(2500));
  const forms = [
    ['a bundle', bundle],
    ['a ZIP', zipOf({ 'a.json': bundle })],
  ];

  test('any chunk boundary gives the same objects', () => {
    const inputs = [
      fc.array(fc.jsonValue({ stringUnit: 'binary', maxDepth: 3 })),
      fc.constantFrom('utf8', 'utf16le'),
      fc.integer({ min: 1, max: 20 }),
    ];
    const chunked = fc.property(...inputs, (objects, encoding, size) => {
      const text = JSON.stringify({ objects, type: 'bundle' });
      const bytes = Buffer.from(`\uFEFF${text}`, encoding);
      const [decoder, { parse, finish }] = [decoderFor(bytes, 'utf-8'), createBundleParser()];
      const decode = (chunk) => decoder.decode(chunk, { stream: true });
      const found = [];
      for (let at = 0; at < bytes.length; at += size) found.push(...parse(decode(bytes.subarray(at, at + size))));
      expect([found, finish()]).toEqual([JSON.parse(text).objects, 'stix']);
    });
    fc.assert(chunked, SEEDED);
  });

  test.each(forms)('%s is handed on one batch at a time, with rising progress', async (_, form) => {
    const events = [];
    const shares = [];
    async function onListings({ length }) {
      events.push(length);
      await new Promise((resolve) => setTimeout(resolve, 5));
      events.push('stored');
    }
    await read(form, { onListings, onProgress: (share) => shares.push(share) });
    expect(events).toEqual([1000, 'stored', 1000, 'stored', 500, 'stored']);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.slice(-2)).toEqual([expect.closeTo(0.95, 1), 1]);
  });

  test.each(forms)('a full disk while reading %s rejects with that error', async (_, form) => {
    const full = new DOMException('No room', 'QuotaExceededError');
    await expect(read(form, { onListings: () => Promise.reject(full) })).rejects.toBe(full);
  });

  test.each(forms)('an abort while reading %s rejects with its reason, and no batch follows', async (_, form) => {
    const controller = new AbortController();
    const reason = new Error('Stopped');
    let batches = 0;
    async function onListings() {
      batches++;
      controller.abort(reason);
    }
    await expect(read(form, { onListings, signal: controller.signal })).rejects.toBe(reason);
    expect(batches).toBe(1);
  });
});
