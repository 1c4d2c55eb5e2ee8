// Checks against the vendor's sample replies and public reports, which are not part of this project.
import { readFileSync } from 'node:fs';
import { KEYS } from '../stand-in/service.js';
import { hover } from './support/cards.js';
import { expect, lookUpIn, sharedPath, test } from './support/fixtures.js';
import { marksIn } from './support/marks.js';

const [samples, reports] = [sharedPath('service/samples'), sharedPath('finder/real/reports')];

test('each sample lookup reply gives the verdict that its index states', async ({ loupe, service }) => {
  test.skip(!samples, 'needs ../shared');
  const index = JSON.parse(readFileSync(`${samples}/index.json`, 'utf8'));
  const lookups = index.filter(({ endpoint, expect: { verdict } }) => verdict && !endpoint.startsWith('stix'));
  expect(lookups.length).toBeGreaterThan(10);
  const ask = (value) => loupe.ask({ type: 'look-up', indicator: { type: 'domain', value }, action: 'refresh' });

  for (const { file, endpoint, resource, expect: expected } of lookups.filter(
    (each) => each.endpoint !== 'v1-domain',
  )) {
    const sample = { raw: readFileSync(`${samples}/${file}`, 'utf8') };
    await loupe.ask({ type: 'clear-cache' });
    await loupe.connect(service, KEYS.expired);
    await loupe.connect(service, KEYS.premium);
    const asked = {
      'v2-url': () => (service.script(sample), loupe.ask({ type: 'scan', url: resource, again: false })),
      'v1-ioc': () =>
        ask(resource.split(':')[0]).then(() => (service.script(sample), lookUpIn(loupe.optionsPage, resource))),
      'v1-community-ip': () => (service.script({ status: 401, msg: 'No access to the API' }, sample), ask(resource)),
    };
    asked['v1-ip'] = asked['v1-community-ip'];
    await (asked[endpoint] ?? (() => (service.script(sample), ask(resource))))();

    const { findings } = await loupe.ask({
      type: 'look-up',
      indicator: { type: 'domain', value: resource },
      action: 'known',
    });
    const { outcome } = endpoint === 'v1-ioc' ? findings.at(-1) : findings[0];
    expect(outcome.assessment?.verdict, file).toBe(expected.verdict);
    await expect((await lookUpIn(loupe.optionsPage, resource)).getByRole('status'), file).toContainText(
      expected.verdict,
      { ignoreCase: true },
    );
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
