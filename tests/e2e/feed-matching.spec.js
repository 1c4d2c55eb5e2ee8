import { readdirSync, readFileSync } from 'node:fs';
import { FEED_STORIES, packageOf } from '../stand-in/feeds.js';
import { bundleOf, stixIndicator, zipOf } from '../stand-in/packages.js';
import { FILES } from '../stand-in/stories.js';
import { hover, more } from './support/cards.js';
import { listingsOf, importIn, setFeed, settlesAt } from './support/feeds.js';
import { expect, longEnough, lookUpIn, sharedPath, test } from './support/fixtures.js';
import { checkButton, exported, pasted, verdictsIn } from './support/lists.js';
import { marksIn } from './support/marks.js';

test.use({ usesOptions: false });

const imports = (page) => page.getByRole('region', { name: 'Imported packages' });

test.describe('with no key', () => {
  test.use({ key: null });

  test('the vendor’s sample packages import with every indicator found', async ({ loupe }) => {
    const samples = sharedPath('service/samples');
    test.skip(!samples, 'needs ../shared');
    const page = await loupe.open('/workbench.html#/feeds');
    const names = readdirSync(samples).filter((name) => name.startsWith('stix-'));
    expect(names.length).toBeGreaterThan(1);
    for (const name of names) {
      const bundle = readFileSync(`${samples}/${name}`);
      const values = JSON.parse(bundle).objects.flatMap(({ pattern }) => /'(.*)'/.exec(pattern ?? '')?.[1] ?? []);
      await importIn(page, `${name}.zip`, zipOf({ [name]: bundle }));
      await expect(imports(page)).toContainText(`${name}.zip: ${values.length} values listed · just now`);
      for (const value of values) expect(await listingsOf(loupe, value), value).toContain('import exact');
    }
  });

  test('an imported list lights a Console site up, says just what is listed, and tells a Mark site nothing', async ({
    loupe,
    site,
  }) => {
    const hashes = Object.entries({
      MD5: FILES.loader.md5,
      "'SHA-1'": FILES.loader.sha1,
      "'SHA-256'": FILES.loader.sha256,
    });
    const objects = [
      stixIndicator('Bad.Example.com', { modified: '2019-03-04T10:00:00.000Z' }),
      stixIndicator('https://files.example.org/update.exe'),
      stixIndicator('203.0.113.77', { direction: 'inbound', labels: ['bruteforce'] }),
      stixIndicator('2001:0db8:0:0::0bad', { verdict: 'suspicious' }),
      stixIndicator('old.example.net', { valid_until: '2020-01-01T00:00:00Z' }),
      stixIndicator('fine.example.net', { verdict: 'benign' }),
      ...['github.io', 'co.uk'].map((suffix) => stixIndicator(suffix)),
      stixIndicator('hashes', {
        pattern: `[${hashes.map(([name, hash]) => `file:hashes.${name} = '${hash.toUpperCase()}'`).join(' OR ')}]`,
      }),
      stixIndicator('rule', { pattern_type: 'yara', pattern: 'rule a { condition: true }' }),
    ];
    const tones = {
      'bad.example[.]com': 'malicious',
      'a.b.bad.example.com': 'malicious',
      'https://bad.example.com/x': 'malicious',
      'notbad.example.com': 'found',
      'https://files.example.org/update.exe': 'malicious',
      'files.example.org': 'found',
      'https://files.example.org/other': 'found',
      '203.0.113.77:22': 'malicious',
      '2001:db8::bad': 'suspicious',
      'old.example.net': 'found',
      'fine.example.net': 'found',
      'example.github.io': 'found',
      'example.co.uk': 'found',
      ...Object.fromEntries(hashes.map(([, hash]) => [hash, 'malicious'])),
    };
    const tonesIn = async (page) => Object.fromEntries((await marksIn(page)).map(({ text, tone }) => [text, tone]));
    const soc = await loupe.list(...Object.keys(tones));
    const feeds = await loupe.open('/workbench.html#/feeds');
    await importIn(feeds, 'team.json', bundleOf(objects));
    await expect(imports(feeds)).toContainText('team.json: 11 values listed · 1 object could not be read');

    await soc.bringToFront();
    await expect.poll(async () => Object.values(await tonesIn(soc))).toEqual(Object.keys(tones).map(() => 'found'));
    await loupe.setLevel(site.origin(), 'console');
    await expect.poll(() => tonesIn(soc)).toEqual(tones);
    await expect.poll(() => loupe.badge(soc)).toBe('8');

    const exact = await hover(soc, 'bad.example[.]com');
    expect(exact.verdict).toBe('Malicious in a feed');
    expect(exact.text).toContain('Imported from team.json Malicious, outbound');
    expect((await more(soc)).text).toContain(
      'Malicious, outbound · C2, ExampleRAT Imported from team.json, 2019-03-04',
    );
    expect((await hover(soc, 'a.b.bad.example.com', { words: 'Parent domain bad.example.com' })).verdict).toMatch(
      /^Parent domain malicious/,
    );
    expect((await hover(soc, 'https://bad.example.com/x', { words: 'Host bad.example.com' })).verdict).toMatch(
      /^Host malicious/,
    );
    expect((await hover(soc, '203.0.113.77:22', { words: 'Brute Force' })).verdict).toBe('Malicious inbound only');
    expect((await hover(soc, 'old.example.net', { words: 'expired' })).verdict).toBe('Not checked');
    expect((await hover(soc, 'fine.example.net', { words: 'Benign' })).isGreen).toBe(false);
  });

  test('a bad file is named and changes nothing; a revoked entry goes; the rest age out from the import', async ({
    loupe,
  }) => {
    const page = await loupe.open('/workbench.html#/feeds');
    const [kept, revoked] = [stixIndicator('kept.example.com'), stixIndicator('revoked.example.com')];
    await importIn(page, 'first.zip', packageOf([kept, revoked]));
    await settlesAt(loupe, 'import', { entries: 2 });
    const good = bundleOf([stixIndicator('half.example.com')]);
    for (const [name, content, words] of [
      ['cut.zip', zipOf({ 'a.json': good }).subarray(0, 300), 'The ZIP is damaged'],
      ['second-entry.zip', zipOf({ 'a.json': good, 'b.json': good.slice(0, -9) }), 'The JSON is damaged'],
      ['other.json', '{"hits":[1]}', 'This is not a list that Loupe can read'],
    ]) {
      await importIn(page, name, content);
      await expect(imports(page)).toContainText(`${name}: ${words}`);
    }
    expect(await listingsOf(loupe, 'half.example.com')).toEqual([]);

    await importIn(page, 'revoking.json', bundleOf([{ ...revoked, revoked: true, modified: '2026-02-01T00:00:00Z' }]));
    await settlesAt(loupe, 'import', { entries: 1, isEstimate: false });
    expect([await listingsOf(loupe, 'kept.example.com'), await listingsOf(loupe, 'revoked.example.com')]).toEqual([
      ['import exact'],
      [],
    ]);

    await imports(page).getByLabel('Days to keep').fill('3');
    await page.keyboard.press('Tab');
    // The change starts a tidy, and the clock must not jump in the middle of that.
    await expect.poll(async () => (await loupe.ask({ type: 'status' })).settings.feeds.import.keepDays).toBe(3);
    await longEnough();
    await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).held)).toEqual([]);
    await loupe.skipHours(2 * 24);
    expect(await listingsOf(loupe, 'kept.example.com')).toEqual(['import exact']);
    await loupe.skipHours(25);
    await expect.poll(() => listingsOf(loupe, 'kept.example.com')).toEqual([]);
    await loupe.ringAlarm();
    await settlesAt(loupe, 'import', { entries: 0, bytes: 0 });
  });
});

test('a hit stands beside the live verdict, in the report and in the bulk preview, and actors lead to reports', async ({
  loupe,
  service,
}) => {
  service.publish('reports', 'any', [
    ...FEED_STORIES.reports,
    stixIndicator('files.example.org'),
    stixIndicator('10.9.8.7'),
  ]);
  await setFeed(loupe, 'reports', { isOn: true, pastDays: 1 });
  await settlesAt(loupe, 'reports', { entries: 3, actors: 1 });

  const page = await pasted(loupe, ['beacon.example.org', 'www.beacon.example.org', '198.51.100.9', '10.9.8.7']);
  await expect(page.getByText('1 in feeds · 1 internal, never sent · 2 lookups to make')).toBeVisible();
  expect(await verdictsIn(page)).toMatchObject({
    'beacon.example.org': 'Malicious in a feed',
    '198.51.100.9': 'Not checked',
  });
  await page.getByLabel('Also look up values that are in feeds').check();
  await expect(checkButton(page)).toHaveText('Check 4 (3 lookups)');
  expect(String((await exported(page, 'CSV')).buffer)).toMatch(
    /beacon\.example\.org,domain,Malicious \(in a feed\),.*Example Panda.*Reports feed/,
  );
  expect(String((await exported(page, 'STIX')).buffer)).not.toContain('10.9.8.7');
  expect(service.log).toHaveLength(1);

  await page.getByRole('link', { name: 'Lookup' }).click();
  await expect(await lookUpIn(page, 'files.example.org')).toContainText(
    /Malicious in a feed.*The sources disagree.*ThreatBookBenign.*Reports feedMalicious/,
  );
  await expect(await lookUpIn(page, 'beacon.example.org')).toContainText(
    /ThreatBookMalicious.*Actor: Example Panda.*Report: Invoice lures/,
  );

  await page.getByRole('link', { name: 'Feeds' }).click();
  await page.getByLabel('Search the actors').fill('nobody');
  await expect(page.getByText('No actor has that name')).toBeVisible();
  await page.getByLabel('Search the actors').fill('sample bear');
  await page.getByRole('link', { name: 'Example Panda' }).click();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('Invoice lures');
  expect(service.log.at(-1).body.threat_actor_list).toEqual(['Example Panda']);
});
