// The browser's own context menu and shortcuts, driven on a virtual display by a real pointer and keyboard.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cardIn, noCardIn } from './support/cards.js';
import { test as base, expect, longEnough, select } from './support/fixtures.js';

const hasTools = ['Xvfb', 'xdotool'].every((name) => spawnSync(name, ['-help']).error === undefined);

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  env: async ({}, use) => {
    const display = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1200x800x24', '-nolisten', 'tcp']);
    const [number] = await once(display.stdout, 'data');
    await use({ ...process.env, DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '' });
    display.kill();
  },
  launch: ({ env }, use) =>
    use({
      env,
      headless: false,
      viewport: null,
      args: ['--ozone-platform=x11', '--disable-gpu', '--window-position=0,0', '--window-size=1200,800'],
    }),
});

test.skip(!hasTools, 'needs Xvfb and xdotool');

test('the real menu item and the real shortcuts open cards', async ({ loupe, env }) => {
  const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env });
  await loupe.change({ hoverKey: 'alt' });
  const page = await loupe.list('<span>203.0.113.44</span>', '<span>sync.example.net</span>');
  const line = page.getByText('203.0.113.44');
  const { x, y } = await line.boundingBox();
  const top = await page.evaluate(() => screenY + outerHeight - innerHeight);
  xdotool('mousemove', 900, 600, 'click', 1);
  await expect.poll(() => page.evaluate(() => document.hasFocus())).toBe(true);

  await select(line);
  xdotool('mousemove', Math.round(x + 40), Math.round(top + y + 8), 'click', 3);
  await longEnough(2000);
  // The browser gathers an extension's items under its name.
  xdotool('key', 'i');
  await longEnough(1000);
  xdotool('key', 'l');
  expect((await cardIn(page)).verdict).toBe('Malicious');
  xdotool('key', 'Escape');
  await noCardIn(page);

  await select(page.getByText('sync.example.net'));
  xdotool('key', 'alt+shift+l');
  await cardIn(page, 'Suspicious');
  xdotool('key', 'alt+shift+Down');
  await cardIn(page, 'Malicious');
});
