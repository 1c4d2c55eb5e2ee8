import { describe, expect, test } from 'vitest';
import { lineOf } from '@/components/card/line';
import { jsonOf } from '@/lib/features/lists/export/files';
import { ticketOf } from '@/lib/features/lists/export/ticket';
import { takeText } from '@/lib/features/lists/intake';
import { headline, triageRank } from '@/lib/intel/headline';
import { importedFindings } from '@/lib/intel/imported';
import { linkWithoutTokens } from '@/lib/intel/url-secrets';

const CHECKED = Date.UTC(2024, 0, 30, 9, 5);
const HOST = { type: 'domain', value: 'c2.example.com' };
const LINK = 'https://soc.example.com/alerts/17?tab=a_b';

function finding(verdict, checkedAt = CHECKED, more = {}) {
  const assessment = {
    verdict,
    labels: verdict === 'malicious' ? [{ text: 'C2', kind: verdict, expired: false }] : [],
    reasons: [{ labels: [], confidence: 90, expired: false }],
    facts: {
      network: { asn: 64500, owner: 'Example Hosting', country: 'Netherlands' },
      registration: { createdAt: CHECKED - 4 * 86_400_000 },
    },
    checkedAt,
  };
  return {
    source: 'one',
    sourceName: 'One',
    canSayBenign: true,
    topic: 'reputation',
    subject: HOST,
    relation: 'exact',
    outcome: { state: 'assessed', assessment },
    ...more,
  };
}
const lineWith = (...findings) =>
  lineOf({ indicator: HOST, count: 2, sources: ['a.eml › From'], note: 'Blocked', link: LINK }, findings);
const exported = (...findings) => jsonOf([lineWith(...findings)], { name: 'Case 12', now: CHECKED });
const importedOf = async (json) => (await takeText(json, 'a.json')).entries[0].imported ?? [];

test('a ticket says who said what and when, and where the value was seen', () => {
  const ticket = ticketOf(
    [lineWith(finding('unknown', CHECKED, { source: 'two', sourceName: 'Two' }), finding('malicious'))],
    { defanged: true },
  );
  expect(ticket.text.split('\n  ').slice(2)).toEqual([
    'Sources: One: Malicious (C2), confidence 90, 2024-01-30 09:05 UTC; Two: Unknown, confidence 90, 2024-01-30 09:05 UTC',
    'Found in: a[.]eml › From',
    'Network: AS64500 Example Hosting, Netherlands',
    'Registered: 2024-01-26, 4 days old when checked',
    'Time of check: 2024-01-30 09:05 UTC',
    'Note: Blocked',
    `Seen at: ${LINK}`,
  ]);
  expect(ticket.markdown).toContain(`- Seen at: <${LINK}>`);
  expect(ticket.html).toContain(`<a href="${LINK}">`);
});

test.each([
  [
    'https://amy:pw@soc.example.com/a/17?access_token=abc&tab=2#row=4&sid=9',
    'https://soc.example.com/a/17?tab=2#row=4',
  ],
  ['https://soc.example.com/share/9f8e7d6c5b4a39281706f5e4/view?x=1', 'https://soc.example.com/share'],
  [
    'https://soc.example.com/app;jsessionid=AB12#/alerts/17?code=1&q=host',
    'https://soc.example.com/app#/alerts/17?q=host',
  ],
  [
    'https://soc.example.com/?next=%2Fa%3Fapi_key%3D1&t=Ab-Cd_Ef1-Gh_Ij-Kl_Mn2&v=eyJhbGciOi.x.y',
    'https://soc.example.com/',
  ],
  ['javascript:alert(1)', undefined],
  ['file:///home/amy/a.html', undefined],
])('the link to %s is %s', (href, link) => expect(linkWithoutTokens(href)).toBe(link));

describe('an exported list', () => {
  test('comes back with its name, notes, sources and dated verdicts', async () => {
    const { name, entries } = await takeText(exported(finding('malicious')), 'a.json');
    expect([name, entries[0]]).toMatchObject([
      'Case 12',
      { count: 2, sources: ['a.eml › From'], note: 'Blocked', link: LINK },
    ]);
    expect(lineOf(entries[0], importedFindings(entries[0].imported, []))).toMatchObject({
      verdict: 'Malicious (imported)',
      reason: expect.stringContaining('One on 2024-01-30, imported: C2'),
      checkedAt: CHECKED,
      network: 'AS64500 Example Hosting',
      statements: [{ source: 'One', confidence: 90, isImported: true }],
    });
  });

  const [OLDER, NEWER] = [CHECKED - 1, CHECKED + 1];
  test.each([
    ['benign', [], { state: 'benign', tone: 'unknown', isImported: true }],
    ['benign', [finding('malicious', OLDER)], { state: 'malicious', tone: 'malicious' }],
    ['benign', [finding('unknown', OLDER)], { state: 'unknown', tone: 'unknown' }],
    ['unknown', [finding('benign', OLDER)], { state: 'benign', tone: 'benign' }],
    ['suspicious', [finding('malicious', OLDER)], { state: 'malicious', tone: 'malicious' }],
    ['malicious', [finding('benign', OLDER)], { state: 'malicious', tone: 'malicious', isImported: true }],
    ['malicious', [finding('benign', NEWER)], { state: 'benign', tone: 'benign' }],
  ])('that says %s never lowers a local finding and is never green (%#)', async (verdict, local, expected) => {
    const imported = importedFindings(await importedOf(exported(finding(verdict))), local);
    expect(headline([...imported, ...local], Date.now())).toEqual(expected);
  });

  test('that was edited gives no verdict from the future or on another value', async () => {
    const json = exported(finding('malicious'));
    const [{ assessment }] = await importedOf(json.replaceAll('2024-01-30', '2999-01-30'));
    expect(assessment.checkedAt).toBeLessThanOrEqual(Date.now());
    for (const edit of [
      ['"subject":"c2.', '"subject":"other.'],
      ['"malicious"', '"cleared"'],
    ]) {
      const { entries, remarks } = await takeText(json.replace(...edit), 'a.json');
      expect([entries[0].imported, remarks]).toEqual([undefined, [expect.stringContaining('damaged')]]);
    }
  });
});

test('an outbound threat sorts above an inbound scanner, and both above Suspicious', () => {
  const ranks = [
    { state: 'malicious' },
    { state: 'malicious', qualifier: 'inbound-only' },
    { state: 'suspicious' },
  ].map(triageRank);
  expect(ranks[0] < ranks[1] && ranks[1] < ranks[2]).toBe(true);
});
