import { AxeBuilder } from '@axe-core/playwright';
import { stixIndicator } from '../stand-in/packages.js';
import { cardIn, cardsIn, hover } from './support/cards.js';
import { setFeed } from './support/feeds.js';
import { expect, lookUpIn, test } from './support/fixtures.js';
import { checkButton, choose, finished, valuesIn } from './support/lists.js';
import { useEverything } from './support/use-everything.js';

/** A window of 1280 by 800 at 200%. */
const ZOOMED = { width: 640, height: 400 };

/** Checks what a page shows now: axe in both themes, and that at 200% nothing but a table scrolls sideways. */
async function faultsIn(page, name) {
  const faults = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const rules =
      colorScheme === 'dark'
        ? axe.withRules(['color-contrast', 'link-in-text-block'])
        : axe.withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']);
    const { violations } = await rules.analyze();
    faults.push(...violations.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} at ${nodes[0].html}`));
  }
  const size = page.viewportSize();
  await page.setViewportSize(ZOOMED);
  const spill = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  await page.setViewportSize(size);
  return spill > 0 ? [...faults, `${name}: ${spill} px too wide at 200%`] : faults;
}

test('the workbench has no accessibility fault in either theme, and fits at 200%', async ({ loupe, service, site }) => {
  const { files, list: page } = await useEverything(loupe, service, site);
  const faults = [...(await faultsIn(page, 'a paused list')), ...(await faultsIn(files, 'files'))];
  await page.bringToFront();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(checkButton(page)).toBeVisible();
  await page.getByRole('button', { name: 'Export' }).click();
  faults.push(...(await faultsIn(page, 'a preview and a menu')));
  await choose(page, 'Hunt query', 'Sigma');
  faults.push(...(await faultsIn(page, 'a hunt')));

  service.script({ status: 401, msg: 'No access to the API' });
  await setFeed(loupe, 'hash', { isOn: true });
  for (const [route, words] of [
    ['feeds', 'no subscription'],
    ['team', 'vendor.example.com'],
    ['history', '203.0.113.44'],
    ['reports', 'Invoice lures'],
    ['reports/9001', 'Mitigations'],
    [`lookup/${encodeURIComponent('https://beacon.example.org/?token=1')}`, 'Raw reply'],
  ]) {
    await page.goto(`${loupe.home}/workbench.html#/${route}`);
    await expect(page.getByRole('main')).toContainText(words);
    faults.push(...(await faultsIn(page, route)));
  }
  expect(faults).toEqual([]);
});

test('the popup and the options have no accessibility fault in either theme, and fit at 200%', async ({
  loupe,
  service,
  sources,
}) => {
  await sources.connect(loupe, ['virustotal', 'abuseipdb', 'misp']);
  service.publish('ioc', 'full', [stixIndicator('203.0.113.44')]);
  await setFeed(loupe, 'ioc', { isOn: true });
  await loupe.setLevel('https://soc.example.org', 'console');
  const popup = await loupe.open('/popup.html');
  const faults = await faultsIn(popup, 'the popup');
  await lookUpIn(popup, '192.0.2.80 10.0.0.1 198.51.100.9');
  faults.push(...(await faultsIn(popup, 'a list card')));
  await (await lookUpIn(popup, '203.0.113.44:8443')).getByRole('button', { name: 'More' }).click();
  await popup.keyboard.press('?');
  faults.push(...(await faultsIn(popup, 'a card’s keys')));
  await popup.getByRole('button', { name: 'More' }).click();
  await popup.getByRole('button', { name: 'Open in' }).click();
  faults.push(...(await faultsIn(popup, 'a card’s menu')));
  await choose(popup, /^Add/, 'Add to list');
  await expect(popup.getByLabel('Note')).toBeVisible();
  faults.push(...(await faultsIn(popup, 'a card')));
  await loupe.optionsPage.bringToFront();
  await loupe.optionsPage.getByText('Asked on hover').click();
  await loupe.optionsPage.getByRole('button', { name: 'Erase everything' }).click();
  expect([...faults, ...(await faultsIn(loupe.optionsPage, 'the options'))]).toEqual([]);
});

test('a list goes from typing to an export by keyboard alone', async ({ loupe }) => {
  const page = await loupe.open('/workbench.html#/bulk');
  async function tabTo(locator, key = 'Tab') {
    await expect(locator).toBeEnabled();
    for (
      let presses = 0;
      presses < 40 && !(await locator.evaluate((each) => each === document.activeElement));
      presses++
    )
      await page.keyboard.press(key);
    await expect(locator).toBeFocused();
  }
  await tabTo(page.getByLabel('Indicators'));
  await page.keyboard.type('files.example.org 203.0.113.44');
  await tabTo(checkButton(page));
  await page.keyboard.press('Enter');
  await finished(page, 2);
  // The button that had the focus has gone, and the focus must not have gone with it.
  expect(await page.evaluate(() => document.activeElement.closest('[aria-label=List]') !== null)).toBe(true);
  await expect(page.getByRole('status').filter({ hasText: '1 malicious' })).toBeAttached();
  expect(await valuesIn(page)).toEqual(['203.0.113.44', 'files.example.org']);

  const exporting = page.getByRole('button', { name: 'Export' });
  await tabTo(exporting);
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowDown');
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  expect(download.suggestedFilename()).toMatch(/\.json$/);
  await expect(exporting).toBeFocused();
});

test('a screen reader is told a card’s verdict, and forced colours keep it readable', async ({ loupe }) => {
  const page = await loupe.list('203.0.113.44', 'files.example.org');
  const session = await loupe.context.newCDPSession(page);
  await loupe.shortcut(page, 'next-mark');
  expect((await cardIn(page, 'Malicious')).hasFocus).toBe(true);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const dialog = nodes.find(({ role }) => role?.value === 'dialog');
  expect([dialog.name.value, dialog.description?.value]).toEqual(['203.0.113.44', expect.stringMatching(/^Malicious/)]);
  expect(nodes.some(({ role }) => role?.value === 'status')).toBe(true);

  await page.emulateMedia({ forcedColors: 'active' });
  await hover(page, 'files.example.org');
  expect((await cardsIn(page)).at(-1).verdict).toBe('Benign');
  const workbench = await loupe.open('/workbench.html#/lookup/203.0.113.44');
  await workbench.emulateMedia({ forcedColors: 'active' });
  // With its fill gone, the verdict keeps an outline and a shape.
  const look = await workbench.locator('.card .pill.malicious').evaluate((pill) => ({
    outline: getComputedStyle(pill).borderTopColor,
    shape: getComputedStyle(pill.querySelector('svg')).fill,
    text: getComputedStyle(pill).color,
  }));
  expect([look.outline, look.shape]).toEqual([look.text, look.text]);
});
