// The side panel, opened by the browser itself.
import { AxeBuilder } from '@axe-core/playwright';
import { cardIn, cardsIn } from './support/cards.js';
import { expect, longEnough, lookUpIn, test } from './support/fixtures.js';
import { clipboardOf, openedBy } from './support/lists.js';
import { marksIn, pointOf } from './support/marks.js';

const rowsIn = (panel) => panel.getByRole('list', { name: 'On this page' }).getByRole('button');
const textsIn = async (panel) => (await rowsIn(panel).allTextContents()).map((text) => text.trim());
const MORE = 'Scroll to collect more';

/** Scrolls a screenful at a time, as a reader would, until the end. */
async function scrollThrough(page, selector) {
  const scroller = page.locator(selector);
  for (let before = -1, now = 0; now > before;) {
    before = now;
    now = await scroller.evaluate((element) => (element.scrollBy(0, element.clientHeight * 0.9), element.scrollTop));
    await longEnough(250);
  }
}

test('the panel states the cost, checks in place, sorts the worst first and scrolls to a row', async ({
  loupe,
  service,
}) => {
  const page = await loupe.visit('queue.html');
  const panel = await loupe.panel(page);
  await expect(panel.getByRole('heading', { name: '62 indicators' })).toBeVisible();
  await expect(panel.getByText('Checking costs 40 lookups.')).toBeVisible();
  await expect(panel.getByText('22 internal, never sent')).toBeVisible();
  await expect(panel.getByText(MORE)).toBeHidden();
  expect(service.log).toEqual([]);

  await panel.getByRole('button', { name: 'Check 40' }).click();
  await expect(panel.getByText('All checked')).toBeVisible({ timeout: 30_000 });
  expect(service.log).toHaveLength(40);
  const texts = await textsIn(panel);
  expect(texts[0]).toMatch(/^203\.0\.113\.44 Malicious Cobalt Strike C2/);
  expect(texts[2]).toMatch(/^203\.0\.113\.77 Malicious inbound only/);
  expect(texts.at(-1)).toMatch(/^files\.example\.org Benign/);

  await rowsIn(panel).filter({ hasText: 'login.example.net' }).click();
  expect(await cardIn(page, 'Malicious')).toMatchObject({ name: 'login.example.net', hasFocus: false });
  // Its row is now under the fixed header, though inside the window.
  await page.evaluate(() => scrollTo(0, 60));
  await panel.keyboard.press('k');
  await expect.poll(() => cardsIn(page)).toMatchObject([{ name: '203.0.113.44' }]);
  expect((await marksIn(page)).find(({ text }) => text === '203.0.113.44').box.top).toBeGreaterThan(90);

  await panel.keyboard.type('mma');
  await expect(panel.getByText('Added to your list.')).toBeVisible();
  await expect(rowsIn(panel).nth(2)).toBeFocused();
  await panel.keyboard.press('t');
  await expect(panel.getByText('Copied as rich text')).toBeVisible();
  await panel.keyboard.press('?');
  await expect(panel.getByText('Copy defanged')).toBeVisible();
  expect(service.log).toHaveLength(40);
  expect((await clipboardOf(await loupe.options())).text).toContain('Malicious (inbound only): 203[.]0[.]113[.]77');
});

test('the panel follows the tab and its level, has a lookup field, and stops when the quota is spent', async ({
  loupe,
  service,
}) => {
  const first = await loupe.list('203.0.113.44', '203.0.113.77', '192.0.2.1');
  const panel = await loupe.panel(first);
  service.script({}, { status: 429, msg: 'Beyond daily quotas limitation' });
  await panel.getByRole('button', { name: 'Check 3' }).click();
  await expect(panel.getByRole('alert')).toContainText('daily quota is spent');
  await expect(panel.getByRole('button', { name: 'Check 2' })).toBeVisible();
  expect(service.log).toHaveLength(2);

  const second = await loupe.list('sync.example.net');
  await expect.poll(() => textsIn(panel)).toEqual(['sync.example.net Not checked']);
  await second.evaluate(() => document.body.append('and login.example.net'));
  await expect(rowsIn(panel)).toHaveCount(2);
  await second.reload();
  await expect(rowsIn(panel)).toHaveCount(1);
  await first.bringToFront();
  await expect(rowsIn(panel)).toHaveCount(3);

  await panel.getByLabel('Off').check();
  await expect(panel.getByText('This site is Off')).toBeVisible();
  await panel.getByLabel('Console').check();
  await expect(rowsIn(panel)).toHaveCount(3);
  await expect(await lookUpIn(panel, 'hxxp://login[.]example[.]net/')).toContainText('Host malicious');
});

test('the panel collects a virtual table as it scrolls, and every surface says when there is more', async ({
  loupe,
}) => {
  const page = await loupe.visit('virtual.html');
  await pointOf(page, 'host-0.example.com');
  const popup = await loupe.popup(page);
  await expect(popup.getByText('seems to hold more rows')).toBeVisible();
  const partial = await openedBy(loupe, () => popup.getByRole('button', { name: 'Open as a list' }).click());
  await expect(partial.getByText('seems to hold more rows')).toBeVisible();

  const panel = await loupe.panel(page);
  await expect(panel.getByRole('heading', { name: '20 seen so far' })).toBeVisible();
  await expect(panel.getByText(MORE)).toBeVisible();
  // A jump to the end leaves the middle unseen.
  await page.locator('#scroller').evaluate((element) => element.scrollTo(0, 1e6));
  await expect(panel.getByRole('heading', { name: '40 seen so far' })).toBeVisible();
  await page.locator('#scroller').evaluate((element) => element.scrollTo(0, 0));
  await scrollThrough(page, '#scroller');
  await expect(panel.getByRole('heading', { name: '256 indicators' })).toBeVisible();
  await expect(panel.getByText(MORE)).toBeHidden();
  expect((await textsIn(panel)).filter((text) => text.includes('times'))).toEqual([]);

  await rowsIn(panel).filter({ hasText: 'host-90.example.com' }).click();
  expect((await cardIn(page)).name).toBe('host-90.example.com');
  const whole = await openedBy(loupe, () => panel.getByRole('button', { name: 'Open as a list' }).click());
  await expect(whole.getByRole('button', { name: 'Check 256' })).toBeVisible();
  await expect(whole.getByText('seems to hold more rows')).toBeHidden();
  await page.bringToFront();
  await panel.getByRole('button', { name: 'Start again' }).click();
  await expect(panel.getByRole('heading', { name: '20 seen so far' })).toBeVisible();
});

test('AG Grid and Fluent’s list count as virtual, and ordinary long pages do not', async ({ loupe, site }) => {
  const sidebar = `<aside style="width:200px">${'<p>Related: 192.0.2.1'.repeat(6)}</aside>`;
  const pages = {
    [site.url('grid.html')]: true,
    [site.url('fluent.html')]: true,
    [site.url('queue.html')]: false,
    [site.url('console.html')]: false,
    [site.serve(`<!doctype html><body style="display:flex">${sidebar}<main>${'<p>203.0.113.44'.repeat(900)}`)]: false,
  };
  for (const [url, hasMore] of Object.entries(pages)) {
    const page = await loupe.open(url);
    await expect.poll(async () => (await marksIn(page)).length).toBeGreaterThan(3);
    const [{ id: tabId }] = await loupe.worker.evaluate(() => chrome.tabs.query({ active: true }));
    expect((await loupe.ask({ type: 'page-finds', tabId, most: 1 })).hasMore, url).toBe(hasMore);
  }
});

test('axe finds nothing serious in the panel, in either theme', async ({ loupe }) => {
  const page = await loupe.visit('queue.html');
  await pointOf(page, '203.0.113.44');
  const panel = await loupe.open('/sidepanel.html');
  await panel.getByRole('button', { name: 'Check 40' }).click();
  await expect(panel.getByText('All checked')).toBeVisible({ timeout: 30_000 });
  await panel.getByText('22 internal').click();
  for (const colorScheme of ['light', 'dark']) {
    await panel.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page: panel }).analyze();
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  }
});

test('the open panel lists the first value that a page or a frame gets', async ({ loupe, site }) => {
  const page = await loupe.open(site.serve('<!doctype html><p>No alerts</p><iframe srcdoc="<p>Loading"></iframe>'));
  const panel = await loupe.panel(page);
  await expect(panel.getByText('No indicators')).toBeVisible();
  await longEnough();
  for (const [frame, value] of [
    [page.frames()[1], '192.0.2.53'],
    [page, '203.0.113.44'],
  ]) {
    await frame.locator('p').evaluate((line, text) => (line.textContent = text), value);
    await expect(panel.getByText(value)).toBeVisible();
  }
});
