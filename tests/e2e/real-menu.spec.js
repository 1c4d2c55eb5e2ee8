// The browser's own context menu and shortcuts, driven on a virtual display by a real pointer and keyboard.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { findFirefox } from '../../scripts/find-browser.js';
import { KEYS } from '../stand-in/service.js';
import { startFirefox } from './support/firefox.js';
import { cardIn, noCardIn } from './support/cards.js';
import { markedTexts } from './support/marks.js';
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
  xdotool('key', 'alt+shift+j');
  await cardIn(page, 'Malicious');
  xdotool('key', 'j');
  await cardIn(page, 'Suspicious');

  xdotool('key', 'alt+shift+q');
  const panels = () => loupe.worker.evaluate(() => chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] }));
  await expect.poll(panels).toHaveLength(1);
});

test(
  'in Firefox, the real menu item opens a card, and the real shortcuts step and open the sidebar',
  { tag: '@slow' },
  async ({ env, service, site }) => {
    test.skip(!findFirefox(), 'needs Firefox');
    const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env });
    const { browser, options, ask, open, card } = await startFirefox({ env: { ...env, MOZ_ENABLE_WAYLAND: '0' } });
    try {
      await ask({ type: 'connect', address: service.address, key: KEYS.premium });
      await ask({ type: 'change-settings', changes: { defaultLevel: 'off' } });
      const page = await open(
        site.serve(
          '<!doctype html><p style="margin:40px;font-size:30px">203.0.113.44<p style="margin:40px">sync.example.net',
        ),
      );
      const [x, y] = await page.evaluate(() => {
        getSelection().selectAllChildren(document.querySelector('p'));
        return [mozInnerScreenX + 100, mozInnerScreenY + 58].map(Math.round);
      });
      xdotool('mousemove', x, y, 'sleep', 0.5, 'click', 3, 'sleep', 2);
      // Ours is the menu's last item, and holds the others.
      xdotool('key', 'End', 'sleep', 0.3, 'key', 'Right', 'sleep', 1, 'key', 'Return');
      await expect.poll(card).toMatchObject({ text: expect.stringMatching(/^Malicious/) });

      await ask({ type: 'change-settings', changes: { defaultLevel: 'mark' } });
      await expect.poll(() => markedTexts(page)).toHaveLength(2);
      xdotool('key', 'Escape', 'sleep', 0.3, 'key', 'alt+shift+j', 'sleep', 1, 'type', 'jt');
      await expect.poll(card).toMatchObject({ text: expect.stringMatching(/^Suspicious.*Copied as rich text/) });

      // The driver cannot reach a sidebar, but the extension's other pages can.
      const inSidebar = (script) =>
        options.evaluate(
          `((view) => view && (${script})(view.document))(chrome.extension.getViews({ type: 'sidebar' })[0])`,
        );
      const sidebarText = () => inSidebar((sidebar) => sidebar.body?.innerText.replace(/\s+/g, ' '));
      await page.evaluate(() => document.body.append('login.example.net'));
      xdotool('key', 'Escape', 'key', 'alt+shift+q');
      await expect.poll(sidebarText).toMatch(/3 indicators Check 1 Checking costs 1 lookup/);
      await inSidebar((sidebar) => sidebar.querySelector('.queue .primary').click());
      await expect.poll(sidebarText).toMatch(/All checked.*login.example.net Malicious Phishing/);
      await inSidebar((sidebar) => sidebar.querySelectorAll('.entries button')[1].click());
      await expect.poll(card).toMatchObject({ text: expect.stringContaining('login.example.net') });
    } finally {
      await browser.close();
    }
  },
);
