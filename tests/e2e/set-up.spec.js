import { KEYS } from '../stand-in/service.js';
import { expect, lookUpIn, test } from './support/fixtures.js';

const save = (page) => page.getByRole('button', { name: 'Save', exact: true }).click();
const stored = async (loupe) => (await loupe.ask({ type: 'status' })).settings;
const panelOf = (page, name) => page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });

async function saved(page) {
  await save(page);
  await expect(page.getByText('Saved.')).toBeVisible();
}

function pick(page, settings) {
  const buffer = Buffer.from(JSON.stringify({ format: 'ioc-loupe-settings', version: 1, settings }));
  return page.getByLabel('Import settings').setInputFiles({ name: 'team.json', mimeType: 'text/plain', buffer });
}

test('the form follows a second tab, an import and Erase, and Save changes only what was edited', async ({
  loupe,
  service,
}) => {
  const [first, second] = [loupe.optionsPage, await loupe.open('/options.html')];
  const [domains, networks] = ['Your domains', 'Your networks'].map((name) => first.getByLabel(name));
  await domains.fill('a.example.com\nold.example.com');
  await first.getByLabel('Only on the sites I choose').check();
  await saved(first);

  await second.getByLabel('Your domains').fill('a.example.com\nold.example.com\nb.example.com');
  await saved(second);
  await expect(domains).toHaveValue('a.example.com\nold.example.com\nb.example.com');
  await expect(first.getByText('Saved.')).toBeHidden();

  await domains.fill('a.example.com\nold.example.com\nmine.example.com');
  await pick(second, {
    ownDomains: ['a.example.com', 'b.example.com', 'c.example.com'],
    ownNetworks: ['192.0.2.0/24'],
    defaultLevel: 'mark',
  });
  await expect(second.getByRole('alert').getByRole('listitem')).toHaveText([/old.example.com/, /every site/]);
  await second.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(second.getByText('Imported.')).toBeVisible();
  await expect(domains).toHaveValue('a.example.com\nc.example.com\nmine.example.com');
  await saved(first);
  expect(await stored(loupe)).toMatchObject({
    ownDomains: ['a.example.com', 'c.example.com', 'mine.example.com'],
    ownNetworks: ['192.0.2.0/24'],
    defaultLevel: 'mark',
  });
  await expect(second.getByText('Imported.')).toBeHidden();
  await expect(await lookUpIn(first, 'wiki.c.example.com.mcas.ms')).toContainText('Not sent');
  expect(service.log).toEqual([]);

  await networks.fill('198.51.100.0/24');
  await first.getByLabel('API key').fill('half-typed');
  await first.getByRole('button', { name: 'Erase everything' }).click();
  await first.getByRole('button', { name: 'Erase', exact: true }).click();
  await expect(first.getByText('Everything has been erased')).toBeVisible();
  for (const page of [first, second])
    for (const name of ['Service address', 'API key', 'Your domains', 'Your networks'])
      await expect(page.getByLabel(name)).toHaveValue('');
  await second.getByLabel('Your domains').fill('example.org');
  await saved(second);
  await expect(first.getByText('Everything has been erased')).toBeHidden();
});

test('typed values are read as they are meant, or refused with the reason', async ({ loupe }) => {
  const page = loupe.optionsPage;
  const [domains, networks] = ['Your domains', 'Your networks'].map((name) => page.getByLabel(name));
  await loupe.change({ ownNetworks: ['198.51.100.0/32', '255.255.255.0/32'] });
  await expect(page.getByRole('alert')).toContainText('is a netmask');
  await domains.fill('Acme Bank');
  await networks.fill('198.51.100.0 255.255.255.0');
  await save(page);
  await expect(page.getByRole('alert')).toHaveText([/“Acme Bank” is not a domain name/]);
  await domains.fill('https://www.example.org/ # our site');
  await expect(page.getByRole('alert')).toBeHidden();
  await saved(page);
  await expect(domains).toHaveValue('example.org');
  await expect(networks).toHaveValue('198.51.100.0/24');

  await page.getByLabel('Value to ignore').fill('198.51.100.0/24');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is a range');
  expect((await stored(loupe)).ignored).toEqual([]);

  const url = 'https://login.example.net/?h=dc1.acme.local&next=http://wiki.acme.corp/pay';
  const scan = await loupe.open(`/workbench.html#/lookup/${encodeURIComponent(url)}`);
  for (const part of ['dc1.acme.local', 'http://wiki.acme.corp/pay'])
    await scan.getByRole('button', { name: `Remove ${part}` }).click();
  await expect(scan.getByLabel('URL to scan')).toHaveValue('https://login.example.net/?h=&next=');
});

test('nothing says that a key works unless that key was tried', async ({ loupe, service }) => {
  const page = loupe.optionsPage;
  const [key, connection] = [page.getByLabel('API key'), panelOf(page, 'Connection')];
  const rows = connection.getByRole('listitem');
  async function run(count) {
    await page.getByRole('button', { name: 'Test the connection' }).click();
    await expect(rows).toHaveCount(count);
  }
  await run(6);
  await key.fill('mistyped');
  await run(0);
  await expect(connection.getByRole('alert')).toContainText('not saved');
  expect(service.log).toHaveLength(6);

  await save(page);
  await expect(page.getByRole('alert')).toHaveText([/stored, but it does not work.*does not know this key/]);
  await expect(page.getByText('Saved.')).toBeHidden();
  await expect(rows).toHaveCount(0);
  await key.fill(KEYS.premium);
  service.script({ status: 500, msg: 'System error' });
  await save(page);
  await expect(page.getByRole('alert')).toHaveText([/could not be checked/]);
  await key.fill(KEYS.premium);
  await save(page);
  await expect(page.getByText('Saved. The service accepts the key.')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();

  await run(6);
  await saved(page);
  await expect(rows).toHaveCount(0);
  await run(6);
  await page.getByRole('button', { name: 'Forget the key' }).click();
  await expect(rows).toHaveCount(0);
  await expect(page.getByText('Saved.')).toBeHidden();
});
