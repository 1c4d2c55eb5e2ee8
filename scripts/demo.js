// The sample console in a browser of its own, with the extension set up against the stand-in.
import { join, relative } from 'node:path';
import { expect } from '@playwright/test';
import { hover } from '../tests/e2e/support/cards.js';
import { startExtension } from '../tests/e2e/support/extension.js';
import { FEED_STORIES } from '../tests/stand-in/feeds.js';
import { startLists } from '../tests/stand-in/lists.js';
import { KEYS, startService } from '../tests/stand-in/service.js';
import { startSite } from '../tests/stand-in/site.js';
import { startSources } from '../tests/stand-in/sources.js';
import { LISTED } from '../tests/stand-in/stories.js';
import { root } from './run.js';

const isOverSsh = Boolean(process.env.SSH_CONNECTION);
const isLinux = process.platform === 'linux';
export const hasDisplay =
  !process.env.CI && (isLinux ? Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY) : !isOverSsh);

/** Shows that it works where nobody can see the browser. */
export async function tour(page) {
  await page.getByRole('button', { name: 'Pause' }).click();
  for (const value of [
    'files.example.org',
    'sync.example[.]net',
    '203.0.113.77',
    LISTED.inRange,
    '198.51.100.61',
    '203.0.113.44:8443',
  ]) {
    const { verdict } = await hover(page, value, { timeout: 30_000 });
    console.log(`Hovered ${value}: ${verdict}`);
  }
  const path = join(root, '.output', 'demo.png');
  await page.screenshot({ path });
  console.log(`There is no display, so this ran headless. Screenshot: ${relative(process.cwd(), path)}`);
}

/** The demo's pages that must be built before it opens. */
export const DEMO_APPS = ['console.jsx', 'gallery.jsx'];

const TEAM_NOTES = `indicator,verdict,note,ticket,author
198.51.100.61,cleared,Our yearly pen test,INC-4398,Day shift
203.0.113.44,,Blocked at the firewall,INC-4411,Night shift
10.20.4.0/24,,Finance laptops,,
`;

/** The starter set, from a stand-in for its publishers, and a shared file of notes. */
async function addTeamKnowledge(loupe, lists) {
  await loupe.change({ catalogueMirror: lists.address });
  await loupe.optionsPage.goto(`${loupe.home}/workbench.html#/feeds`);
  await loupe.optionsPage.getByRole('button', { name: 'Get the starter set' }).click();
  await loupe.ask({ type: 'subscribe', lists: [{ address: lists.put('/notes.csv', TEAM_NOTES), meaning: 'notes' }] });
  await expect(loupe.optionsPage.getByText('· checked')).toHaveCount(Object.keys(LISTED).length, { timeout: 30_000 });
}

/** Opens the demo. Its servers stop when its browser closes. `extension` is the folder of the build to load. */
export async function openDemo(extension) {
  const [service, site, lists] = [await startService(), await startSite(), await startLists()];
  const sources = await startSources();
  const loupe = await startExtension({
    extension,
    headless: !hasDisplay,
    viewport: hasDisplay ? null : { width: 1280, height: 640 },
  });
  loupe.context.on('close', () => [service, site, lists, sources].forEach((server) => server.close()));
  for (const [feed, objects] of Object.entries(FEED_STORIES)) service.publish(feed, 'any', objects);
  await loupe.connect(service, KEYS.premium);
  await loupe.setLevel(site.origin(), 'console');
  await sources.connect(loupe, ['virustotal', 'abuseipdb', 'threatfox', 'misp']);
  await addTeamKnowledge(loupe, lists);
  const page = await loupe.open(site.url('console.html'));
  await loupe.optionsPage.close();

  if (hasDisplay) {
    console.log(`The sample console is open, and the stand-in service answers at ${service.address}.`);
    console.log(`Every state of the card and the reports is at ${site.url('gallery.html')}.`);
    console.log('This browser reaches nothing but this machine. Close it, or press Ctrl+C, to stop.');
  }
  return { loupe, page };
}
