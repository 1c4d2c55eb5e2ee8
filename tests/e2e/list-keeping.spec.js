// The user's ticks, notes and drafts are never lost, and no action takes more rows than it names.
import { cardIn, hover, noCardIn, press } from './support/cards.js';
import { expect, test } from './support/fixtures.js';
import {
  checkButton,
  choose,
  clipboardOf,
  exported,
  finished,
  hosts,
  pasted,
  reopened,
  rowsOf,
  valuesIn,
} from './support/lists.js';

test.use({ usesOptions: false });

const [A, B, C, D] = hosts(4);
const drop = (page, name, content) =>
  page.getByLabel('File', { exact: true }).setInputFiles({ name, mimeType: 'a/b', buffer: Buffer.from(content) });
/** An unticked row is written with a minus before it. */
const shows = (page, rows) =>
  expect
    .poll(async () => (await rowsOf(page)).map(({ indicator, isTicked }) => `${isTicked ? '' : '-'}${indicator}`))
    .toEqual(rows);
const exportedValues = async (page) =>
  JSON.parse((await exported(page, 'JSON')).buffer).indicators.map(({ indicator }) => indicator);
const noteOn = (page, value) => page.getByLabel(`Note on ${value}`);
const addNote = (loupe, value, note) => loupe.ask({ type: 'add-to-list', indicator: { type: 'domain', value }, note });

test('ticks outlast files, typing, a reload and a second tab, and Check sends what it names', async ({
  loupe,
  service,
}) => {
  const page = await pasted(loupe, [A, B]);
  await page.getByLabel(`Choose ${A}`).uncheck();
  await drop(page, 'more.txt', `${A}\n${C}`);
  await shows(page, [`-${A}`, B, C]);
  await page.getByLabel('Indicators').pressSequentially(` ${D} `);
  await expect(checkButton(page)).toHaveText('Check 3 (3 lookups)');
  await page.getByRole('button', { name: 'Remove more.txt' }).click();
  await page.getByLabel('Indicators').fill(`${A} ${B} ${C} ${D} other.example.org`);
  await page.getByLabel(`Choose ${B}`).uncheck();
  await page.reload();
  await shows(page, [`-${A}`, `-${B}`, C, D, 'other.example.org']);

  const second = await loupe.open(page.url());
  await expect(checkButton(second)).toBeVisible();
  await Promise.all([second.getByLabel(`Choose ${C}`).uncheck(), page.getByLabel(`Choose ${B}`).check()]);
  for (const tab of [page, second]) await shows(tab, [`-${A}`, B, `-${C}`, D, 'other.example.org']);

  await page.getByLabel('Search the list').fill('host-');
  await expect(page.getByText('2 not ticked · 1 hidden by the filter')).toBeVisible();
  await expect(checkButton(page)).toHaveText('Check 2 (2 lookups)');
  await checkButton(page).click();
  await finished(page, 2);
  expect(service.log.map(({ subject }) => subject).toSorted()).toEqual([B, D]);

  // A checked list takes no more input, but the list that starts on top of it does not tick its rows again.
  await drop(second, 'next.txt', `${A}\nnext.example.org`);
  await shows(second, [`-${A}`, 'next.example.org']);
  await second.goBack();
  await expect(second.getByRole('heading', { name: '5 indicators' })).toBeVisible();
});

test('a ticket, a file, a hunt and Remove take just the rows that they name', async ({ loupe }) => {
  const page = await pasted(loupe, [A, B, 'other.example.org', '10.20.4.17']);
  const [search, every] = [page.getByLabel('Search the list'), page.getByLabel('Choose every row shown')];
  async function takesNothing() {
    for (const menu of ['Copy for ticket', 'Hunt query', 'Export']) {
      await page.getByRole('button', { name: menu }).click();
      await expect(page.getByRole('menu')).toContainText('No rows are chosen');
      await expect(page.getByRole('menuitem', { disabled: false })).toHaveCount(0);
      await page.keyboard.press('Enter');
      await page.keyboard.press('Escape');
    }
    await expect(page.getByText(/Exported|Copied/)).toBeHidden();
    await expect(checkButton(page)).toBeDisabled();
  }
  expect(await exportedValues(page)).toHaveLength(4);
  await expect(page.getByText('Exported 4 rows.')).toBeVisible();
  await every.uncheck();
  await expect(page.getByText('Exported')).toBeHidden();
  await takesNothing();
  await every.check();
  await search.fill('nothing like it');
  await takesNothing();

  await search.fill('host-');
  await page.getByLabel(`Choose ${B}`).uncheck();
  await choose(page, 'Copy for ticket', 'Plain text');
  await expect(page.getByText('1 row: Copied')).toBeVisible();
  expect((await clipboardOf(page)).text).not.toMatch(/host-1|other|10\[/);
  await choose(page, 'Hunt query', 'Splunk');
  await expect(page.getByRole('dialog')).toContainText('1 ticked row in this filter');
  await expect(page.getByLabel('Query', { exact: true })).not.toHaveValue(/host-1|other/);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitemradio', { name: 'Rows shown (2)' }).click();
  await page.keyboard.press('Escape');
  expect(await exportedValues(page)).toEqual([A, B]);
  await search.fill('');
  await expect(page.getByText('Exported')).toBeHidden();
  expect(await exportedValues(page)).toEqual([A, 'other.example.org', '10.20.4.17']);

  await search.fill('other');
  await page.getByLabel('Choose every row shown').uncheck();
  await page.getByLabel('Choose every row shown').check();
  await choose(page, 'This list', 'Remove 1 ticked row in this filter');
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await search.fill('');
  await shows(page, [A, `-${B}`, '10.20.4.17']);
});

test('a half-typed note outlasts a reload, a closed tab and scrolling, and is in an export at once', async ({
  loupe,
}) => {
  const page = await pasted(loupe, hosts(400));
  await noteOn(page, A).pressSequentially('seen on the pro');
  await page.reload();
  await expect(noteOn(page, A)).toHaveValue('seen on the pro');

  await noteOn(page, B).pressSequentially('scrolled ');
  await page.locator('.scroller').evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await expect(noteOn(page, B)).toBeHidden();
  await noteOn(page, 'host-399.').fill('last');
  expect(String((await exported(page, 'CSV')).buffer)).toMatch(/seen on the pro,.*scrolled,.*last,+\r\n$/s);
  await drop(page, 'next.txt', 'next.example.org');
  await expect(page.getByRole('heading', { name: '401 indicators' })).toBeVisible();

  // A row that matches the search by its note stays for as long as that note is being edited.
  await page.getByLabel('Search the list').fill('scrolled');
  await noteOn(page, B).fill('rewritten');
  const second = await loupe.open(page.url());
  await expect(noteOn(second, B)).toHaveValue('rewritten');
  await second.close();
  await page.keyboard.type(' and clo');
  await page.close();
  await expect(noteOn(await reopened(loupe, 'next.txt'), B)).toHaveValue('rewritten and clo');
});

test('notes from cards, the list and a second tab all stay', async ({ loupe }) => {
  await addNote(loupe, A);
  const page = await reopened(loupe, 'Gathered on');
  const second = await loupe.open(page.url());
  await noteOn(page, A).pressSequentially('not blo');
  await addNote(loupe, A, 'blo');
  await expect(noteOn(page, A)).toHaveValue('not blo; blo');
  await page.keyboard.type('cked');
  await expect(noteOn(second, A)).toHaveValue('not blocked; blo');
  await noteOn(second, A).press('End');
  await Promise.all([second.keyboard.type('g post'), page.keyboard.type(' yet')]);
  for (const tab of [page, second]) await expect(noteOn(tab, A)).toHaveValue(/not blocked yet.*/);
  for (const tab of [page, second]) await expect(noteOn(tab, A)).toHaveValue(/blog post/);

  const site = await loupe.list(B, C);
  for (const [value, leave] of [
    [B, () => site.keyboard.press('Escape').then(() => noCardIn(site))],
    [C, () => site.reload()],
  ]) {
    await hover(site, value);
    await press(site, 'Add to list');
    const { box } = (await cardIn(site, 'Added to your list')).buttons.find(({ name }) => name === 'Save');
    await site.mouse.click(box.x - 60, box.y + 10);
    await site.keyboard.type('half typ');
    await leave();
    await expect(noteOn(page, value)).toHaveValue('half typ');
  }
});

test('a draft has its own address, outlasts a reload and Back, and can be found again', async ({ loupe }) => {
  const page = await loupe.open('/workbench.html#/bulk');
  const field = page.getByLabel('Indicators');
  await field.pressSequentially('ask Ann about 203.0');
  await page.reload();
  await expect(page).toHaveURL(/#\/bulk\/./);
  await expect(field).toHaveValue('ask Ann about 203.0');
  await drop(page, 'alerts.csv', A);
  await page.getByRole('link', { name: 'History' }).click();
  await page.goBack();
  await shows(page, [A]);
  await expect(field).toHaveValue('ask Ann about 203.0');
  await expect(page.getByRole('button', { name: 'Remove alerts.csv' })).toBeVisible();

  for (const value of hosts(10)) {
    await page.getByRole('link', { name: 'Lists' }).click();
    await expect(page.getByRole('heading', { name: 'Your lists' })).toBeVisible();
    await expect(field).toHaveValue('');
    await field.fill(`new-${value}`);
    await expect.poll(() => valuesIn(page)).toEqual([`new-${value}`]);
  }
  await page.getByRole('button', { name: 'This list' }).click();
  const targets = page.getByRole('menuitem', { name: 'Add 1 ticked row to' });
  expect(new Set(await targets.locator('span').allTextContents()).size).toBe(10);
  await targets.filter({ hasText: 'alerts.csv' }).click();
  await shows(page, [A, 'new-host-9.example.com']);

  await loupe.ask({ type: 'erase' });
  await expect(field).toHaveValue('');
  await expect(page.getByRole('button', { name: 'Saved lists' })).toBeDisabled();
});
