// Password managers draw in closed shadow roots. A mark or a card inside one would hand it to the page.
import { cardIn, cardsIn, hover, noCardIn, press } from './support/cards.js';
import { expect, select, test } from './support/fixtures.js';
import { markedTexts } from './support/marks.js';

test.use({ usesOptions: false });

/** The test keeps the root as `vault`, to see what was put into it. */
async function withClosedRoot(loupe, html) {
  const page = await loupe.list('<p>203.0.113.77</p>', '<div id=host></div>');
  await page.evaluate((inner) => {
    window.vault = document.querySelector('#host').attachShadow({ mode: 'closed' });
    vault.setHTMLUnsafe(inner);
    document.body.append('192.0.2.53');
  }, html);
  await expect.poll(() => markedTexts(page)).toContain('192.0.2.53');
  return page;
}
const cardsInVault = (page) => page.evaluate(() => vault.querySelector('[role=alertdialog]').childElementCount - 1);

test('only a Console site’s closed roots get marks and cards, and they go when it stops being one', async ({
  loupe,
  site,
}) => {
  const open = '<div><template shadowrootmode=open>sync.example.net</template></div>';
  const page = await withClosedRoot(loupe, `<div role=alertdialog><p>203.0.113.44 <input></p></div>${open}`);
  const outside = ['203.0.113.77', '192.0.2.53'];
  expect(await markedTexts(page)).toEqual(outside);
  await page.evaluate(() => vault.querySelector('input').focus());
  await hover(page, '203.0.113.77');
  expect(await cardsInVault(page)).toBe(0);
  await page.keyboard.press('Escape');
  await loupe.menu(page, 'page');
  await cardIn(page, '2 indicators');
  await page.keyboard.press('Escape');

  await loupe.setLevel(site.origin(), 'console');
  await hover(page, '203.0.113.44', { words: 'Malicious' });
  await press(page, 'Pin');
  expect(await cardsInVault(page)).toBe(1);
  await page.evaluate(() => void (window.kept = [...CSS.highlights.values()]));

  await loupe.setLevel(site.origin(), 'mark');
  await expect.poll(() => markedTexts(page)).toEqual(outside);
  expect(await cardsInVault(page)).toBe(0);
  expect(await page.evaluate(() => kept.reduce((sum, { size }) => sum + size, 0))).toBe(0);
});

test('a frame inside a closed root still gets its card by the mark, and answers the shortcut alone', async ({
  loupe,
  site,
}) => {
  const inner = site.serve('<p>203.0.113.44</p>');
  const page = await withClosedRoot(
    loupe,
    `<iframe name=inner src="${inner}" height=60 style="display:block"></iframe>`,
  );
  await expect.poll(() => page.frames().some((each) => each.url() === inner)).toBe(true);
  const frame = page.frames().find((each) => each.url() === inner);
  await expect.poll(() => markedTexts(frame)).toEqual(['203.0.113.44']);
  const host = await page.locator('#host').boundingBox();
  await page.mouse.move(host.x + 40, host.y + 20, { steps: 3 });
  const { box } = await cardIn(page, 'Malicious');
  expect(Math.abs(box.top - (host.y + 35))).toBeLessThan(20);
  await page.keyboard.press('Escape');
  await noCardIn(page);

  await page.mouse.click(host.x + 250, host.y + 20);
  await select(frame.locator('p'));
  const focus = await loupe.worker.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    return chrome.tabs.sendMessage(id, { type: 'has-focus' }, { frameId: 0 });
  });
  expect(focus).toBe(false);
  await loupe.shortcut(page, 'look-up-selection');
  await cardIn(page, 'Malicious');
  expect(await cardsIn(page)).toHaveLength(1);
});
