// What Loupe says of itself must be true: what was sent, what is spent, and what went wrong.
import { describe, expect } from 'vitest';
import { cardNotes } from '@/components/card/notes';
import { sentencesOf } from '@/components/files/file-words';
import { pointsToSettings } from '@/components/ui/problem-words';
import { headline } from '@/lib/intel/headline';
import { KEYS } from '../../stand-in/service.js';
import { gate, MINUTE, SECOND, test, until } from './harness.js';

const notesOn = (answer) =>
  cardNotes({ indicator: answer.indicator }, answer)
    .map(({ text }) => text)
    .join(' ');
const filesOf = (worker) => worker.ask({ type: 'files' });
const upload = (worker, id) => worker.ask({ type: 'upload-file', id, sandbox: 'centos_7_x64', runSeconds: 120 });
const RATE_LIMIT = { status: 429, msg: 'Beyond rate limitation' };

describe('a file', () => {
  test('whose upload was cut off but arrived is said to have been sent', async ({ worker, service }) => {
    const id = await worker.addFile('plans.docx', 'confidential');
    expect(await filesOf(worker)).toMatchObject([{ firstUpload: 'never' }]);
    const reply = gate();
    service.script({ until: reply.until });
    await upload(worker, id);
    await until(() => service.log.at(-1).file);
    await worker.quit();
    reply.open();
    await worker.restartBrowser();
    await worker.advance(5 * SECOND);
    const runChoice = { sandbox: 'centos_7_x64', runSeconds: 120 };
    expect(await filesOf(worker)).toMatchObject([{ stage: { failure: { kind: 'interrupted' } }, runChoice }]);

    const said = [];
    for (const _ of [1, 2, 3]) {
      await worker.ask({ type: 'command-file', id, command: 'check-again' });
      await worker.advance(MINUTE);
      said.push(sentencesOf((await filesOf(worker))[0]).join(' '));
    }
    expect(said[0]).toContain('may have reached the service');
    expect(said[2]).toContain('Treat it as sent');
    expect(await filesOf(worker)).toMatchObject([{ firstUpload: expect.any(Number), runChoice }]);
  });

  test('that was uploaded is known as sent in its other entries, old and new', async ({ worker }) => {
    const [first, twin] = [await worker.addFile('a.docx', 'same'), await worker.addFile('b.docx', 'same')];
    await worker.addFile('other.docx', 'different');
    await upload(worker, first);
    await worker.advance(MINUTE);
    const sent = async () => (await filesOf(worker)).filter(({ firstUpload }) => firstUpload !== 'never');
    expect((await sent()).map(({ name }) => name).toSorted()).toEqual(['a.docx', 'b.docx']);
    for (const id of [first, twin]) await worker.ask({ type: 'command-file', id, command: 'remove' });
    await worker.addFile('c.docx', 'same');
    expect(await sent()).toMatchObject([{ name: 'c.docx' }]);
  });
});

test('the log says how each call ended', async ({ worker, service }) => {
  service.script({}, RATE_LIMIT, { drop: true });
  for (const value of ['192.0.2.1', '192.0.2.2', '192.0.2.3']) await worker.lookUp(value);
  const id = await worker.addFile('a.docx', 'text');
  service.close();
  await worker.ask({ type: 'search-reports', search: {} });
  await upload(worker, id);
  await worker.advance(5 * SECOND);
  expect((await worker.ask({ type: 'sent-log' })).map(({ cause, result }) => `${cause} ${result}`)).toEqual([
    'click answered',
    'click error-reply',
    'click connection-failed',
    'click answered',
    'search connection-failed',
    'upload connection-failed',
  ]);
});

test('a scan of a URL on a new host does not say that nothing was sent', async ({ worker }) => {
  const notes = notesOn(await worker.ask({ type: 'scan', url: 'https://login.example.net/verify', again: false }));
  expect(notes).toContain('no current verdict on its host');
  expect(notes).not.toContain('Nothing was sent');
});

test('past the hover limit an internal value still reads “Not sent”', async ({ worker }) => {
  await worker.change({ ownDomains: ['corp.example.com'] });
  const frame = worker.frame('https://news.example.org/');
  for (let at = 1; at <= 30; at++) await frame.lookUp(`10.0.0.${at}`);
  const states = [];
  for (const value of ['10.0.1.1', 'wiki.corp.example.com', '203.0.113.44'])
    states.push(headline((await frame.lookUp(value)).findings, Date.now()).state);
  expect(states).toEqual(['not-sent', 'not-sent', 'not-checked']);
});

test.for([502, 503, 504])('a gateway’s %i page does not blame the address', async (status, { worker, service }) => {
  service.script({ status, raw: '<html>Bad Gateway</html>' });
  const answer = await worker.lookUp('203.0.113.44');
  expect(notesOn(answer)).toMatch(/down or overloaded.*Try again/);
  expect(pointsToSettings(answer.findings[0].outcome.problem)).toBe(false);
});

describe('with a free key', () => {
  test.override({ key: KEYS.free });

  test('the card tells saved lookups from spent ones', async ({ worker }) => {
    const hovered = async () => notesOn(await worker.lookUp('203.0.113.44', 'hover'));
    for (let at = 1; at <= 40; at++) await worker.lookUp(`198.51.100.${at}`);
    expect(await hovered()).toMatch(/saved for clicks.*About 10 of/);
    for (let at = 41; at <= 50; at++) await worker.lookUp(`198.51.100.${at}`);
    expect(await hovered()).toMatch(/^All of today’s free lookups are spent/);
  });

  test('refused automatic calls cost nothing of the budget', async ({ worker, service }) => {
    await worker.setLevel('https://soc.example.org', 'console');
    await worker.change({ autoCheck: true, autoBudget: 2 });
    const frame = worker.frame('https://soc.example.org/');
    service.script(RATE_LIMIT, RATE_LIMIT, { drop: true });
    const states = [];
    for (let at = 1; at <= 6; at++)
      states.push((await frame.lookUp(`198.51.100.${at}`, 'auto')).findings[0].outcome.state);
    expect(states).toEqual(['failed', 'failed', 'failed', 'assessed', 'assessed', 'held']);
  });
});

test('a search goes out anyway only for the words that the user let through', async ({ worker, service }) => {
  const search = (query, notHosts) => worker.ask({ type: 'search-reports', search: { query }, notHosts });
  expect(await search('win.qakbot ntds.dit')).toEqual({ state: 'unsure', words: ['win.qakbot', 'ntds.dit'] });
  expect(await search('win.qakbot dc1.acme', ['win.qakbot'])).toEqual({ state: 'unsure', words: ['dc1.acme'] });
  for (const word of ['dc1.acme.local', '10.1.2.3', 'http://wiki.acme/'])
    expect((await search(word, [word, 'wiki.acme'])).state, word).toBe('withheld');
  expect(service.log).toEqual([]);
  expect((await search('win.qakbot', ['win.qakbot'])).state).toBe('found');
  expect(service.log[0].body.query).toBe('win.qakbot');
});
