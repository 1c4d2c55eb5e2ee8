// Remakes the manual's pictures from the built extension and the stand-in's invented data.
import { join } from 'node:path';
import { prepare } from './prepare.js';
import { root } from './run.js';

await prepare();

// These need the packages that `prepare` installs.
const { hover } = await import('../tests/e2e/support/cards.js');
const { startExtension } = await import('../tests/e2e/support/extension.js');
const { setFeed, settlesAt } = await import('../tests/e2e/support/feeds.js');
const { checkButton, pasted } = await import('../tests/e2e/support/lists.js');
const { FEED_STORIES } = await import('../tests/stand-in/feeds.js');
const { KEYS, startService } = await import('../tests/stand-in/service.js');
const { buildPages, startSite } = await import('../tests/stand-in/site.js');
const { FILES } = await import('../tests/stand-in/stories.js');

await buildPages(['console.jsx']);
const [service, site] = [await startService(), await startSite()];
const loupe = await startExtension({ viewport: { width: 1280, height: 640 } });
await loupe.connect(service, KEYS.premium);
await loupe.setLevel(site.origin(), 'console');

async function save(page, name, clip) {
  await page.waitForTimeout(400);
  await page.screenshot({ path: join(root, 'docs', 'images', `${name}.png`), clip });
  console.log(`docs/images/${name}.png`);
}

const list = await pasted(loupe, [
  '203.0.113.44 203.0.113.77 sync.example.net files.example.org 198.51.100.9 10.20.4.17',
  `https://login.example.net/verify ${FILES.loader.sha256} CVE-2031-1044`,
]);
await checkButton(list).click();
await list.getByText('4 malicious').waitFor();
await list.setViewportSize({ width: 1280, height: 720 });
await save(list, 'list');

await loupe.change({ ownDomains: ['velmora-works.com'] });
const mail = await loupe.open('/workbench.html#/bulk');
await mail.getByLabel('File', { exact: true }).setInputFiles(join(root, 'tests', 'documents', 'reported.eml'));
await checkButton(mail).click();
await mail.getByText('1 malicious').waitFor();
await mail.setViewportSize({ width: 1280, height: 820 });
await save(mail, 'mail');

const soc = await loupe.open(site.url('console.html'));
await soc.getByRole('button', { name: 'Pause' }).click();
await hover(soc, '203.0.113.44:8443');
// Short enough for the README's first screen.
await save(soc, 'card', { x: 0, y: 0, width: 1280, height: 342 });

const panel = await loupe.open('/sidepanel.html');
await panel.setViewportSize({ width: 380, height: 620 });
await panel.getByRole('button', { name: /^Check/ }).click();
await panel.getByText('All checked').waitFor();
await save(panel, 'panel');

const report = await loupe.open('/workbench.html#/lookup/sync.example.net');
await report.emulateMedia({ colorScheme: 'dark' });
await report.getByText('Raw reply').waitFor();
await save(report, 'report');

for (const feed of ['ioc', 'hash', 'reports']) {
  service.publish(feed, 'any', FEED_STORIES[feed]);
  await setFeed(loupe, feed, { isOn: true });
  await settlesAt(loupe, feed, { packagesLeft: 0 });
}
const feeds = await loupe.open('/workbench.html#/feeds');
await feeds.setViewportSize({ width: 1280, height: 820 });
await save(feeds, 'feeds');

await loupe.context.close();
service.close();
site.close();
