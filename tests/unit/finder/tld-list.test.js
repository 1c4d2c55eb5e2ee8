import { format } from 'prettier';
import tlds from 'tlds';
import { expect, test } from 'vitest';
import { findIndicators } from '@/lib/finder';

/** Writes each name as the number of letters it shares with the one before, then the rest of it. */
function pack(names) {
  return names
    .map((name, at) => {
      let shared = 0;
      while (shared < 9 && name[shared] && name[shared] === names[at - 1]?.[shared]) shared++;
      return shared + name.slice(shared);
    })
    .join('');
}

test('the packed list is that of the tlds package', async () => {
  const source = `// Generated from the \`tlds\` package (MIT) by \`npx vitest run tests/unit/finder/tld-list --update\`.
// Each digit says how many letters a name shares with the one before it. The package's own JSON is 5 kB larger, and
// would be parsed in every frame whether or not it holds a name.
export const PACKED_TLDS = '${pack(tlds)}';`;
  const formatted = await format(source, { parser: 'typescript', singleQuote: true, printWidth: 120 });
  await expect(formatted).toMatchFileSnapshot('../../../lib/finder/tld-list.ts');
});

test('every TLD of the package is known, in Unicode and in punycode', () => {
  for (const tld of [...tlds, 'onion']) {
    const { hostname } = new URL(`http://example.${tld}`);
    for (const written of [`example[.]${tld}`, hostname.replace('.', '[.]')]) {
      expect(
        findIndicators(written).map(({ value }) => value),
        written,
      ).toEqual([hostname]);
    }
  }
});
