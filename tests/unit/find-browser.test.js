import { afterEach, expect, test, vi } from 'vitest';
import { findBrowser, usualPlaces } from '../../scripts/find-browser.js';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['linux', { PATH: '/opt/bin' }, '/opt/bin/chromium'],
  ['darwin', {}, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  ['win32', { 'PROGRAMFILES(X86)': 'C:\\Programs' }, 'C:\\Programs\\Microsoft\\Edge\\Application\\msedge.exe'],
])('a browser is looked for in the usual places on %s', (platform, env, place) => {
  expect(usualPlaces(platform, env)).toContain(place);
});

test('the setting wins, and one that names no file is an error', async () => {
  vi.stubEnv('LOUPE_BROWSER', process.execPath);
  expect(await findBrowser()).toBe(process.execPath);
  vi.stubEnv('LOUPE_BROWSER', 'no-such-browser');
  await expect(findBrowser()).rejects.toThrow('LOUPE_BROWSER is "no-such-browser"');
});
