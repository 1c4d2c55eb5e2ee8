// Puts our licence, and those of exactly the packages that were bundled, into a build.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin } from 'vite';

/** Data and code that is in the build under a licence of its own. */
const DATA = [
  'The Public Suffix List, in tldts, is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at https://publicsuffix.org/list/.',
  "The finder's list of top-level domains is IANA's, by way of the tlds package (MIT).",
  'zxing-wasm holds ZXing-C++, which is under the Apache License 2.0.',
  'The character maps and image decoders of pdfjs-dist have their licences beside them, in the folder pdf.',
];

function noticeOf({ name, version, license: kind, licenseText, noticeText, author }: Dependency): string {
  if (!kind) throw new Error(`${name} is bundled, and names no licence.`);
  const text = licenseText ?? `Its package has no licence file. Author: ${author?.name ?? 'not named'}.`;
  return [`${name} ${version} (${kind})`, text, noticeText ?? ''].join('\n\n').replaceAll('\r\n', '\n').trim();
}

/** A build has several bundles. Each gets a plugin, and they share one list. */
export function licenceNotices() {
  const notices = new Set<string>();
  const output = (dependencies: Dependency[]) => dependencies.forEach((each) => notices.add(noticeOf(each)));
  const plugin = () => license({ thirdParty: { output } }) as Plugin;
  function write(root: string, build: string): void {
    writeFileSync(
      join(build, 'THIRD-PARTY-LICENCES.txt'),
      `${[DATA.join('\n'), ...[...notices].toSorted()].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
    );
    copyFileSync(join(root, 'LICENSE'), join(build, 'LICENSE'));
  }
  return { plugin, write };
}
