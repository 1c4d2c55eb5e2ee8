import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/run.js';
import { listen } from '../stand-in/listen.js';
import { KEYS } from '../stand-in/service.js';
import { startLoupe } from './support/browser.js';
import { hover } from './support/cards.js';
import { expect, test } from './support/fixtures.js';
import { checkButton, exported, finished, pasted, rowsOf } from './support/lists.js';

test(
  'a source added in one file and one registry line shows on a card, in a list, in an export and in the log',
  { tag: '@slow' },
  async ({ service, site }, testInfo) => {
    const asked = [];
    const toy = await listen((request, response) => {
      asked.push(`${request.headers['x-key']} ${request.url}`);
      const isListed = request.url.includes('bad-');
      response.writeHead(isListed ? 200 : 404).end(isListed ? 'Toy botnet' : '');
    });
    const [outDir, address] = [testInfo.outputPath('build'), `http://127.0.0.1:${toy.port}`];
    await promisify(execFile)(process.execPath, ['tests/toy-source/build.js', outDir, address], { cwd: root });
    const loupe = await startLoupe({ extension: join(outDir, 'chrome-mv3') });
    try {
      await loupe.connect(service, KEYS.premium);
      const card = await hover(await loupe.open(site.serve('<p>bad-1.example.com')), 'bad-1.example.com');
      expect(card.verdict).toBe('Malicious');
      expect(card.text).toMatch(/Toy botnet.*Toy Intel Malicious/);

      const list = await pasted(loupe, ['bad-1.example.com', 'bad-2.example.com', 'quiet.example.com', 'db.corp']);
      await checkButton(list).click();
      await finished(list, 4);
      expect((await rowsOf(list)).map(({ verdict, why }) => [verdict, why.includes('Toy Intel: ')])).toEqual([
        ['Malicious', true],
        ['Malicious', true],
        ['Unknown', true],
        ['Not sent', false],
      ]);
      expect(String((await exported(list, 'CSV')).buffer)).toMatch(/bad-2\.example\.com.*Toy Intel: .*Toy botnet/);

      const values = ['bad-1.example.com', 'bad-2.example.com', 'quiet.example.com'];
      const log = (await loupe.ask({ type: 'sent-log' })).filter(({ endpoint }) => endpoint === 'hosts');
      expect(log.map(({ what }) => what).toSorted()).toEqual(values);
      expect(asked.toSorted()).toEqual(values.map((value) => `toy-key /hosts/${value}`));
    } finally {
      await loupe.discard();
      toy.close();
    }
  },
);
