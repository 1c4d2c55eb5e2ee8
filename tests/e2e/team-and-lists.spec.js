import { readFileSync } from 'node:fs';
import { LISTED } from '../stand-in/stories.js';
import { KEYS } from '../stand-in/service.js';
import { startLoupe } from './support/browser.js';
import { cardIn, hover, press } from './support/cards.js';
import { importIn, setFeed } from './support/feeds.js';
import { expect, gate, lookUpIn, test } from './support/fixtures.js';
import { choose, clipboardOf, exported, pasted, rowsOf, verdictsIn } from './support/lists.js';
import { marksIn } from './support/marks.js';

const MALICIOUS = '203.0.113.44';

async function subscribeIn(page, label, address) {
  await page.getByLabel(label).fill(address);
  await page.getByRole('button', { name: 'Subscribe' }).click();
}

test.describe('with no key', () => {
  test.use({ key: null });

  test('the starter set answers on cards, in a list and in a ticket, and no indicator is sent', async ({
    loupe,
    lists,
    service,
  }) => {
    await loupe.change({ catalogueMirror: lists.address });
    await expect(loupe.optionsPage.getByText('Spamhaus · Free')).toBeVisible();
    expect(lists.log).toEqual([]);
    await loupe.optionsPage.getByRole('button', { name: 'Get the starter set' }).click();
    const feeds = await loupe.open('/workbench.html#/feeds');
    await expect(feeds.getByText(/entr(y|ies) · checked/)).toHaveCount(5);

    const wanted = [
      [LISTED.torExit, 'Unknown', 'Tor exit'],
      [LISTED.cloud, 'Unknown', 'AWS'],
      [LISTED.inRange, 'Malicious', 'Spamhaus DROP'],
      [LISTED.url, 'Malicious', 'URLhaus'],
      [LISTED.cve, 'xploited', 'CISA KEV'],
    ];
    const page = await loupe.list(...Object.values(LISTED), 'unlisted.example.org');
    expect(await hover(page, 'unlisted.example.org')).toMatchObject({
      verdict: 'Not checked',
      text: expect.stringContaining('It is in none of your lists. Not listed does not mean safe.'),
    });
    for (const [value, verdict, name] of wanted) {
      const card = await hover(page, value);
      expect([card.verdict, card.text]).toEqual([verdict, name].map((words) => expect.stringContaining(words)));
    }

    const list = await loupe.open('/workbench.html#/bulk');
    await list.getByLabel('Indicators').fill(Object.values(LISTED).join('\n'));
    await expect.poll(async () => (await rowsOf(list)).length).toBe(5);
    await choose(list, 'Copy for ticket', 'Plain text');
    await expect(list.getByText(/rows: Copied/)).toBeVisible();
    const [rows, { text: ticket }] = [await rowsOf(list), await clipboardOf(list)];
    for (const [value, verdict, name] of wanted) {
      const row = rows.find(({ indicator }) => indicator === value);
      expect([row.verdict, row.why]).toEqual([verdict, name].map((words) => expect.stringContaining(words)));
      expect(ticket).toContain(name);
    }
    expect(service.log).toEqual([]);
    expect(lists.log).toHaveLength(5);
    for (const { method, path, cookie, referer } of lists.log)
      expect([method, path.includes('?'), cookie, referer]).toEqual(['GET', false, undefined, undefined]);
  });

  test('a list is subscribed to, given a meaning, kept through a bad reply and removed', async ({ loupe, lists }) => {
    const page = await loupe.open('/workbench.html#/feeds');
    await subscribeIn(page, 'List address', 'ftp://example.com/list');
    await expect(page.getByRole('alert')).toContainText('not a web address');
    await subscribeIn(page, 'List address', lists.put('/soc.txt', '198.51.100.0/24\n10.0.0.0/8\n'));
    const row = page.getByRole('listitem', { name: 'soc.txt' });
    await expect(row).toContainText('1 entry · 1 private or reserved range skipped');
    await row.getByRole('combobox').selectOption('Malicious');
    await row.getByRole('button', { name: 'Sync now' }).click();
    await expect.poll(() => lists.log.map(({ status }) => status)).toEqual([200, 304]);
    lists.put('/soc.txt', '<html>Sign in');
    await row.getByRole('button', { name: 'Sync now' }).click();
    await expect(row).toContainText('The last good copy is kept.');

    await importIn(page, 'hosts', '0.0.0.0 ads.example.com\n');
    await expect(page.getByRole('listitem', { name: 'hosts' })).toContainText('1 entry');
    const site = await loupe.list('198.51.100.9', 'ads.example.com');
    expect(await hover(site, '198.51.100.9')).toMatchObject({
      verdict: expect.stringContaining('Malicious'),
      text: expect.stringContaining('198.51.100.0/24'),
    });
    await page.bringToFront();
    for (const name of ['Remove', 'Delete']) await row.getByRole('button', { name }).click();
    await expect(row).toBeHidden();
    await site.bringToFront();
    expect((await hover(site, 'ads.example.com')).verdict).toContain('Suspicious');
    expect((await hover(site, '198.51.100.9')).verdict).toBe('Not checked');
  });
});

test('a value is cleared from its card, leaves the badge and the block list, and reaches a second profile', async ({
  loupe,
  lists,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.list(MALICIOUS);
  const badge = () =>
    loupe.worker.evaluate(async (url) => {
      const [{ id }] = await chrome.tabs.query({ url });
      return chrome.action.getBadgeText({ tabId: id });
    }, page.url());
  await hover(page, MALICIOUS);
  await expect.poll(badge).toBe('1');
  const [team] = await Promise.all([loupe.context.waitForEvent('page'), press(page, 'Clear…')]);
  await team.getByLabel('Note', { exact: true }).fill('Our pen test');
  await team.getByLabel('Ticket').fill('INC-4411');
  expect(await loupe.ask({ type: 'own-notes' })).toEqual([]);
  await team.getByRole('button', { name: 'Clear it' }).click();
  await expect(team.getByRole('row', { name: MALICIOUS })).toContainText('Cleared');

  await page.bringToFront();
  await expect.poll(() => marksIn(page)).toEqual([expect.objectContaining({ tone: 'cleared' })]);
  await expect.poll(badge).toBe('');
  const card = await hover(page, MALICIOUS);
  expect([card.verdict, card.text]).toEqual(['Cleared', expect.stringMatching(/Our pen test.*INC-4411.*Malicious/)]);

  await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value: '203.0.113.77' }, action: 'click' });
  const list = await pasted(loupe, [MALICIOUS, '203.0.113.77']);
  expect((await verdictsIn(list))[MALICIOUS]).toBe('Cleared');
  expect(String((await exported(list, 'CSV')).buffer)).toContain('INC-4411');
  await choose(list, 'Hunt query', 'Splunk');
  await expect(list.getByLabel('Query', { exact: true })).toHaveValue(/203\.0\.113\.77/);
  await expect(list.getByLabel('Query', { exact: true })).not.toHaveValue(/203\.0\.113\.44/);

  await team.bringToFront();
  const [download] = await Promise.all([
    team.waitForEvent('download'),
    team.getByRole('button', { name: 'Export notes' }).click(),
  ]);
  const csv = readFileSync(await download.path(), 'utf8');
  expect(csv).toContain('indicator,verdict,note,ticket,author,expires,date');
  const other = await startLoupe({});
  try {
    await other.connect(service, KEYS.premium);
    const theirs = await other.open('/workbench.html#/team');
    await subscribeIn(theirs, 'Notes address', lists.put('/notes.csv', csv));
    await expect(theirs.getByRole('row', { name: MALICIOUS })).toContainText('In the shared file');
    await theirs.getByRole('link', { name: 'Lookup' }).click();
    await expect(await lookUpIn(theirs, MALICIOUS)).toContainText(/Cleared.*Our pen test.*Malicious/s);
  } finally {
    await other.discard();
  }
});

test('a note from a card comes back in another tab, and a stranger’s page sees only Malicious', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const value = 'new.example.com';
  const page = await loupe.list(value);
  await hover(page, value);
  await press(page, 'Mark as malicious');
  await cardIn(page, 'Why is it malicious?');
  await page.keyboard.type('<b>blocked</b>, INC-4411');
  await page.keyboard.press('Enter');
  await cardIn(page, 'Saved');
  const again = await hover(await loupe.list(`www.${value}`), `www.${value}`);
  expect([again.verdict, again.text]).toEqual([
    'Parent domain malicious',
    expect.stringContaining('<b>blocked</b>, INC-4411'),
  ]);

  const stranger = await loupe.open(site.serve(`<p>${value}`, { host: 'hostile.test' }));
  const card = await hover(stranger, value);
  expect(card.verdict).toBe('Malicious');
  expect(card.text).not.toMatch(/blocked|INC|team/i);
});

test('the team’s view imports, searches, edits and deletes, each with undo', async ({ loupe }) => {
  const page = await loupe.open('/workbench.html#/team');
  const csv = '\ufeffIndicator;Note\r\n10.8.0.0/16;VPN egress\r\nexample.org;Zürich office\r\nnonsense;x\r\n';
  const take = () =>
    page
      .getByLabel('Import notes')
      .setInputFiles({ name: 'notes.csv', mimeType: 'text/csv', buffer: Buffer.from(csv, 'utf16le') });
  const [rows, undo] = [page.locator('tbody tr'), page.getByRole('button', { name: 'Undo' })];
  await take();
  await expect(page.getByText('Row 4: “nonsense” is not')).toBeVisible();
  await expect(rows).toHaveCount(2);
  await undo.click();
  await expect(rows).toHaveCount(0);
  await take();
  await expect(rows.filter({ hasText: 'Zürich office' })).toHaveCount(1);

  await page.getByLabel('Search the notes').fill('10.8.3.4');
  await expect(rows).toHaveText([/VPN egress/]);
  await page.getByRole('button', { name: 'Edit 10.8.0.0/16' }).click();
  await page.getByLabel('Note', { exact: true }).fill('Guest Wi-Fi');
  await page.reload();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(rows).toHaveText([/Guest Wi-Fi/]);
  await page.getByRole('button', { name: 'Delete 10.8.0.0/16' }).click();
  await expect(rows).toHaveCount(0);
  await undo.click();
  await expect(rows).toHaveText([/Guest Wi-Fi/]);

  await page.getByLabel('Value or range').fill('co.uk');
  await page.getByLabel('Verdict').selectOption('Cleared');
  await page.getByRole('button', { name: 'Clear it' }).click();
  await expect(page.getByRole('alert')).toContainText('public suffix');
  await page.getByRole('link', { name: 'Lookup' }).click();
  await expect(await lookUpIn(page, '10.8.3.4')).toContainText('Guest Wi-Fi');
});

test('a value watched from a card or a list is told of once when it gets worse', async ({ loupe, service, lists }) => {
  const [value, inList] = ['new.example.com', 'other.example.com'];
  const page = await loupe.list(value);
  await hover(page, value);
  await press(page, 'Watch');
  await cardIn(page, 'up to 50 lookups a day');
  const list = await pasted(loupe, [inList]);
  await choose(list, 'This list', 'Watch');
  await list.getByRole('button', { name: 'Watch' }).click();
  const history = await loupe.open('/workbench.html#/history');
  await expect(history.getByRole('heading', { name: '2 watched values' })).toBeVisible();

  service.setVerdict(value, 'malicious');
  await loupe.skipHours(24.1);
  await loupe.ringAlarm();
  const told = () => loupe.worker.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await expect.poll(told).toEqual([`watches ${value}`]);
  const watches = history.getByRole('region', { name: 'Watches' });
  await expect(watches.getByRole('row', { name: value })).toContainText(/Malicious.*Was Unknown/);

  const calls = service.log.length;
  await loupe.ask({ type: 'subscribe', lists: [{ address: lists.put('/list.txt', `${inList}\n`) }] });
  await expect(watches.getByRole('row', { name: inList })).toContainText(/Suspicious.*Was/);
  expect(service.log).toHaveLength(calls);
});

test('an import says that it waits while another feed works', async ({ loupe, service }) => {
  const held = gate();
  service.publish('ioc', 'full', []);
  service.script({ until: held.until });
  await setFeed(loupe, 'ioc', { isOn: true });
  const page = await loupe.open('/workbench.html#/feeds');
  await expect(page.getByText('Downloading')).toBeVisible();
  await importIn(page, 'block.txt', 'a.example.com\n');
  await expect(page.getByText(/Waiting for another/)).toBeVisible();
  held.open();
  await expect(page.getByRole('listitem', { name: 'block.txt' })).toContainText('1 entry');
});
