import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

export const checkButton = (page) => page.getByRole('button', { name: /^Check/ });

export const rowsOf = (page) =>
  page.locator('tbody tr[aria-rowindex]').evaluateAll((rows) =>
    rows.map(({ cells }) => {
      const [, verdict, indicator, why, network, seen] = [...cells].map((cell) => cell.textContent.trim());
      const [tick, note] = [0, 6].map((at) => cells[at].firstChild);
      return { verdict, indicator, why, network, seen, isTicked: tick.checked, note: note.value };
    }),
  );

export const valuesIn = async (page) => (await rowsOf(page)).map(({ indicator }) => indicator);

export const verdictsIn = async (page) =>
  Object.fromEntries((await rowsOf(page)).map(({ indicator, verdict }) => [indicator, verdict]));

/** Opens the bulk view with these values pasted in, and waits for its preview. */
export async function pasted(loupe, values) {
  const page = await loupe.open('/workbench.html#/bulk');
  await page.getByLabel('Indicators').fill(values.join('\n'));
  await expect(page.getByText('to make')).toBeVisible();
  return page;
}

/** Opens a list from the empty view, where every list is offered. */
export async function reopened(loupe, name) {
  const page = await loupe.open('/workbench.html#/bulk');
  await page.getByRole('link', { name }).click();
  return page;
}

export async function choose(page, menu, item) {
  await page.getByRole('button', { name: menu }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function exported(page, item) {
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Export', item)]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()), mimeType: 'text/plain' };
}

export const finished = (page, calls, timeout) =>
  expect(page.locator('.filters')).toContainText(
    `${calls.toLocaleString('en')} of ${calls.toLocaleString('en')} lookup`,
    { timeout },
  );

/** The workbench tab that `act` opens. */
export async function openedBy(loupe, act) {
  const [page] = await Promise.all([
    loupe.context.waitForEvent('page', (each) => each.url().includes('#/bulk')),
    act(),
  ]);
  return page;
}

/** Pastes into a field of an extension page, and gives what the clipboard holds. */
export async function clipboardOf(page) {
  await page.bringToFront();
  await page.evaluate(() => {
    window.pasted = new Promise((resolve) =>
      addEventListener(
        'paste',
        (event) => {
          event.preventDefault();
          event.stopPropagation();
          resolve({ text: event.clipboardData.getData('text/plain'), html: event.clipboardData.getData('text/html') });
        },
        { once: true, capture: true },
      ),
    );
  });
  await page.keyboard.press('ControlOrMeta+V');
  return page.evaluate(() => window.pasted);
}

export const hosts = (count) => Array.from({ length: count }, (_, at) => `host-${at}.example.com`);
