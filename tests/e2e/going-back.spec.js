import { FILES } from '../stand-in/stories.js';
import { expect, test } from './support/fixtures.js';

test.use({ usesOptions: false });

const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

test('Back and a reload return to the place in a report, and to History’s search', async ({ loupe, service }) => {
  const page = await loupe.open(`/workbench.html#/lookup/${FILES.loader.sha256}`);
  const link = page.locator('.report-section a.pivot').last();
  await link.scrollIntoViewIfNeeded();
  const place = await scrolled(page);
  expect(place).toBeGreaterThan(300);
  await link.click();
  await expect(page.getByRole('dialog')).not.toContainText(FILES.loader.sha256);
  await expect(page.getByRole('dialog')).toContainText('just now');
  expect(await scrolled(page)).toBe(0);
  const calls = service.log.length;
  await page.goBack();
  await expect.poll(() => scrolled(page)).toBe(place);
  await page.reload();
  await expect.poll(() => scrolled(page)).toBe(place);
  expect(service.log).toHaveLength(calls);

  await page.getByRole('link', { name: 'History' }).click();
  await page.getByLabel('Search the history').fill(FILES.loader.sha256.slice(0, 12));
  await expect(page.locator('tbody tr')).toHaveCount(1);
  await page.locator('tbody a').click();
  await expect(page.getByRole('dialog')).toContainText('Malicious');
  await page.goBack();
  await expect(page.getByLabel('Search the history')).toHaveValue(FILES.loader.sha256.slice(0, 12));
  await expect(page.locator('tbody tr')).toHaveCount(1);
});
