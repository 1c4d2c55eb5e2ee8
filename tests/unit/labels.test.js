import { expect, test } from 'vitest';
import { mergeLabels, verdictFromLabels } from '@/lib/sources/threatbook/labels';

test.each([
  [['C2'], true, 'benign'],
  [['IDC', 'ssh brute force'], false, 'malicious'],
  [['C2 Panel'], false, 'suspicious'],
  [['Compromised Host', 'Trusted'], false, 'suspicious'],
  [['Trusted', 'CDN'], false, 'benign'],
  [['Censys', 'Tor'], false, 'unknown'],
])('the labels %j, allow-listed %s, give %s', (labels, allowListed, verdict) => {
  expect(verdictFromLabels(labels, allowListed)).toBe(verdict);
});

test('a label is expired only if nothing current states it', () => {
  const labels = mergeLabels([{ types: ['Scanner', 'Spam'], expired: true }, { types: ['scanner'] }]);
  expect(labels.map(({ text, expired }) => [text, expired])).toEqual([
    ['scanner', false],
    ['Spam', true],
  ]);
});
