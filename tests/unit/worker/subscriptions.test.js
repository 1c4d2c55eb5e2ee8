import { describe, expect } from 'vitest';
import { URLHAUS_HEAD, urlhausRow } from '../../stand-in/lists.js';
import { bundleOf, stixIndicator } from '../../stand-in/packages.js';
import { LISTED } from '../../stand-in/stories.js';
import { DAY, databasesInUse, gate, HOUR, MINUTE, until } from './harness.js';
import { statusOf } from './support/feeds.js';
import { entriesFor, importFile, shownFor, stateOf, statusesIn, subscribe, sync, test } from './support/lists.js';

test.override({ key: null });

const [A, B] = ['a.example.com', 'b.example.com'];
const statesOf = (worker, ...values) => Promise.all(values.map((value) => stateOf(worker, value)));

test('a list starts as Suspicious, its meaning can change, and context gives no verdict', async ({ worker, lists }) => {
  const { id } = await subscribe(worker, lists.put('/list.txt', `${A}\n`));
  expect(await shownFor(worker, A)).toBe('suspicious listed');
  const mean = (meaning) => worker.ask({ type: 'change-subscription', id, changes: { meaning, name: 'Partners' } });
  await mean('malicious');
  expect(await shownFor(worker, A)).toBe('malicious listed');
  await mean('context');
  expect(await shownFor(worker, A)).toBe('unknown');
  expect(await entriesFor(worker, A)).toMatchObject([{ labels: [{ text: 'Partners' }] }]);
  expect(lists.log).toHaveLength(1);
});

test('a format that carries its meaning keeps it', async ({ worker, lists }) => {
  await subscribe(worker, lists.put('/recent', URLHAUS_HEAD + urlhausRow(LISTED.url)), { meaning: 'context' });
  await subscribe(worker, `${lists.address}/check.torproject.org/exit-addresses`, { meaning: 'malicious' });
  expect(await statesOf(worker, LISTED.url, LISTED.torExit)).toEqual(['malicious', 'unknown']);
});

test('a new copy replaces the old one, and an unchanged one is not sent again', async ({ worker, lists }) => {
  await subscribe(worker, lists.put('/list.txt', `${A}\n`));
  await worker.advance(HOUR + MINUTE);
  lists.put('/list.txt', `${B}\n`);
  await worker.restartBrowser();
  await worker.advance(HOUR);
  expect(lists.log.map(({ status }) => status)).toEqual([200, 304, 200]);
  expect(await statesOf(worker, A, B)).toEqual(['not-checked', 'suspicious']);
});

test('no bad reply replaces a good copy, and the list says when it is stale', async ({ worker, lists }) => {
  const list = await subscribe(worker, lists.put('/list.txt', `${A}\n${B}\n`));
  for (const [body, how] of [
    [''],
    ['[]'],
    ['<html><body>portal.example.com'],
    [`${A}\nb.exam`],
    [`${A}\nc.example.com\n${B}\n`, { cutAt: 14 }],
    [`${A}\n`, { headers: { 'Content-Length': 2e9 }, cutAt: 14 }],
    [`${A}\n`, { status: 500 }],
    [`${A}\n`, { status: 206 }],
  ]) {
    lists.put('/list.txt', body, how);
    expect(await sync(worker, list), body).toMatchObject({ entries: 2, failure: expect.anything(), isStale: false });
    expect(await stateOf(worker, B)).toBe('suspicious');
  }
  await worker.jump(2 * DAY);
  expect(await statusesIn(worker)).toMatchObject([{ isStale: true }]);
  expect(await entriesFor(worker, B)).toMatchObject([{ facts: { listing: { isStale: true } } }]);
  lists.put('/list.txt', `${A}\n${B}\n`);
  const healed = await sync(worker, list);
  expect([healed.isStale, healed.failure]).toEqual([false, undefined]);
});

test('a publisher is asked no more often than it allows', async ({ worker, lists }) => {
  const address = `${lists.address}/www.spamhaus.org/drop/drop_v4.json`;
  const drop = await subscribe(worker, address);
  await expect(sync(worker, drop)).rejects.toThrow('Try again in 60 min');
  await subscribe(worker, address);
  await worker.restartBrowser();
  await worker.advance(59 * MINUTE);
  expect(lists.log).toHaveLength(1);

  await subscribe(worker, lists.put('/busy.txt', '', { status: 429, headers: { 'Retry-After': 7200 } }));
  await worker.advance(119 * MINUTE);
  expect(lists.log.filter(({ path }) => path === '/busy.txt')).toHaveLength(1);
});

test('a key in an address and a password stay out of the log, the screens and the export', async ({
  worker,
  lists,
}) => {
  const secrets = ['a1b2c3d4e5f6a7b8', 'query-secret', 'open sesame', btoa('ann:open sesame')];
  await subscribe(worker, lists.put(`/export/${secrets[0]}/list.txt`, `${A}\n`));
  await subscribe(worker, lists.put(`/list.txt?auth-key=${secrets[1]}`, `${A}\n`));
  await subscribe(worker, lists.put('/open.txt', `${A}\n`));
  await subscribe(worker, lists.put('/closed.txt', `${A}\n`), { user: 'ann', secret: secrets[2] });
  expect(await entriesFor(worker, A)).toHaveLength(4);
  const told = await Promise.all(
    ['sent-log', 'subscriptions', 'status', 'export-settings'].map((type) => worker.ask({ type })),
  );
  const everything = JSON.stringify([told, await worker.lookUp(A, 'known')]);
  for (const secret of secrets) expect(everything).not.toContain(secret);
  expect(JSON.stringify(told.at(-1))).toContain('/open.txt');
  expect(lists.log.map(({ authorization }) => authorization ?? '')).toEqual(['', '', '', `Basic ${secrets[3]}`]);
});

test('a password does not follow a redirect', async ({ worker, lists }) => {
  const headers = { Location: lists.put('/elsewhere.txt', `${A}\n`) };
  const list = await subscribe(worker, lists.put('/moved.txt', '', { status: 302, headers }), { secret: 'token' });
  expect(list.failure).toEqual({ kind: 'redirected' });
  expect(lists.log).toHaveLength(1);
});

describe('TAXII', () => {
  const revoked = (value) => stixIndicator(value, { revoked: true, modified: '2030-01-01T00:00:00Z' });

  test('pages accumulate, and a revocation affects only its own source', async ({ worker, lists }) => {
    const values = [A, B, 'c.example.com'];
    lists.authorization = 'Bearer token';
    const first = await subscribe(
      worker,
      lists.collect(
        'one',
        values.map((value) => stixIndicator(value)),
      ),
      { secret: 'token' },
    );
    await subscribe(worker, lists.collect('two', [stixIndicator(A)]), { secret: 'token' });
    expect(await statesOf(worker, ...values)).toEqual(Array(3).fill('malicious'));

    lists.collect('one', [revoked(A), revoked(B)]);
    await sync(worker, first);
    expect(lists.log.at(-1).path).toContain('added_after');
    expect(await statesOf(worker, ...values)).toEqual(['malicious', 'not-checked', 'malicious']);
    expect((await sync(worker, first)).failure).toBeUndefined();
    expect(await stateOf(worker, values[2])).toBe('malicious');
  });

  test('a server’s address reaches its collections, and a wrong password is named', async ({ worker, lists }) => {
    lists.collect('one', [stixIndicator(A)]);
    lists.authorization = `Basic ${btoa('ann:right')}`;
    const enter = (secret) => subscribe(worker, `${lists.address}/taxii2/`, { user: 'ann', secret });
    expect((await enter('wrong')).failure).toEqual({ kind: 'refused', status: 401 });
    expect(await enter('right')).toMatchObject({ entries: 1 });
  });

  test('an entry is no hit before its valid_from', async ({ worker, lists }) => {
    const from = new Date(Date.now() + DAY).toISOString();
    await subscribe(worker, lists.collect('one', [stixIndicator(A, { valid_from: from })]));
    expect(await stateOf(worker, A)).toBe('not-checked');
    await worker.jump(DAY);
    expect(await stateOf(worker, A)).toBe('malicious');
  });
});

test('an imported file replaces one of its name, and each file can be removed by itself', async ({ worker }) => {
  const [c, d] = ['c.example.com', 'd.example.com'];
  await importFile(worker, 'block.txt', `${A}\n`);
  await importFile(worker, 'block.txt', `${B}\n`);
  await importFile(worker, 'block.txt', '<html>');
  await importFile(worker, 'c.json', bundleOf([stixIndicator(c)]));
  await importFile(worker, 'd.json', bundleOf([stixIndicator(d)]));
  expect(await statesOf(worker, A, B, c, d)).toEqual(['not-checked', 'suspicious', 'malicious', 'malicious']);

  await worker.ask({ type: 'remove-imported', name: 'c.json' });
  await worker.advance(1);
  expect(await statesOf(worker, B, c, d)).toEqual(['suspicious', 'not-checked', 'malicious']);
  await worker.ask({ type: 'command-subscription', id: (await statusesIn(worker))[0].id, command: 'remove' });
  expect(await statesOf(worker, B, d)).toEqual(['not-checked', 'malicious']);
  expect((await statusOf(worker, 'import')).files).toEqual(['d.json']);
});

test('a copy is applied whole wherever the worker is stopped', async ({ worker, lists }) => {
  const list = await subscribe(worker, lists.put('/list.txt', '0.example.com\n0.example.org\n'));
  for (let turn = 1; turn < 16; turn++) {
    const values = [`${turn}.example.com`, `${turn}.example.org`];
    lists.put('/list.txt', `${values.join('\n')}\n`);
    let left = turn;
    worker.onTransaction = (_, mode) => mode === 'readwrite' && --left === 0 && worker.stop();
    await worker.ask({ type: 'command-subscription', id: list.id, command: 'sync' }).catch(() => undefined);
    await worker.settle();
    worker.onTransaction = undefined;
    expect(await statusesIn(worker)).toMatchObject([{ entries: 2 }]);
    await worker.advance(HOUR + 5 * MINUTE);
    expect(await statesOf(worker, ...values, `${turn - 1}.example.com`)).toEqual([
      'suspicious',
      'suspicious',
      'not-checked',
    ]);
  }
});

test('policy adds and locks subscriptions, and takes them away again', async ({ worker, lists }) => {
  await subscribe(worker, lists.put('/own.txt', `${B}\n`));
  await worker.setPolicy({
    subscriptions: [{ address: lists.put('/soc.txt', `${A}\n`), meaning: 'malicious' }, 'ftp://example.com/'],
    teamNotes: [lists.put('/notes.csv', 'indicator,verdict\n192.0.2.1,cleared\n')],
    lockSubscriptions: true,
  });
  await worker.advance(1);
  expect(await statesOf(worker, A, B, '192.0.2.1')).toEqual(['malicious', 'not-checked', 'cleared']);
  const [{ id }] = await statusesIn(worker);
  await expect(worker.ask({ type: 'command-subscription', id, command: 'remove' })).rejects.toThrow('policy');
  await expect(subscribe(worker, lists.put('/more.txt', `${B}\n`))).rejects.toThrow('policy');
  await worker.setPolicy({});
  await worker.advance(1);
  expect(await statesOf(worker, A, B, '192.0.2.1')).toEqual(['not-checked', 'suspicious', 'not-checked']);
});

test('nothing is fetched until the user asks, and erasing ends a download and leaves nothing', async ({
  worker,
  lists,
}) => {
  await worker.change({ catalogueMirror: lists.address });
  await worker.advance(DAY);
  expect(lists.log).toEqual([]);
  await subscribe(worker, lists.put('/notes.csv', `indicator,verdict\n${B},cleared\n`), { meaning: 'notes' });
  await worker.ask({ type: 'watch', indicator: { type: 'domain', value: B } });
  const held = gate();
  await worker.ask({ type: 'subscribe', lists: [{ address: lists.put('/list.txt', `${A}\n`, held) }] });
  await until(() => lists.log.length === 2);
  await worker.ask({ type: 'erase' });
  held.open();
  await worker.advance(DAY);
  expect(await databasesInUse()).toEqual([]);
  expect(await statesOf(worker, A, B)).toEqual(['not-checked', 'not-checked']);
  expect(lists.log).toHaveLength(2);
});
