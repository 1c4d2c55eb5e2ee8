import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILD } from '../../scripts/launch.js';
import { loadProfile, PROFILES } from '../profiles/load.js';
import { KEYS } from '../stand-in/service.js';
import { startLoupe } from './support/browser.js';
import { listingsOf } from './support/feeds.js';
import { expect, test } from './support/fixtures.js';
import { choose, finished, pasted, reopened, rowsOf, verdictsIn } from './support/lists.js';
import { buildRelease, hasCommit, RELEASES } from './support/releases.js';
import { restoreStorage } from './support/storage.js';

/** Checks everything that `useEverything` has stored, and that none of it has to be looked up again. */
async function expectWhole(loupe, service) {
  const callsBefore = service.log.length;
  expect(await loupe.ask({ type: 'status' })).toMatchObject({
    hasKey: true,
    hasFeedToken: true,
    settings: { ownDomains: ['corp.example.com'], sites: [{ origin: 'https://soc.example.org', level: 'console' }] },
  });
  expect((await loupe.ask({ type: 'history', text: '203.0.113.44', most: 5 })).rows).toMatchObject([
    { headline: { state: 'malicious' } },
  ]);
  expect((await loupe.ask({ type: 'sent-log' }))[0]).toMatchObject({ cause: 'hover', what: '203.0.113.44' });
  expect(await loupe.ask({ type: 'files' })).toMatchObject([
    { name: '=notes.ps1', copy: 'held', stage: { name: 'waiting' } },
  ]);
  expect([
    await listingsOf(loupe, 'beacon.example.org'),
    await listingsOf(loupe, 'https://files.example.org/update.exe'),
  ]).toEqual([['reports exact'], ['import exact']]);
  expect((await loupe.ask({ type: 'actors', text: 'bear' })).total).toBe(1);
  const report = await loupe.open('/workbench.html#/lookup/203.0.113.44');
  await expect(report.getByRole('main')).toContainText(/Cobalt Strike.*Raw reply/s);

  const page = await loupe.open('/workbench.html#/bulk');
  await page.getByRole('link', { name: /Case 4711/ }).click();
  await page.getByRole('button', { name: 'Resume' }).click();
  await finished(page, 3);
  expect((await rowsOf(page)).map(({ verdict, isTicked }) => `${verdict} ${isTicked}`)).toEqual([
    'Malicious true',
    'Unknown true',
    'Unknown true',
    'Not checked false',
  ]);
  await choose(page, 'Saved lists', 'Gathered');
  await expect.poll(() => rowsOf(page)).toMatchObject([{ indicator: 'sync.example.net', note: 'from the mail' }]);
  expect(
    service
      .calls()
      .slice(callsBefore)
      .filter((call) => !call.includes('/feeds/'))
      .toSorted(),
  ).toEqual(['/v2/domain/query host-0.example.com', '/v2/domain/query host-1.example.com']);
}

/** What version 0.1.0 did not store: subscribed lists, notes, further sources, watches and drafts. */
async function expectLaterPartsWhole(loupe) {
  expect(await loupe.ask({ type: 'subscriptions' })).toMatchObject([{ entries: 1 }, { entries: 1 }, { entries: 1 }]);
  const verdicts = {
    '198.51.100.7': 'Suspicious',
    'closed.example.com': 'Suspicious',
    'vendor.example.com': 'Cleared',
    'noted.example.com': 'Malicious',
    '203.0.113.77': 'Malicious',
  };
  const list = await pasted(loupe, Object.keys(verdicts));
  for (const [value, verdict] of Object.entries(verdicts))
    expect((await verdictsIn(list))[value], value).toContain(verdict);
  expect((await loupe.ask({ type: 'status' })).askers.map(({ id }) => id)).toContain('abuseipdb');
  expect((await loupe.ask({ type: 'watches' })).rows).toMatchObject([{ indicator: { value: 'noted.example.com' } }]);

  const mail = await reopened(loupe, 'reported.eml');
  await expect(mail.getByLabel('Note on velmora-w0rks.com')).toHaveValue('Take it down');
  const hash = (await mail.getByTitle('SHA-256').first().getAttribute('title')).slice(-64);
  await mail.getByRole('button', { name: 'Open in Files' }).first().click();
  await expect(mail.locator('.hashes').getByText(hash)).toBeVisible();
}

for (const name of PROFILES) {
  test(`the stored profile ${name} opens whole`, async ({ loupe, service }) => {
    await restoreStorage(loupe, loadProfile(name, service.address));
    await loupe.restart();

    await expectWhole(loupe, service);
    if (name !== '0.1.0.json') await expectLaterPartsWhole(loupe);
  });
}

for (const commit of RELEASES) {
  test(`a profile used with the build of ${commit} opens whole`, { tag: '@slow' }, async ({ service, site }, info) => {
    test.skip(!hasCommit(commit), 'This copy has no git history.');
    const [release, extension] = [info.outputPath('release'), info.outputPath('extension')];
    cpSync(await buildRelease(commit, release), extension, { recursive: true });
    const loupe = await startLoupe({ extension });
    try {
      // The release's own steps, since its screens may differ from today's.
      const { useEverything } = await import(pathToFileURL(join(release, 'tests/e2e/support/use-everything.js')));
      await loupe.connect(service, KEYS.premium);
      await useEverything(loupe, service, site);

      rmSync(extension, { recursive: true });
      cpSync(BUILD, extension, { recursive: true });
      await loupe.update();
      await expectWhole(loupe, service);
    } finally {
      await loupe.discard();
    }
  });
}
