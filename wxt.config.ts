import { resolve } from 'node:path';
import { defineConfig } from 'wxt';
import { licenceNotices } from './scripts/licences';
import { pdfAssets } from './scripts/pdf-assets';

const icons = { 16: 'icons/16.png', 32: 'icons/32.png', 48: 'icons/48.png', 128: 'icons/128.png' };
const notices = licenceNotices();

// Before version 140, a content script cannot be kept from reading a policy, which may hold the key.
const CHROMIUM = { minimum_chrome_version: '140', storage: { managed_schema: 'policy-schema.json' } };

const FIREFOX = {
  browser_specific_settings: {
    gecko: {
      id: 'ioc-loupe@ioc-loupe.invalid',
      strict_min_version: '153.0',
      // Values from pages, and the key, go to the service that the user names.
      data_collection_permissions: { required: ['websiteContent', 'authenticationInfo'] },
    },
  },
};

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  modules: ['@wxt-dev/webextension-polyfill'],
  vite: () => ({
    plugins: [notices.plugin()],
    // For older browsers `light-dark()` would be rewritten to follow the system, and a card could not follow its page.
    build: { cssTarget: ['chrome140', 'firefox140'] },
    worker: { format: 'es', plugins: () => [notices.plugin()] },
    // A chunk's hash depends on its modules' paths, which must not change when `node_modules` is a link.
    resolve: { preserveSymlinks: true, alias: { 'iconv-lite': resolve('scripts/no-iconv.js') } },
  }),
  hooks: {
    'build:publicAssets': ({ config }, files) => void files.push(...pdfAssets(config.root)),
    'build:done': ({ config }) => notices.write(config.root, config.outDir),
  },
  manifest: ({ browser }) => ({
    name: 'IOC Loupe',
    ...(browser === 'firefox' ? FIREFOX : CHROMIUM),
    icons,
    action: { default_icon: icons },
    permissions: [
      'activeTab',
      'alarms',
      'contextMenus',
      'notifications',
      ...(browser === 'firefox' ? [] : ['offscreen']),
      'scripting',
      'storage',
      'unlimitedStorage',
    ],
    host_permissions: ['<all_urls>'],
    // Named here, and built as an unlisted script, because WXT's own content scripts announce themselves to the page.
    content_scripts: [
      {
        matches: ['<all_urls>'],
        js: ['page.js'],
        run_at: 'document_start',
        all_frames: true,
        match_about_blank: true,
        match_origin_as_fallback: true,
      },
    ],
    omnibox: { keyword: 'ioc' },
    // The browsers, Monaco and CodeMirror leave these keys free.
    commands: {
      'look-up-selection': { description: 'Look up the selection', suggested_key: { default: 'Alt+Shift+L' } },
      'next-mark': { description: 'Open the next mark', suggested_key: { default: 'Alt+Shift+J' } },
      'previous-mark': { description: 'Open the previous mark', suggested_key: { default: 'Alt+Shift+U' } },
      'open-panel': { description: 'Open the side panel', suggested_key: { default: 'Alt+Shift+Q' } },
    },
    content_security_policy: {
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; form-action 'none'",
    },
  }),
});
