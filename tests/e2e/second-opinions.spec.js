import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BAD, enginesReply, mispAttribute, mispReply } from '../stand-in/source-stories.js';
import { keyOf } from '../stand-in/sources.js';
import { hashesOf } from '../stand-in/changes.js';
import { cardIn, cardsIn, hover, press } from './support/cards.js';
import { expect, gate, sharedPath, test } from './support/fixtures.js';
import { checkButton, choose, clipboardOf, exported, pasted, rowsOf } from './support/lists.js';
import { pointAt } from './support/marks.js';

test.describe('with no ThreatBook key', () => {
  test.use({ key: null });

  test('a source is connected in the options, and asked only by name', async ({ loupe, sources }) => {
    const options = await loupe.open('/options.html#sources');
    const part = options.getByRole('group', { name: 'VirusTotal' });
    await expect(part).toBeInViewport();
    await part.getByText('Not connected').click();
    await expect(part).toContainText('4 lookups a minute and 500 a day, and is not for business use');
    async function connect(key) {
      await part.getByLabel('VirusTotal key').fill(key);
      await part.getByRole('button', { name: 'Connect' }).click();
    }
    await part.getByLabel('VirusTotal address').fill(sources.addressOf('virustotal'));
    await connect('wrong');
    await expect(part.getByRole('alert')).toContainText('Not connected. This key is not known');
    await connect(keyOf('virustotal'));
    await expect(part).toContainText('Asked on request · 1 lookup today');
    await expect(part.getByLabel('VirusTotal key')).toHaveValue('');

    const page = await loupe.list('files.example.org', BAD.domain);
    expect((await hover(page, 'files.example.org')).verdict).toBe('Not checked');
    expect(sources.told('virustotal')).not.toContain('files.example.org');
    await press(page, 'Ask VirusTotal');
    expect((await cardIn(page, '1 of 90 engines')).verdict).toBe('Unknown');

    await options.bringToFront();
    await part.getByLabel('Engines for Suspicious').fill('1');
    await part.getByLabel('Ask VirusTotal on hover too').check();
    await expect(part).toContainText('Asked on hover');
    await page.bringToFront();
    expect((await hover(page, 'files.example.org')).verdict).toBe('Suspicious');
    expect((await hover(page, BAD.domain)).verdict).toBe('Malicious');
    expect(sources.log).toHaveLength(4);
  });

  test('one abuse.ch key is offered for all three', async ({ loupe, sources }) => {
    const ids = ['urlhaus', 'threatfox', 'malwarebazaar'];
    const part = loupe.optionsPage.getByRole('group', { name: 'URLhaus' });
    await part.getByText('Not connected').click();
    await expect(part.getByLabel('Use this key for ThreatFox and MalwareBazaar too')).toBeChecked();
    await sources.connect(loupe, ids.slice(1));
    await expect(part.getByLabel('Use this key for'), 'with the others behind a gateway').not.toBeChecked();
    await part.getByLabel('URLhaus address').fill(sources.addressOf('urlhaus'));
    await part.getByLabel('URLhaus key').fill(keyOf('urlhaus'));
    await part.getByLabel('Use this key for').check();
    await part.getByRole('button', { name: 'Connect' }).click();
    await expect(part).toContainText('URLhaus is connected. ThreatFox is connected. MalwareBazaar is connected.');
    expect(sources.log.map(({ id }) => id)).toEqual(ids);
    await part.getByRole('button', { name: 'Disconnect' }).click();
    await expect(part).toContainText('Not connected');
  });

  test('each published reply gives its expected verdict and facts', async ({ loupe, sources }) => {
    const folder = sharedPath('sources/samples');
    test.skip(!folder, '../shared/sources is not there');
    const index = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'));
    const samples = (index.samples ?? index).filter(({ file }) => !/^(?:list|taxii)-/.test(file));
    await sources.connect(loupe);
    await loupe.change({ sources: { virustotal: { perMinute: 100 }, misp: { onHover: false } } });
    const page = await loupe.open('/workbench.html');
    for (const { file, source, status, value: given, expect: wanted } of samples) {
      const [value, body] = [given ?? 'example.com', readFileSync(join(folder, file), 'utf8')];
      const isList = file.includes('warninglist');
      sources.play(source, isList ? undefined : { status, body, json: undefined });
      if (isList) sources.setStory('misp', `warning lists ${value}`, JSON.parse(body));
      await loupe.ask({ type: 'clear-cache' });
      await page.goto(`${loupe.home}/workbench.html#/lookup/${encodeURIComponent(value)}`);
      await page.reload();
      const card = page.getByRole('dialog');
      if (file.startsWith('urlhaus-url')) {
        await page.getByRole('group', { name: 'Send it to' }).getByLabel('URLhaus').check();
        await page.getByRole('button', { name: 'Scan', exact: true }).click();
      } else await card.getByRole('button', { name: new RegExp(`^Ask ${source}$`, 'i') }).click();
      const verdict = wanted.verdict === 'failure' ? 'Not checked' : wanted.verdict;
      await expect(card.locator('header .pill'), file).toContainText(verdict, { ignoreCase: true });
      const counts = wanted.engines ? [`${wanted.flagged} of ${wanted.engines} engines`] : [];
      const facts = wanted.verdict === 'failure' ? ['key is not known'] : [...wanted.facts, ...counts];
      for (const fact of facts) await expect(page.getByRole('main'), file).toContainText(fact);
    }
    expect(samples.length).toBeGreaterThan(20);
  });
});

test('a slow source and a failing one hide no answer, and the card says when sources disagree', async ({
  loupe,
  sources,
  site,
}) => {
  await sources.connect(loupe);
  await loupe.setLevel(site.origin(), 'console');
  const page = await loupe.list(BAD.address);
  const held = gate();
  sources.play('misp', held);
  const text = async () => (await cardsIn(page))[0]?.text;
  await pointAt(page, BAD.address);
  await expect.poll(text).toMatch(/ThreatBook Malicious.*MISP Checking…/);
  held.open();
  expect((await cardIn(page)).text).toMatch(/MISP Malicious · TLP:AMBER · “Invoice campaign.*Not asked VirusTotal/);

  const slow = gate();
  sources.play('virustotal', slow);
  sources.play('greynoise', 'spent quota');
  await press(page, 'Ask all');
  await expect
    .poll(text)
    .toMatch(/GreyNoise: The account’s searches are spent.*VirusTotal Checking….*AbuseIPDB Unknown/);
  slow.open();
  expect((await cardIn(page)).text).toMatch(
    /The sources disagree.*VirusTotal Malicious · 14 of 90.*URLhaus No report.*ThreatFox Malicious.*GreyNoise Ask again/,
  );

  const [report] = await Promise.all([loupe.context.waitForEvent('page'), press(page, 'Full report')]);
  for (const name of ['VirusTotal', 'AbuseIPDB', 'ThreatFox', 'MISP']) {
    await expect(report.getByRole('heading', { name, exact: true })).toBeVisible();
    await expect(report.getByText(`Raw reply: ${name}`)).toBeVisible();
  }
  await expect(report.getByRole('link', { name: 'Open at VirusTotal' })).toHaveAttribute('href', /ip-address\/203/);
  await expect(report.getByRole('link', { name: 'Invoice campaign' })).toHaveAttribute(
    'href',
    /misp\/events\/view\/17/,
  );
  expect(sources.told('virustotal')).toEqual([BAD.address]);
});

test('outside Console sites, MISP’s threat leads with no text or name', async ({ loupe, sources }) => {
  await sources.connect(loupe, ['misp']);
  sources.setStory('misp', 'files.example.org', mispReply(mispAttribute('domain', 'files.example.org')));
  const card = await hover(await loupe.list('files.example.org'), 'files.example.org');
  expect(card.verdict).toBe('Malicious');
  expect(card.text).not.toMatch(/MISP|Invoice|Pebble|TLP/);
});

test('a hardened MISP, and one that cannot be reached, say what to do', async ({ loupe, sources }) => {
  sources.play('misp', 'hardened');
  const part = loupe.optionsPage.getByRole('group', { name: 'MISP' });
  await part.getByText('Not connected').click();
  await part.getByLabel('MISP key').fill(keyOf('misp'));
  for (const [address, words] of [
    [sources.addressOf('misp'), 'Security.check_sec_fetch_site_header'],
    [sources.addressOf('misp').replace('http:', 'https:'), 'its certificate is not trusted'],
  ]) {
    await part.getByLabel('MISP address').fill(address);
    await part.getByRole('button', { name: 'Connect' }).click();
    await expect(part.getByRole('alert')).toContainText(words);
  }
  expect(sources.log).toMatchObject([{ headers: { origin: loupe.home, 'sec-fetch-site': 'none' } }]);
});

test('a list previews each source, pauses one alone, and names all in its ticket and export', async ({
  loupe,
  sources,
}) => {
  await sources.connect(loupe, ['virustotal', 'abuseipdb', 'misp']);
  const page = await pasted(loupe, [BAD.address, BAD.scanner, ...[1, 2, 3, 4].map((last) => `192.0.2.${last}`)]);
  const choice = page.getByRole('group', { name: 'Sources to ask' });
  await expect(choice).toContainText(/VirusTotal6 lookups, about 1 min.*AbuseIPDB6 lookups, under a minute/);
  await expect(checkButton(page)).toHaveText('Check 6 (12 lookups)');
  for (const name of ['VirusTotal', 'AbuseIPDB']) await choice.getByLabel(name).check();
  await expect(checkButton(page)).toHaveText('Check 6 (24 lookups)');
  await checkButton(page).click();
  await page.getByRole('button', { name: 'Pause VirusTotal' }).click();
  await expect(page.getByText(/^Paused · 2[01] of 24|^Paused · 1[89] of 24/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Resume VirusTotal' })).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await loupe.change({ sources: { virustotal: { perMinute: 100 } } });
  await checkButton(page).click();
  await expect(page.getByText('All checked')).toBeVisible();
  expect(sources.told('virustotal')).toHaveLength(6);
  expect((await rowsOf(page))[0].why).toContain('VirusTotal: ');

  await choose(page, 'Copy for ticket', 'Markdown');
  await expect(page.getByText(/rows: Copied/)).toBeVisible();
  for (const written of [(await clipboardOf(page)).text, String((await exported(page, 'CSV')).buffer)])
    for (const words of ['ThreatBook: ', 'VirusTotal: ', 'AbuseIPDB: ', 'MISP: Malicious (TLP:AMBER'])
      expect(written).toContain(words);
});

test('a file’s hash gets second opinions, and the file goes to none of them', async ({ loupe, sources }) => {
  await sources.connect(loupe);
  const { sha256 } = hashesOf('a new script');
  sources.setStory('virustotal', sha256, enginesReply(30));
  const page = await loupe.open('/workbench.html#/files');
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'new.ps1', mimeType: 'text/plain', buffer: Buffer.from('a new script') });
  const entry = page.locator('.file');
  await expect(entry).toContainText(/MISPNo report/);
  expect(sources.told('virustotal')).toEqual([]);
  await entry.getByRole('button', { name: 'Ask all' }).click();
  await expect(entry).toContainText(/VirusTotalMalicious · 30 of 90 engines.*MalwareBazaarNo report/);
  await expect(entry.locator('.file-head .pill')).toContainText('Malicious');
  await expect(entry.getByRole('button', { name: 'Upload' })).toBeVisible();
  expect(JSON.stringify(sources.log)).not.toMatch(/new\.ps1|a new script/);
});
