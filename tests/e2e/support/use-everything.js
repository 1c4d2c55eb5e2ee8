// A day's use in short, so that every kind of record is stored.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { root } from '../../../scripts/run.js';
import { FEED_STORIES, packageOf } from '../../stand-in/feeds.js';
import { startLists } from '../../stand-in/lists.js';
import { KEYS } from '../../stand-in/service.js';
import { startSources } from '../../stand-in/sources.js';
import { hover } from './cards.js';
import { importIn, setFeed, settlesAt } from './feeds.js';
import { checkButton, choose, hosts, pasted } from './lists.js';

export const LIST_KEY = 'key-of-a-list';

/** `otherCalls` counts the calls to lists and further sources, with the test of a key. */
export async function useEverything(loupe, service, site) {
  await loupe.change({ ownDomains: ['corp.example.com'], hoverDelayMs: 200 });
  await loupe.setLevel('https://soc.example.org', 'console');
  await loupe.ask({ type: 'set-feed-token', token: KEYS.feedToken });
  await hover(await loupe.open(site.serve('<p>203.0.113.44')), '203.0.113.44');
  await loupe.ask({ type: 'search-reports', search: { query: 'loader' } });
  await loupe.ask({
    type: 'add-to-list',
    indicator: { type: 'domain', value: 'sync.example.net' },
    note: 'from the mail',
  });

  service.publish('reports', 'any', FEED_STORIES.reports);
  await setFeed(loupe, 'reports', { isOn: true, pastDays: 1 });
  await settlesAt(loupe, 'reports', { entries: 1, isEstimate: false });
  const page = await loupe.open('/workbench.html#/feeds');
  await importIn(page, 'team.zip', packageOf(FEED_STORIES.url));
  await settlesAt(loupe, 'import', { entries: 1, isEstimate: false });

  const lists = await startLists();
  const shared = [
    { address: lists.put('/open.txt', '198.51.100.0/24\n') },
    { address: lists.put(`/closed.txt?key=${LIST_KEY}`, 'closed.example.com\n') },
    { address: lists.put('/notes.csv', 'indicator,verdict\nvendor.example.com,cleared\n'), meaning: 'notes' },
  ];
  await loupe.ask({ type: 'subscribe', lists: shared });
  await expect.poll(() => loupe.ask({ type: 'subscriptions' })).toMatchObject(shared.map(() => ({ entries: 1 })));
  lists.close();
  const sources = await startSources();
  await sources.connect(loupe, ['abuseipdb']);
  const scanner = { type: 'ipv4', value: '203.0.113.77' };
  await loupe.ask({ type: 'look-up', indicator: scanner, action: 'click', sources: ['abuseipdb'] });
  sources.close();
  const indicator = { type: 'domain', value: 'noted.example.com' };
  await loupe.ask({ type: 'add-note', indicator, text: 'Blocked', isMalicious: true });
  await loupe.ask({ type: 'watch', indicator });

  await page.getByRole('link', { name: 'Files' }).click();
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: '=notes.ps1', mimeType: 'text/plain', buffer: Buffer.from('Get-Date') });
  await expect(page.getByRole('button', { name: 'Upload' })).toBeVisible();

  const mail = await loupe.open('/workbench.html#/bulk');
  await mail.getByLabel('File', { exact: true }).setInputFiles(join(root, 'tests', 'documents', 'reported.eml'));
  await mail.getByLabel('Note on velmora-w0rks.com').fill('Take it down');

  service.script(
    {},
    { status: 429, msg: 'Beyond daily quotas limitation' },
    { status: 429, msg: 'Beyond daily quotas limitation' },
  );
  const list = await pasted(loupe, ['login.example.net', ...hosts(3)]);
  await list.getByLabel('Choose host-2.example.com').uncheck();
  await checkButton(list).click();
  await expect(list.getByRole('button', { name: 'Resume' })).toBeVisible();
  await choose(list, 'This list', 'Rename');
  await list.getByLabel('Name of the list').fill('Case 4711');
  await list.keyboard.press('Enter');
  await expect(list.getByRole('heading', { name: 'Case 4711' })).toBeVisible();
  return { files: page, list, otherCalls: lists.log.length + sources.log.length + 1 };
}
