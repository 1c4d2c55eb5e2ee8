import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findFirefox } from '../../scripts/find-browser.js';
import { root } from '../../scripts/run.js';
import { KEYS } from '../stand-in/service.js';
import { FIREFOX_BUILD, showsText, startFirefox } from './support/firefox.js';
import { expect, test as base } from './support/fixtures.js';

const POLICY_FILE = '/etc/firefox/policies/policies.json';
const ID = 'managed@ioc-loupe.invalid';

const read = (...path) => readFileSync(join(...path), 'utf8');

const test = base.extend({
  // A copy of the build has an id of its own, so the file touches no other Firefox on this machine.
  firefox: async ({ service }, use) => {
    const extension = mkdtempSync(join(tmpdir(), 'loupe-managed-'));
    cpSync(FIREFOX_BUILD, extension, { recursive: true });
    const { id } = JSON.parse(read(extension, 'manifest.json')).browser_specific_settings.gecko;
    writeFileSync(join(extension, 'manifest.json'), read(extension, 'manifest.json').replace(id, ID));
    const example = JSON.parse(read(root, 'docs', 'policy', 'firefox.json').replace(id, ID));
    Object.assign(example.policies['3rdparty'].Extensions[ID], {
      serviceAddress: service.address,
      apiKey: KEYS.premium,
    });
    const newFolder = mkdirSync(dirname(POLICY_FILE), { recursive: true });
    writeFileSync(POLICY_FILE, JSON.stringify(example));
    let firefox;
    try {
      await use((firefox = await startFirefox({ extension })));
    } finally {
      for (const path of [extension, newFolder ?? POLICY_FILE]) rmSync(path, { recursive: true, force: true });
      await firefox?.browser.close();
    }
  },
});

test.skip(!findFirefox(), 'needs Firefox');
test.skip(!process.env.LOUPE_SYSTEM_POLICY, 'writes under /etc, so it needs LOUPE_SYSTEM_POLICY=1 and root');
test.skip(existsSync(POLICY_FILE), 'this machine has a Firefox policy of its own');

test(
  'the manual’s policy for Firefox, read by the browser itself, sets Loupe up with no click',
  { tag: '@slow' },
  async ({ firefox: { options, ask }, service }) => {
    await showsText(options, 'Locked by your organisation');
    expect((await ask({ type: 'status' })).policy).toMatchObject({ faults: [], forbidUploads: true, listBudget: 1000 });
    for (const value of ['198.51.100.9', '203.0.113.44'])
      await ask({ type: 'look-up', indicator: { type: 'ipv4', value }, action: 'click' });
    expect(service.calls()).toEqual(['/v2/ip/query 203.0.113.44']);
  },
);
