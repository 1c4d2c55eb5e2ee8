import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { root } from '../../../scripts/run.js';
import { startLists } from '../../stand-in/lists.js';
import { KEYS, startService } from '../../stand-in/service.js';
import { startSite } from '../../stand-in/site.js';
import { startSources } from '../../stand-in/sources.js';
import { reset, startLoupe } from './browser.js';

export { expect };

const HOVER_DELAY_MS = 200;

/** Waits until a card or a request would have come, had one been on its way. */
export const longEnough = (ms = HOVER_DELAY_MS + 500) => new Promise((resolve) => setTimeout(resolve, ms));

/** A promise that the test resolves. */
export function gate() {
  let open;
  return { until: new Promise((resolve) => (open = resolve)), open: () => open() };
}

export const test = base.extend({
  /** `null` leaves the extension as it is after an install. */
  key: [KEYS.premium, { option: true }],
  launch: [{}, { option: true }],
  /** Tests that seldom look at the options save the time of drawing them. */
  usesOptions: [true, { option: true }],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  service: async ({}, use) => {
    const service = await startService();
    await use(service);
    service.close();
  },

  // oxlint-disable-next-line no-empty-pattern -- As above.
  site: async ({}, use) => {
    const site = await startSite();
    await use(site);
    site.close();
  },

  // oxlint-disable-next-line no-empty-pattern -- As above.
  lists: async ({}, use) => {
    const lists = await startLists();
    await use(lists);
    lists.close();
  },

  // oxlint-disable-next-line no-empty-pattern -- As above.
  sources: async ({}, use) => {
    const sources = await startSources();
    await use(sources);
    sources.close();
  },

  /** Starting a browser takes longer than most tests, so a test that has left its browser as it was hands it on. */
  spare: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const spare = {};
      await use(spare);
      await spare.loupe?.discard();
    },
    { scope: 'worker' },
  ],

  loupe: async ({ key, launch, usesOptions, service, site, spare }, use, testInfo) => {
    const isPlain = !Object.keys(launch).length;
    const loupe = (isPlain && spare.loupe) || (await startLoupe(launch));
    if (isPlain) spare.loupe = undefined;
    const options = `${loupe.home}/options.html`;
    /** The options page, drawn now if it was not. */
    loupe.options = async () => {
      if (loupe.optionsPage.url() !== options) await loupe.optionsPage.goto(options);
      return loupe.optionsPage;
    };
    if (usesOptions) await loupe.options();
    loupe.visit = (name, host) => loupe.open(site.url(name, host));
    /** Opens a page that lists these values, one a line. */
    loupe.list = (...values) =>
      loupe.open(
        site.serve(
          `<!doctype html><body style="margin:24px;font:15px/2 sans-serif">${values.map((value) => `<div>${value}</div>`).join('')}`,
        ),
      );
    if (key) await loupe.connect(service, key);
    await loupe.change({ hoverDelayMs: HOVER_DELAY_MS });

    await use(loupe);
    const errors = loupe.errors.splice(0);
    const isAltered = loupe.isAltered || loupe.optionsPage.isClosed();
    if (isPlain && !isAltered && testInfo.status === 'passed') spare.loupe = await reset(loupe);
    else await loupe.discard();
    expect(errors, 'uncaught errors in any page').toEqual([]);
  },
});

/** Types a value into one of the extension's own pages and gives its card. */
export async function lookUpIn(page, text) {
  const old = await page.getByRole('dialog').elementHandles();
  await page.getByLabel('Indicator', { exact: true }).fill(text);
  await page.keyboard.press('Enter');
  for (const card of old) await card.waitForElementState('hidden');
  const card = page.getByRole('dialog');
  await expect(card).not.toContainText('Checking…', { timeout: 30_000 });
  return card;
}

export const select = (locator) =>
  locator.evaluate((element) => {
    getSelection().selectAllChildren(element);
    return String(getSelection());
  });

/** The reference data beside the project, where there is any. */
export function sharedPath(path) {
  const full = join(root, '..', 'shared', path);
  return existsSync(full) ? full : undefined;
}
