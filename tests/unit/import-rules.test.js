import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { root, scriptOf } from '../../scripts/run.js';

const value = (name) => `export { a } from '${name}';`;
const type = (name) => `import type { A } from '${name}'; export type B = A[];`;

/** Each case is a folder and the text of a file in it. */
const REFUSED = [
  // Upwards and sideways.
  ['lib/finder', value('@/lib/intel/verdict')],
  ['lib/intel', value('@/lib/platform/storage/store')],
  ['lib/platform/jobs', value('@/lib/sources/registry')],
  ['lib/sources/feeds', value('@/lib/lookup/cache')],
  ['lib/lookup', value('@/lib/features/lists/store')],
  ['lib/features/lists', value('@/lib/worker/router')],
  ['lib/features/lists', type('@/lib/worker/router')],
  ['lib/features/lists', "await import('@/lib/worker/router');"],
  ['lib/features/lists', "export type A = import('@/lib/worker/router').A;"],
  ['lib/features/lists', value('@/components/ui/pill')],
  ['lib/worker', value('@/lib/page/start')],
  ['lib/page', type('@/lib/worker/router')],
  ['components/lists', value('@/lib/worker/router')],
  ['components/lists', value('@/entrypoints/background')],
  // Anything that is not listed.
  ['lib/unknown', value('@/lib/finder')],
  ['lib', value('./worker/router')],
  ['lib/worker', value('@/lib/unknown/a')],
  ['lib/page', type('@/lib/unknown/a')],
  ['lib/finder', value('zod')],
  ['lib/intel', value('wxt/browser')],
  ['lib/intel', value('@/lib/worker/zod')],
  ['lib/lookup', value('~/lib/worker/router')],
  ['entrypoints', value('@/tests/stand-in/service')],
  // Relative paths that leave the folder.
  ['lib/intel', value('../worker/router')],
  ['lib/intel', value('./../worker/router')],
  ['lib/lookup', value('@/lib/intel/../worker/router')],
  ['lib/features/lists', value('../../worker/router')],
  ['lib/page/marks', value('../../worker/router')],
  ['components/card', value('../settings/options')],
  // A vendor's folder.
  ['lib/lookup', value('@/lib/sources/threatbook/source')],
  ['lib/worker', value('@/lib/sources/threatbook')],
  ['lib/features/files', type('@/lib/sources/threatbook/upload')],
  ['components/report', value('@/lib/sources/threatbook/labels')],
  ['lib/sources/feeds', value('@/lib/sources/threatbook/source')],
  ['lib/sources/feeds', value('../threatbook/source')],
  // What runs in a page.
  ['lib/page', value('zod')],
  ['lib/page/marks', value('tldts')],
  ['lib/page', value('@/lib/intel/guard')],
  ['lib/page', value('@/components/settings/options')],
  ['components/card', value('@/lib/platform/messages/shapes')],
  ['components/card', value('@/lib/platform/storage/session')],
  ['components/ui', value('idb-keyval')],
  // The key store.
  ['lib/page', value('@/lib/platform/settings/store')],
  ['components/settings', value('@/lib/platform/settings/store')],
  ['components/settings', value('@/lib/platform/settings/setup')],
  ['entrypoints/options', value('@/lib/platform/settings/store')],
  // The network.
  ['lib/sources/threatbook', "await fetch('/');"],
  ['lib/platform/jobs', "await globalThis.fetch('/');"],
  ['lib/features/files', 'export const a = new XMLHttpRequest();'],
  ['components/card', "export const a = new WebSocket('/');"],
  ['lib/page', "navigator.sendBeacon('/');"],
  ['entrypoints', "await window.fetch('/');"],
];

const ALLOWED = [
  ['lib/finder', value('./scan')],
  ['lib/intel', value('@/lib/finder')],
  ['lib/intel', value('zod')],
  ['lib/platform/jobs', value('@/lib/intel/problem')],
  ['lib/platform/gateway', "await fetch('/'); export const a = new window.XMLHttpRequest();"],
  ['lib/sources', value('./threatbook/source')],
  ['lib/sources/threatbook/replies', value('../labels')],
  ['lib/lookup', value('@/lib/sources/registry')],
  ['lib/features/lists', value('@/lib/lookup/resolve')],
  ['lib/features/lists/export', value('../line')],
  ['lib/worker', value('@/lib/platform/settings/store')],
  ['lib/page/marks', value('../text/walk')],
  ['lib/page/cards', value('@/components/card/card')],
  ['lib/page', type('zod')],
  ['components/card', type('@/lib/platform/messages/shapes')],
  ['components/lists', value('@/lib/features/lists/store')],
  ['entrypoints', value('@/lib/worker/start')],
];

describe('the linter', () => {
  const BOUNDARY_RULES = /no-restricted-|no-relative-parent-imports|consistent-type-imports/;
  const cases = [...REFUSED, ...ALLOWED];
  const fileOf = (each) => `${each[0]}/case-${cases.indexOf(each)}.ts`;
  let diagnostics;
  const rulesBrokenBy = (each) =>
    diagnostics.filter(({ filename }) => filename.replaceAll('\\', '/') === fileOf(each)).map(({ code }) => code);

  beforeAll(() => {
    const folder = mkdtempSync(join(tmpdir(), 'loupe-imports-'));
    copyFileSync(join(root, '.oxlintrc.json'), join(folder, '.oxlintrc.json'));
    for (const each of cases) {
      mkdirSync(join(folder, each[0]), { recursive: true });
      writeFileSync(join(folder, fileOf(each)), each[1]);
    }
    const { stdout } = spawnSync(process.execPath, [scriptOf('oxlint', 'oxlint'), '--format=json'], {
      cwd: folder,
      encoding: 'utf8',
    });
    rmSync(folder, { recursive: true });
    ({ diagnostics } = JSON.parse(stdout));
  });

  test.for(REFUSED)('refuses in %s: %s', (each) => expect(rulesBrokenBy(each).join()).toMatch(BOUNDARY_RULES));
  test.for(ALLOWED)('allows in %s: %s', (each) => expect(rulesBrokenBy(each)).toEqual([]));
});

// The linter sees one file at a time, so it cannot tell what an allowed module imports in its turn.
describe('through any chain of imports', () => {
  const VALUE_IMPORT = /^(?:import|export) (?!type )(?:[^;']*? from )?'([^']+)';|\bimport\('([^']+)'\)/gm;

  function resolveImport(name, importer) {
    if (!/^(?:\.|@\/)/.test(name)) return name;
    const path = name.startsWith('@/') ? name.slice(2) : posix.join(posix.dirname(importer), name);
    return [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find((file) => existsSync(join(root, file))) ?? path;
  }

  /** The shortest chain from the entries to each file or package that matches. */
  function chainsTo(pattern, entries) {
    const chains = new Map(entries.map((entry) => [entry, entry]));
    for (const [file, chain] of chains) {
      if (!/\.tsx?$/.test(file) || pattern.test(file)) continue;
      for (const [, name, lazyName] of readFileSync(join(root, file), 'utf8').matchAll(VALUE_IMPORT)) {
        const imported = resolveImport(name ?? lazyName, file);
        if (!chains.has(imported)) chains.set(imported, `${chain} -> ${imported}`);
      }
    }
    return [...chains].filter(([file]) => pattern.test(file)).map(([, chain]) => chain);
  }

  const KEY_STORE = /^lib\/platform\/settings\/store\.ts$/;

  test('a page gets no zod, suffix list or storage', () => {
    const heavy = /^(?:zod|tldts|idb-keyval|lib\/platform\/storage)(?:\/|$)/;
    expect(chainsTo(heavy, ['entrypoints/page.ts', 'entrypoints/cards.ts'])).toEqual([]);
  });

  test('the worker reaches the key store, and no screen does', () => {
    const screens = readdirSync(join(root, 'entrypoints'))
      .map((name) => `entrypoints/${name}/main.tsx`)
      .filter((file) => existsSync(join(root, file)));
    expect(screens).not.toEqual([]);
    expect(chainsTo(KEY_STORE, ['entrypoints/background.ts'])).toHaveLength(1);
    expect(chainsTo(KEY_STORE, screens)).toEqual([]);
  });
});
