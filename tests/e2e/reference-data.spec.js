// Checks against the vendor's sample replies and public reports, which are not part of this project.
import { readFileSync } from 'node:fs';
import { KEYS } from '../stand-in/service.js';
import { hover } from './support/cards.js';
import { expect, lookUpIn, sharedPath, test } from './support/fixtures.js';
import { marksIn } from './support/marks.js';

const [samples, reports] = [sharedPath('service/samples'), sharedPath('finder/real/reports')];

const NOT_IN_PLAN = { status: 401, msg: 'No access to the API' };

/** For each endpoint: what the service answers before the sample, so that the extension asks there. */
const REFUSALS = { 'v1-ip': 1, 'v1-domain': 1, 'v1-community-ip': 2, 'v2-reports': 1 };

function routeOf({ endpoint, resource }) {
  if (endpoint.endsWith('-reports')) return '#/reports';
  return endpoint === 'v2-report-detail' ? `#/reports/${resource}` : `#/lookup/${encodeURIComponent(resource)}`;
}

test('each sample reply gives the verdict that its index states, and is drawn with its facts', async ({
  loupe,
  service,
}) => {
  test.skip(!samples, 'needs ../shared');
  const index = JSON.parse(readFileSync(`${samples}/index.json`, 'utf8')).filter(
    ({ endpoint }) => !/^stix|upload/.test(endpoint),
  );
  expect(index.length).toBeGreaterThan(15);

  for (const entry of index) {
    const {
      file,
      endpoint,
      resource,
      expect: { verdict, facts },
    } = entry;
    const sample = { raw: readFileSync(`${samples}/${file}`, 'utf8') };
    await loupe.ask({ type: 'clear-cache' });
    // A change of key makes the extension forget what the plan lacked.
    for (const key of [KEYS.expired, KEYS.premium]) await loupe.connect(service, key);
    // For `ip:port` the address is asked about first, so that the sample goes to compromise detection.
    if (endpoint === 'v1-ioc') await lookUpIn(loupe.optionsPage, resource.split(':')[0]);
    if (endpoint !== 'v2-url')
      service.script(...Array.from({ length: REFUSALS[endpoint] ?? 0 }, () => NOT_IN_PLAN), sample);

    const page = await loupe.open(`/workbench.html${routeOf(entry)}`);
    if (endpoint === 'v2-url') {
      await expect(page.getByRole('dialog')).toContainText('Only the host was looked up');
      service.script(sample);
      await page.getByRole('button', { name: 'Scan', exact: true }).click();
    }
    for (const fact of facts) await expect(page.getByRole('main'), file).toContainText(fact, { useInnerText: true });
    if (verdict)
      await expect(page.getByRole('dialog').locator('.pill'), file).toContainText(new RegExp(`^${verdict}`, 'i'));
    await expect(page.getByRole('main'), file).not.toContainText(/1970-|undefined|NaN|\[object/, {
      useInnerText: true,
    });
    await page.close();
  }
});

test('a real report is marked, and hovering its indicators gives cards', async ({ loupe, service, site }) => {
  test.skip(!reports, 'needs ../shared');
  const page = await loupe.open(site.serve(readFileSync(`${reports}/evilnum.adoc`), { type: 'text/plain' }));
  const seen = new Map();
  for (let top = 0; top < (await page.evaluate(() => document.body.scrollHeight)); top += 600) {
    await page.evaluate((y) => scrollTo(0, y), top);
    await page.waitForTimeout(400);
    const inView = (await marksIn(page)).filter(({ box }) => box.top > 0 && box.bottom < 700);
    for (const { text } of inView) {
      const kind = /^[\da-f]{32,}$/i.test(text)
        ? 'hash'
        : text.includes('://')
          ? 'url'
          : /^[\d.[\]]+$/.test(text)
            ? 'ip'
            : 'domain';
      if (!seen.has(kind)) seen.set(kind, await hover(page, text));
    }
  }
  expect([...seen.keys()].toSorted()).toEqual(['domain', 'hash', 'ip', 'url']);
  for (const card of seen.values()) expect(card.verdict).toBe('Unknown');
  expect(service.log).toHaveLength(4);
});
