import { workbookOf } from '../support/make-documents.js';
import { KEYS } from '../stand-in/service.js';
import { startLoupe } from './support/browser.js';
import { hover, press } from './support/cards.js';
import { expect, test } from './support/fixtures.js';
import {
  checkButton,
  choose,
  clipboardOf,
  exported,
  finished,
  hosts,
  openedBy,
  pasted,
  rowsOf,
  valuesIn,
} from './support/lists.js';

test.use({ usesOptions: false });

const VALUES = ['203.0.113.77', '203.0.113.44', 'files.example.org', 'https://login.example.net/a?id=1', '10.20.4.17'];

async function checkedList(loupe) {
  const page = await pasted(loupe, VALUES);
  await checkButton(page).click();
  await finished(page, 4);
  return page;
}

test('a list goes from one profile to another with its evidence, and costs no lookup', async ({ loupe, service }) => {
  const page = await checkedList(loupe);
  await page.getByLabel('Note on 203.0.113.44').fill('Blocked at the firewall');
  await choose(page, 'This list', 'Rename');
  await expect(page.getByLabel('Name of the list')).toBeFocused();
  await page.keyboard.type('Case 12');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: '5 indicators Case 12' })).toBeVisible();
  const file = await exported(page, 'JSON');

  const colleague = await startLoupe({});
  try {
    await colleague.connect(service, KEYS.premium);
    const calls = service.log.length;
    const theirs = await colleague.open('/workbench.html#/bulk');
    await theirs.getByLabel('File', { exact: true }).setInputFiles({ ...file, name: 'handed-over.json' });
    await expect(theirs.getByRole('heading', { name: '5 indicators Case 12' })).toBeVisible();
    await theirs.reload();
    await expect
      .poll(() => rowsOf(theirs))
      .toMatchObject([
        {
          indicator: '203.0.113.44',
          verdict: 'Malicious imported',
          why: expect.stringMatching(/^ThreatBook on [\d-]+, imported: C2/),
          network: expect.stringContaining('AS'),
          seen: 'pasted',
          note: 'Blocked at the firewall',
        },
        { verdict: 'Host malicious imported' },
        { indicator: '203.0.113.77', verdict: 'Malicious inbound only, imported' },
        { indicator: 'files.example.org', verdict: 'Benign imported' },
        { verdict: 'Not sent' },
      ]);
    await expect(theirs.locator('.pill.benign')).toHaveCount(0);
    expect(service.log).toHaveLength(calls);

    await checkButton(theirs).click();
    await finished(theirs, 4);
    await expect(theirs.locator('.pill.benign')).toHaveCount(1);
    await expect(theirs.locator('tbody')).not.toContainText('imported');
  } finally {
    await colleague.discard();
  }
});

test('the table puts a C2 above a scanner and searches labels, and the list leaves in every form', async ({
  loupe,
}) => {
  const page = await checkedList(loupe);
  expect((await valuesIn(page)).slice(0, 3)).toEqual(['203.0.113.44', VALUES[3], '203.0.113.77']);

  expect(String((await exported(page, 'Block list')).buffer)).toBe('203.0.113.44\nlogin.example.net\n203.0.113.77\n');
  expect(JSON.parse((await exported(page, 'MISP')).buffer).Event.Attribute).toHaveLength(3);
  const workbook = await exported(page, 'Excel');
  const again = await loupe.open('/workbench.html#/bulk');
  await again.getByLabel('File', { exact: true }).setInputFiles(workbook);
  await expect.poll(async () => (await valuesIn(again)).toSorted()).toEqual(VALUES.toSorted());

  await page.bringToFront();
  await page.getByLabel('Search the list').fill('cobalt');
  expect(await valuesIn(page)).toEqual(['203.0.113.44']);
  await choose(page, 'This list', 'Remove');
  await expect(page.getByRole('button', { name: 'Remove', exact: true })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'This list' })).toBeFocused();
  await expect(page.getByText('from this list?')).toBeHidden();
});

test('a ticket links to a Console page, and to another page only after Add to list', async ({ loupe, site }) => {
  const address = site.serve('<p>203.0.113.44');
  const page = await loupe.open(`${address}?alert=17&token=secret`);
  async function ticketOf(list) {
    await choose(list, 'Copy for ticket', 'Plain text');
    await expect(list.getByText('Copied as plain text')).toBeVisible();
    return (await clipboardOf(list)).text;
  }
  const listOfPage = () => openedBy(loupe, () => loupe.menu(page, 'page-list'));
  expect(await ticketOf(await listOfPage())).not.toContain('Seen at');

  await page.bringToFront();
  await hover(page, '203.0.113.44', { words: 'Malicious' });
  await press(page, 'Add to list');
  const lists = await loupe.open('/workbench.html#/bulk');
  await lists.getByRole('link', { name: /^Gathered/ }).click();
  const ticket = await ticketOf(lists);
  expect(ticket).toMatch(/Sources: ThreatBook: Malicious \(C2.*confidence \d+.*UTC\n {2}Network: AS\d+/);
  expect(ticket.split('Seen at: ')[1]).toBe(`${address}?alert=17`);

  await loupe.setLevel(site.origin(), 'console');
  expect((await ticketOf(await listOfPage())).split('Seen at: ')[1]).toBe(`${address}?alert=17`);
});

test('a card opens a hunt, and a link of the user’s own takes it to their SIEM', async ({ loupe, site }) => {
  const siem = site.serve('<p>Search', { host: 'siem.test' });
  const options = await loupe.options();
  await options.getByLabel('Name of the link').fill('Our SIEM');
  await options.getByLabel('Template of the link').fill(`${siem}?q={query}`);
  await options.getByLabel('opens a hunt in').selectOption('kql');
  await options.getByRole('button', { name: 'Add link' }).click();
  await expect(options.getByText('hunts in Microsoft KQL')).toBeVisible();
  const opened = async (part, act) =>
    (await Promise.all([loupe.context.waitForEvent('page', (each) => each.url().includes(part)), act()]))[0];
  const queryOf = async (act) => new URL((await opened('siem.test', act)).url()).searchParams.get('q');

  const value = 'https://login.example.net/a?id=1';
  const page = await loupe.list(value);
  await hover(page, value, { words: 'Host malicious' });
  await press(page, 'Open in');
  const fromCard = await queryOf(() => press(page, 'Our SIEM'));
  expect(fromCard).toContain('"login.example.net"');
  expect(fromCard).not.toContain('id=1');

  await page.bringToFront();
  await hover(page, value, { words: 'Host malicious' });
  const hunt = await opened('#/hunt/', () => press(page, 'Hunt for this'));
  await expect(hunt.getByLabel('Query')).toHaveValue(/"login.example.net\/a\?id=1"/);
  expect(await queryOf(() => hunt.getByRole('button', { name: 'Open in Our SIEM' }).click())).toBe(
    (await hunt.getByLabel('Query').inputValue()).trim(),
  );
});

test('a large hunt comes in parts, and a field that cannot be used is not remembered', async ({ loupe }) => {
  const page = await loupe.open('/workbench.html#/bulk');
  await page.getByLabel('File', { exact: true }).setInputFiles({
    name: 'a.xlsx',
    mimeType: 'text/plain',
    buffer: Buffer.from(workbookOf({ A: hosts(1500).map((host) => [host]) })),
  });
  await choose(page, 'Hunt query', 'Splunk');
  await page.getByLabel('Part').selectOption({ label: 'Part 2 of 2' });
  await expect(page.getByLabel('Query', { exact: true })).toHaveValue(/part 2 of 2/);

  await page.getByLabel('Domain fields').fill('a | delete');
  await page.getByLabel('URL fields').fill('uri');
  await page.getByLabel('Where to search').focus();
  await expect(page.getByRole('alert')).toContainText('cannot be the field');
  await expect
    .poll(async () => (await loupe.ask({ type: 'status' })).settings.huntFields)
    .toEqual({ splunk: { url: 'uri' } });
});
