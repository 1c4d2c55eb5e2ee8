import { FILES } from '../stand-in/stories.js';
import { cardIn, hover, press } from './support/cards.js';
import { expect, test } from './support/fixtures.js';
import { checkButton, choose, clipboardOf, exported, finished, pasted, valuesIn } from './support/lists.js';

test.use({ usesOptions: false });

const VALUES = [
  '203.0.113.44:8443',
  "https://login.example.net/it's?a=1,2",
  'files.example.org',
  '10.20.4.17',
  '2001:db8::bad',
  FILES.loader.sha256,
  'CVE-2031-1044',
];

test('a checked list goes into a ticket and into files, which import again to the same indicators', async ({
  loupe,
}) => {
  const page = await pasted(loupe, VALUES);
  await page.getByLabel('Choose 2001:db8::bad').uncheck();
  await checkButton(page).click();
  await finished(page, 6);
  await page.getByLabel('Note on files.example.org').fill('=HYPERLINK("https://other.example.com") <b>|');
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Note on files.example.org')).toHaveAttribute('title', /HYPERLINK/);

  await choose(page, 'Copy for ticket', 'Markdown');
  await expect(page.getByText('6 rows: Copied as Markdown, defanged.')).toBeVisible();
  const { text } = await clipboardOf(page);
  expect(text).toMatch(/Malicious.*203\[\.\]0\[\.\]113\[\.\]44:8443.*C2, Cobalt Strike.*UTC/);
  expect(text).not.toMatch(/https:\/\/|db8/);

  await page.getByRole('button', { name: 'Copy for ticket' }).click();
  await page.getByRole('menuitemradio', { name: 'All rows' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Defanged' }).click();
  await page.getByRole('menuitem', { name: 'Rich text' }).click();
  await expect(page.getByText('7 rows: Copied as rich text.')).toBeVisible();
  const rich = await clipboardOf(page);
  expect(rich.html).toMatch(/<table.*Not checked.*2001:db8::bad/s);
  expect(rich.html).not.toContain('<b>|');

  const [csv, json, stix] = [await exported(page, 'CSV'), await exported(page, 'JSON'), await exported(page, 'STIX')];
  expect(csv.name).toMatch(/^Pasted-text-\d+-\w+-\d\d-\d\d\.csv$/);
  expect(String(csv.buffer)).toMatch(/^\ufeffindicator,type,verdict.*\r\n/);
  expect(String(csv.buffer)).toContain('2001:db8::bad,ipv6,Not checked,Not looked up');
  expect(String(csv.buffer)).toContain(`"'=HYPERLINK`);
  await expect(page.getByText('Exported 5 rows. Left out: 1 internal value and 1 benign value.')).toBeVisible();
  expect(JSON.parse(stix.buffer).objects).toHaveLength(2 + 5);
  expect(String(stix.buffer)).not.toMatch(/10\.20\.4\.17|files\.example/);

  const values = (await valuesIn(page)).toSorted();
  for (const saved of [csv, json]) {
    await page.getByLabel('File', { exact: true }).setInputFiles(saved);
    await expect(page.getByRole('heading', { name: saved === json ? 'Pasted text' : saved.name })).toBeVisible();
    expect((await valuesIn(page)).toSorted()).toEqual(values);
    await page.getByRole('button', { name: `Remove ${saved.name}` }).click();
  }
});

test.describe(() => {
  test.use({ key: null });
  test('a hunt needs no key and no lookup, and remembers its field names', async ({ loupe }) => {
    const page = await pasted(loupe, VALUES);
    const query = page.getByLabel('Query', { exact: true });
    for (const language of ['Splunk', 'KQL', 'Elastic', 'Sigma']) {
      await choose(page, 'Hunt query', language);
      await expect(query).toHaveValue(/203\.0\.113\.44.*login\.example\.net/s);
      await expect(query).not.toHaveValue(/10\.20\.4\.17/);
      await expect(page.getByRole('dialog')).toContainText('Left out: 1 internal value');
      await page.keyboard.press('Escape');
    }
    await choose(page, 'Hunt query', 'Splunk');
    await page.getByLabel('IP address fields').fill('peer_address');
    await page.keyboard.press('Tab');
    await page.getByLabel('Time range').selectOption('7');
    await page.getByLabel('Keep internal values').check();
    await expect(query).toHaveValue(/-7d.*peer_address.*10\.20\.4\.17/s);
    await page.getByRole('button', { name: 'Copy the query' }).click();
    await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
    expect((await clipboardOf(page)).text).toBe(await query.inputValue());

    const other = await pasted(loupe, ['198.51.100.9']);
    await choose(other, 'Hunt query', 'Splunk');
    await expect(other.getByLabel('IP address fields')).toHaveValue('peer_address');
    await other.getByLabel('IP address fields').fill('');
    await expect(other.getByRole('alert')).toContainText(/field/i);
  });
});

test('the card and the full report copy the same ticket', async ({ loupe }) => {
  const page = await loupe.list('203.0.113.44');
  await hover(page, '203.0.113.44');
  await press(page, 'Copy for ticket');
  await cardIn(page, 'Copied as rich text, defanged.');
  const report = await loupe.open('/workbench.html#/lookup/203.0.113.44');
  const fromCard = await clipboardOf(report);
  expect(fromCard.text).toMatch(/Malicious.*203\[\.\]0\[\.\]113\[\.\]44.*C2, Cobalt Strike.*UTC/s);
  expect(fromCard.html).toContain('Malicious');

  await choose(report, 'Copy', 'Ticket as plain text');
  await expect(report.getByText('Copied as plain text')).toBeVisible();
  expect(await clipboardOf(report)).toEqual({ text: fromCard.text, html: '' });
  await report.getByRole('button', { name: 'Copy' }).click();
  await report.getByRole('menuitemcheckbox', { name: 'Defang the ticket' }).click();
  await report.getByRole('menuitem', { name: 'Ticket as plain text' }).click();
  await expect(report.getByText('Copied as plain text.')).toBeVisible();
  expect((await clipboardOf(report)).text).toContain('203.0.113.44');
});
