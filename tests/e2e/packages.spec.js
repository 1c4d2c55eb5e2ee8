import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { pack } from '../../scripts/pack.js';
import { root } from '../../scripts/run.js';
import { KEYS } from '../stand-in/service.js';
import { hover } from './support/cards.js';
import { startExtension } from './support/extension.js';
import { expect, test } from './support/fixtures.js';
import { checkButton, exported, finished, pasted } from './support/lists.js';

async function unpacked(bytes) {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    useWebWorkers: false,
  }).getEntries();
  return new Map(
    await Promise.all(
      entries.map(async (entry) => [entry.filename, Buffer.from(await entry.getData(new Uint8ArrayWriter()))]),
    ),
  );
}

test(
  'the packages are the same bytes from another folder and time zone, hold only the product, and work outside the checkout',
  { tag: '@slow' },
  async ({ service, site }) => {
    test.setTimeout(180_000);
    const folder = mkdtempSync(join(tmpdir(), 'loupe-packages-'));
    const [copy, installed] = [join(folder, 'copy'), join(folder, 'installed')];
    for (const name of readdirSync(root).filter((each) => !/^(?:\.|node_modules$|test)/.test(each)))
      cpSync(join(root, name), join(copy, name), { recursive: true });
    symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
    const env = { ...process.env, TZ: 'Pacific/Chatham' };
    execFileSync(process.execPath, [join(root, 'node_modules/wxt/bin/wxt.mjs'), 'prepare'], {
      cwd: copy,
      env,
      stdio: 'pipe',
    });
    const said = execFileSync(process.execPath, ['scripts/zip.js'], {
      cwd: copy,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
    const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json')));

    const contents = {};
    for (const browser of ['chrome', 'firefox']) {
      const bytes = readFileSync(join(copy, new RegExp(`\\S+-${browser}\\.zip`).exec(said)[0]));
      expect(bytes.equals(await pack(join(root, '.output', `${browser}-mv3`))), `the same bytes for ${browser}`).toBe(
        true,
      );
      const files = (contents[browser] = await unpacked(bytes));
      const notices = String(files.get('THIRD-PARTY-LICENCES.txt'));
      for (const [name, version] of Object.entries(dependencies)) expect(notices).toContain(`${name} ${version} (`);
      expect(notices).not.toMatch(/playwright|vitest|fast-check/);
      expect(files.has('LICENSE')).toBe(true);
      for (const [name, content] of files)
        expect(
          /stand-in|ExampleLoader|loupe-packages-/.test(`${name} ${content}`) || content.includes(root),
          name,
        ).toBe(false);
    }

    for (const [name, content] of contents.chrome) {
      mkdirSync(dirname(join(installed, name)), { recursive: true });
      writeFileSync(join(installed, name), content);
    }
    const loupe = await startExtension({ extension: installed });
    try {
      await loupe.connect(service, KEYS.premium);
      expect((await hover(await loupe.open(site.serve('<p>203.0.113.44')), '203.0.113.44')).verdict).toBe('Malicious');
      const page = await pasted(loupe, ['203.0.113.44', 'sync.example.net']);
      await checkButton(page).click();
      await finished(page, 1);
      expect(String((await exported(page, 'CSV')).buffer)).toContain('sync.example.net,domain,Suspicious');
    } finally {
      await loupe.context.close();
      rmSync(folder, { recursive: true, force: true });
    }
  },
);
