import { describe, expect } from 'vitest';
import { URLHAUS_HEAD, urlhausRow } from '../../stand-in/lists.js';
import { DAY, HOUR, indicatorOf, MINUTE } from './harness.js';
import { importFile, notesIn, putNote, stateOf, subscribe, sync, test, wordsOf } from './support/lists.js';
import { openConsole, saveList } from './support/surfaces.js';

const [ADDRESS, HOST] = ['198.51.100.7', 'app.example.com'];
const notesOn = ({ findings }) => findings.flatMap(({ outcome }) => outcome.assessment?.facts.note ?? []);

async function learn(worker, service, value, verdict) {
  service.setVerdict(value, verdict);
  return wordsOf(await worker.lookUp(value, 'refresh'));
}

describe('cleared', () => {
  test('leads on every surface, keeps the source’s verdict, and ends after 90 days', async ({ worker, service }) => {
    await learn(worker, service, ADDRESS, 'malicious');
    const [tab, list] = [await openConsole(worker, [ADDRESS]), await saveList(worker, [ADDRESS])];
    const everywhere = async () => [
      await stateOf(worker, ADDRESS),
      await tab.markOf(ADDRESS),
      (await tab.inPopup(ADDRESS)).state,
      (await list.lineOf(ADDRESS)).headline.state,
    ];
    await putNote(worker, ADDRESS, 'cleared');
    expect(await everywhere()).toEqual(Array(4).fill('cleared'));
    expect(JSON.stringify(await worker.lookUp(ADDRESS, 'known'))).toContain('"verdict":"malicious"');
    await worker.jump(89 * DAY);
    expect(await stateOf(worker, ADDRESS)).toBe('cleared');
    await worker.jump(2 * DAY);
    expect(await everywhere()).not.toContain('cleared');
  });

  test('stands when a source repeats itself, and falls for good when it says worse', async ({ worker, service }) => {
    await learn(worker, service, ADDRESS, 'suspicious');
    await putNote(worker, ADDRESS, 'cleared');
    await worker.advance(HOUR);
    expect(await learn(worker, service, ADDRESS, 'suspicious')).toBe('cleared');
    await worker.restartBrowser();
    expect(await learn(worker, service, ADDRESS, 'malicious')).toBe('malicious');
    expect(await learn(worker, service, ADDRESS, 'suspicious')).toBe('suspicious');
    const [{ id, fall }] = await notesIn(worker);
    expect(fall).toEqual({ why: 'worse', source: 'ThreatBook', verdict: 'malicious' });
    await worker.ask({ type: 'edit-note', id, changes: { date: Date.now() }, emptied: [] });
    expect(await stateOf(worker, ADDRESS)).toBe('cleared');
  });

  test('falls when a list has a newer report, or gains the value', async ({ worker, lists }) => {
    const url = 'http://dl.example.net/a';
    const dated = await subscribe(worker, lists.put('/dated', URLHAUS_HEAD + urlhausRow(url)));
    const plain = await subscribe(worker, lists.put('/plain', 'other.example.org\n'));
    for (const value of [url, HOST, 'other.example.org']) await putNote(worker, value, 'cleared');
    expect(await stateOf(worker, url)).toBe('cleared');
    await worker.advance(10 * MINUTE);
    lists.put('/dated', URLHAUS_HEAD + urlhausRow(url, new Date().toISOString()));
    lists.put('/plain', `other.example.org\n${HOST}\n`);
    for (const list of [dated, plain]) await sync(worker, list);
    const falls = Object.fromEntries((await notesIn(worker)).map(({ subject, fall }) => [subject, fall?.why]));
    expect(falls).toEqual({ [url]: 'newer', [HOST]: 'newer', 'other.example.org': undefined });
  });

  test('on a range or a parent never leads over a threat on the exact value', async ({ worker, service }) => {
    for (const value of [ADDRESS, HOST]) await learn(worker, service, value, 'suspicious');
    for (const subject of ['198.51.100.0/24', 'example.com']) await putNote(worker, subject, 'cleared');
    const states = [ADDRESS, HOST, `https://${HOST}/a`, '198.51.100.8', 'www.example.com', 'notexample.com'];
    expect(await Promise.all(states.map((value) => stateOf(worker, value)))).toEqual([
      ...Array(3).fill('suspicious'),
      'cleared',
      'cleared',
      'not-checked',
    ]);
  });

  test('is refused for a public suffix and a wide range', async ({ worker }) => {
    for (const subject of ['com', 'co.uk', '*.co.uk', 'github.io', 'CO.UK.'])
      await expect(putNote(worker, subject, 'cleared'), subject).rejects.toThrow('public suffix');
    for (const subject of ['198.50.0.0/15', '0.0.0.0/0', '2001:db8::/47'])
      await expect(putNote(worker, subject, 'cleared'), subject).rejects.toThrow('too wide');
    for (const subject of ['198.51.0.0/16', '2001:db8::/48', 'team.github.io'])
      await putNote(worker, subject, 'cleared');
    await putNote(worker, '198.0.0.0/8', 'malicious');
    expect(await notesIn(worker)).toHaveLength(4);
  });

  test('never comes from a feed, an imported list or a page', async ({ worker, lists }) => {
    const csv = `indicator,verdict\n${HOST},cleared\n`;
    await subscribe(worker, lists.put('/notes.csv', csv));
    await importFile(worker, 'notes.csv', csv);
    const page = await openConsole(worker, [HOST]);
    await page.ask({
      type: 'add-note',
      indicator: indicatorOf(HOST),
      text: '',
      isMalicious: false,
      verdict: 'cleared',
    });
    await expect(putNote(page, HOST, 'cleared')).rejects.toThrow('A page may not');
    expect(await stateOf(worker, HOST)).not.toBe('cleared');
  });
});

test('a note on an own range names it, and nothing is sent', async ({ worker, service }) => {
  await worker.change({ ownNetworks: ['198.51.100.0/24'] });
  await putNote(worker, '198.51.100.0/28', undefined, { text: 'VPN egress' });
  await putNote(worker, '10.8.0.0/16', undefined, { text: 'Lab' });
  const answers = [await worker.lookUp(ADDRESS), await worker.lookUp('10.8.1.1')];
  expect(answers.map(notesOn)).toMatchObject([[{ text: 'VPN egress' }], [{ text: 'Lab' }]]);
  expect(answers.map(wordsOf)).toEqual(['not-sent', 'not-sent']);
  expect(service.log).toEqual([]);
});

test('outside Console sites only a team’s Malicious shows, with nothing else of the note', async ({
  worker,
  service,
}) => {
  await learn(worker, service, ADDRESS, 'malicious');
  const secret = { text: 'secret text', ticket: 'INC-4411', author: 'night shift' };
  await putNote(worker, ADDRESS, 'cleared', secret);
  await putNote(worker, HOST, 'malicious', secret);
  await putNote(worker, 'noted.example.org', undefined, secret);
  await worker.ask({ type: 'add-to-list', indicator: indicatorOf(HOST), note: 'secret in a list' });
  const stranger = worker.frame('https://blog.example.net/');
  const answers = [];
  for (const value of [ADDRESS, HOST, 'noted.example.org']) answers.push(await stranger.lookUp(value));
  expect(answers.map((answer) => wordsOf(answer).split(' ')[0])).toEqual(['malicious', 'malicious', 'unknown']);
  expect(JSON.stringify(answers)).not.toMatch(/secret|INC-|shift|cleared|Your team/i);

  const shown = await (await openConsole(worker, [HOST])).lookUp(HOST);
  expect(notesOn(shown)).toMatchObject([secret]);
  expect(shown.listNotes).toMatchObject([{ text: 'secret in a list', list: expect.any(String) }]);
});

test('an import applies at once, replaces its own earlier rows, and can be undone', async ({ worker }) => {
  await putNote(worker, HOST, undefined, { text: 'typed' });
  const take = (row) =>
    worker.ask({ type: 'import-notes', name: 'a.csv', content: `indicator,verdict,note\n${row}\n` });
  await take(`${HOST},cleared,first`);
  const { undo } = await take(`${HOST},malicious,second`);
  const texts = async () => (await notesIn(worker)).map(({ text }) => text).toSorted();
  expect([await stateOf(worker, HOST), await texts()]).toEqual(['malicious', ['second', 'typed']]);
  await worker.ask({ type: 'change-notes', ...undo });
  expect([await stateOf(worker, HOST), await texts()]).toEqual(['cleared', ['first', 'typed']]);
});

test('a shared note with no date dates from when it was first seen, and goes with its row', async ({
  worker,
  lists,
}) => {
  const csv = `indicator,verdict\n${ADDRESS},cleared\n`;
  const [firstSeen, file] = [Date.now(), await subscribe(worker, lists.put('/notes.csv', csv), { meaning: 'notes' })];
  lists.put('/notes.csv', `${csv}${HOST},cleared\n`);
  await worker.jump(80 * DAY);
  expect((await notesIn(worker, ADDRESS))[0].date - firstSeen).toBeLessThan(MINUTE);
  await worker.jump(11 * DAY);
  expect([await stateOf(worker, ADDRESS), await stateOf(worker, HOST)]).toEqual(['not-checked', 'cleared']);

  for (const bad of ['', '<html>', 'indicator,verdict\n', `${csv}app.example.co`]) {
    lists.put('/notes.csv', bad);
    expect(await sync(worker, file), bad).toMatchObject({ entries: 2, failure: expect.anything() });
  }
  lists.put('/notes.csv', csv);
  await sync(worker, file);
  expect(await stateOf(worker, HOST)).toBe('not-checked');
});

test('a private window sees notes, and stores none', async ({ worker, lists }) => {
  await putNote(worker, HOST, 'malicious');
  const frame = worker.frame('https://blog.example.net/', { isPrivate: true });
  expect(wordsOf(await frame.lookUp(HOST))).toBe('malicious');
  const indicator = indicatorOf(ADDRESS);
  for (const message of [
    { type: 'add-note', indicator, text: 'a', isMalicious: true },
    { type: 'watch', indicator },
    { type: 'open', destination: { page: 'team', indicator } },
    { type: 'subscribe', lists: [{ address: lists.address }] },
  ])
    await expect(worker.ask({ ...message, private: true }), message.type).rejects.toThrow('private window');
});
