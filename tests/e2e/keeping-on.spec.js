// What must go on working in a tab that is left open: automatic checks, and the list of its frames.
import { expect, test } from './support/fixtures.js';
import { toneOf } from './support/marks.js';

test.use({ usesOptions: false });

test('automatic checks go on by themselves after a 429, once its Retry-After is over', async ({
  loupe,
  service,
  site,
}) => {
  await loupe.setLevel(site.origin(), 'console');
  await loupe.change({ autoCheck: true });
  service.script({ status: 429, msg: 'Too many requests', headers: { 'Retry-After': '4' } });
  const page = await loupe.list('203.0.113.44', 'sync.example.net');
  await expect.poll(() => service.log.length, { intervals: [20] }).toBe(1);
  const refusedAt = Date.now();
  await expect.poll(() => service.log.length, { intervals: [20], timeout: 15_000 }).toBeGreaterThan(1);
  expect(Date.now() - refusedAt).toBeGreaterThan(3500);
  await expect.poll(() => toneOf(page, '203.0.113.44')).toBe('malicious');
  await expect.poll(() => toneOf(page, 'sync.example.net')).toBe('suspicious');
  expect(service.log).toHaveLength(3);
});

test('a frame stays in the popup’s list however often an advert beside it is replaced', async ({ loupe }) => {
  test.slow();
  const page = await loupe.list('<iframe src="frame.html#203.0.113.44"></iframe>', '<div id=slot></div>');
  await page.evaluate(async () => {
    for (let turn = 0; turn < 230; turn++) {
      const advert = Object.assign(document.createElement('iframe'), { srcdoc: 'Buy now' });
      document.querySelector('#slot').replaceChildren(advert);
      // It has greeted the worker once it has the marks' style sheet.
      while (!advert.contentDocument?.adoptedStyleSheets.length) await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });
  await expect((await loupe.popup(page)).getByRole('list', { name: 'On this page' })).toContainText('203.0.113.44');
});
