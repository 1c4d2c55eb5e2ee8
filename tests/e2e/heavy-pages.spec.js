// Pages so busy that work is put off.
import { expect, test } from './support/fixtures.js';
import { pointOf, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const [NEAR, FAR] = ['203.0.113.44', '203.0.113.77'];

test('while rows pour in on a slow machine, marks still get their colours and the whole document is read', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  for (const value of [NEAR, FAR])
    await loupe.ask({ type: 'look-up', indicator: { type: 'ipv4', value }, action: 'click' });
  const page = await loupe.visit('rows.html#300');
  await pointOf(page, 'host-3.example.com');
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await page.evaluate(
    async ([inView, faraway]) => {
      const rows = document.querySelector('tbody');
      // The rows that a reading has got to are taken away under it.
      window.pouring = setInterval(() => {
        for (let count = 0; count < 20; count++) rows.firstChild.remove();
        addRows(20, 'afterbegin');
      }, 20);
      await new Promise((resolve) => setTimeout(resolve, 500));
      document.body.insertAdjacentHTML('afterbegin', `<p>${inView}</p>`);
      rows.lastChild.cells[2].textContent = faraway;
    },
    [NEAR, FAR],
  );
  await expect.poll(() => toneOf(page, NEAR), { timeout: 30_000 }).toBe('malicious');
  const popup = await loupe.popup(page);
  await expect(popup.getByRole('list', { name: 'On this page' })).toContainText(FAR, { timeout: 30_000 });
  await popup.close();

  await page.evaluate(() => {
    document.querySelector('p').remove();
    clearInterval(pouring);
  });
  await session.detach();
  await expect.poll(() => loupe.badge(page), { timeout: 30_000 }).toBe('1');
});

test('while rows pour in, a pane’s late closed root is found, and styles that the page drops come back', async ({
  loupe,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.visit('rows.html#300');
  await pointOf(page, 'host-3.example.com');
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await page.evaluate((value) => {
    document.body.insertAdjacentHTML('afterbegin', `<div style="height:200px">${value}</div>`);
    (function pour() {
      addRows(20, 'afterbegin');
      dropRows(20);
      requestAnimationFrame(pour);
    })();
  }, NEAR);
  await pointOf(page, NEAR);

  await page.evaluate((value) => {
    document.querySelector('div').attachShadow({ mode: 'closed' }).append(value);
    document.adoptedStyleSheets = [];
    CSS.highlights.clear();
  }, FAR);
  await expect.poll(() => toneOf(page, FAR), { timeout: 30_000 }).toBe('found');
  expect(await toneOf(page, NEAR)).toBeUndefined();
  expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(1);
});
