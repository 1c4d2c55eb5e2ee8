// Draws public/icons from docs/icon.svg. Run it after changing that file: `npm run icons`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findBrowser } from './find-browser.js';
import { QUIET } from './launch.js';
import { root } from './run.js';

const browser = await chromium.launch({ executablePath: await findBrowser(), args: QUIET });
for (const size of [16, 32, 48, 128]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin:0;line-height:0">${readFileSync(join(root, 'docs/icon.svg'), 'utf8')}`);
  await page.screenshot({ path: join(root, `public/icons/${size}.png`), omitBackground: true });
}
await browser.close();
