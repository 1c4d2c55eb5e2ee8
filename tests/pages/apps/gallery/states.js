// Every state that a card or a report can be in, made from the stand-in's replies by the extension's own readers.
import { formatIndicator, readIndicators } from '@/lib/finder';
import { hostOf } from '@/lib/intel/indicator';
import { pivotsFor } from '@/lib/features/pivots/pivots';
import { noReport } from '@/lib/intel/findings';
import { ENDPOINTS } from '@/lib/sources/threatbook/endpoints';
import { sharedServiceBy } from '@/lib/sources/threatbook/labels';
import { plainLabel } from '@/lib/sources/threatbook/plain-labels';
import { parseReply } from '@/lib/sources/threatbook/replies';
import { readReport, readReportPage } from '@/lib/sources/threatbook/replies/threat-reports';
import * as records from '../../../stand-in/records.js';
import { reportById, searchReports } from '../../../stand-in/reports.js';
import { FILES, SAMPLES, URLS } from '../../../stand-in/stories.js';

const service = 'stand-in.test';
const checkedAt = Date.now() - 12 * 60_000;
const indicatorOf = (typed) => readIndicators(typed)[0];

const BODIES = {
  ip: ({ value }) => records.ipRecord(value),
  'ip-v1': ({ value }) => records.olderIpRecord(value),
  'community-ip': ({ value }) => records.communityRecord(value),
  domain: ({ value }) => records.domainRecord(value),
  'domain-v1': ({ value }) => records.olderDomainRecord(value),
  url: ({ value }) => records.urlRecord(value, URLS[value]),
  file: ({ value }) => records.fileRecord(SAMPLES.find(({ sha256 }) => sha256 === value)),
  compromise: (subject) => records.compromiseRecord(formatIndicator(subject), subject.value),
  vulnerability: ({ value }) => records.vulnerabilityRecord(value),
};

const TOPICS = { url: 'url-scan', compromise: 'compromise' };
const replyOf = (endpoint, subject) => parseReply(endpoint, BODIES[endpoint](subject), subject);

/** An endpoint's name stands for its answer. A pair gives the endpoint and what came of asking it. */
function findingOf(indicator, asked) {
  const [endpoint, outcome] = [asked].flat();
  const isHost = indicator.type === 'url' && endpoint !== 'url';
  const subject = isHost ? hostOf(indicator) : indicator;
  function assessment() {
    const { reading } = replyOf(endpoint, subject);
    return {
      ...reading,
      labels: reading.labels.map((label) => ({ ...label, text: plainLabel(label.text) })),
      facts: { ...reading.facts, sharedService: sharedServiceBy(reading.labels) },
      endpoint,
      checkedAt,
    };
  }
  const given = typeof outcome === 'function' ? outcome(assessment()) : outcome;
  return {
    source: 'threatbook',
    sourceName: 'ThreatBook',
    canSayBenign: true,
    topic: TOPICS[endpoint] ?? 'reputation',
    subject,
    relation: isHost ? 'host' : 'exact',
    outcome: given ?? { state: 'assessed', assessment: assessment() },
  };
}

function card(typed, endpoints, { subject, ...more } = {}) {
  const indicator = indicatorOf(typed);
  const findings = endpoints.map((asked) => findingOf(indicator, asked));
  const pivots = pivotsFor(indicator, { ownDomains: [], ownNetworks: [], hiddenPivots: [], ownPivots: [] }).map(
    ({ name }) => name,
  );
  return {
    subject: { written: typed, indicator, ...subject },
    lookup: { answer: { indicator, findings, service, pivots, ...more } },
  };
}

const failed = (problem) => ({ state: 'failed', problem });

const PROBLEMS = [
  ...`no-key key-wrong key-expired key-disabled account-disabled not-in-plan wrong-method server-fault url-unreachable offline
    timeout redirected unreadable too-large analysis-overdue connection-changed`
    .split(/\s+/)
    .map((kind) => ({ kind })),
  { kind: 'address-not-bound', address: '192.0.2.10' },
  { kind: 'quota', period: 'daily' },
  { kind: 'rate-limit', retryAfterSeconds: 20 },
  { kind: 'forbidden', message: 'No access to the requested resource' },
  { kind: 'rejected', message: 'Invalid parameter:resource' },
  { kind: 'not-the-service', status: 502 },
];

const LINK = { linkText: { text: 'files.example.org', names: indicatorOf('files.example.org') } };

export const CARDS = {
  'Malicious, with a port': card('203.0.113.44:8443', ['ip', 'compromise']),
  'Inbound only': card('203.0.113.77', ['ip'], { offersCompromise: true }),
  'Suspicious, no sign of compromise': card('sync.example.net', ['domain', 'compromise']),
  Benign: card('files.example.org', ['domain']),
  'Benign and shared': card('192.0.2.80', ['ip']),
  Disputed: card('192.0.2.99', ['ip']),
  'Partly checked': card('192.0.2.53:53', ['ip', ['compromise', failed({ kind: 'timeout' })]]),
  Unknown: card('198.51.100.9', ['ip']),
  Changed: card('beacon.example.org', ['domain'], {
    was: { headline: { state: 'unknown' }, at: checkedAt - 3 * 86_400_000 },
  }),
  'Community report': card('203.0.113.120', ['community-ip'], {
    remarks: [
      'The verdict is based on the labels of the free community report. About 37 of today’s 50 free lookups left.',
    ],
  }),
  'Older plan': card('login.example.net', ['domain-v1']),
  'URL, host only': card('https://files.example.org/a.exe', ['domain'], { subject: { via: 'Safe Links' } }),
  'URL, scanned': card('https://login.example.net/verify', ['url', 'domain']),
  'Disguised link': card('https://login.example.net/verify', ['domain'], { subject: LINK }),
  'Destination hidden': card('https://protect-eu.mimecast.com/s/AbCd', [], {
    pivots: [],
    service: undefined,
  }),
  File: card(FILES.loader.sha256, ['file']),
  'No report': card(FILES.unseen.sha256, [['file', { state: 'assessed', assessment: noReport(checkedAt) }]]),
  Analysing: card(FILES.pending.sha256, [['file', { state: 'analysing', since: checkedAt }]]),
  CVE: card('CVE-2031-1044', ['vulnerability']),
  Internal: card('10.20.4.17', [['ip', { state: 'withheld', rule: 'private' }]], { service: undefined }),
  'Cut short': { subject: { written: '203.0.113.4…' }, lookup: {} },
  Checking: { subject: card('203.0.113.44', []).subject, lookup: { isBusy: true } },
  'The worker failed': { subject: card('203.0.113.44', []).subject, lookup: { error: 'IOC Loupe did not answer.' } },
  'Last known': card('files.example.org', [['domain', (lastKnown) => ({ ...failed({ kind: 'offline' }), lastKnown })]]),
  ...Object.fromEntries(
    ['on-request', 'hover-limit', 'saving-allowance', 'budget-spent'].map((hold) => [
      `Held: ${hold}`,
      card('203.0.113.44', [['ip', { state: 'held', hold }]]),
    ]),
  ),
  ...Object.fromEntries(
    PROBLEMS.map((problem) => [`Failed: ${problem.kind}`, card('sync.example.net', [['domain', failed(problem)]])]),
  ),
};

const LISTED = [CARDS['Inbound only'], CARDS.Benign, CARDS.File, CARDS.CVE, CARDS.Internal].map(
  ({ lookup }) => lookup.answer,
);
const list = (answers, known) => ({
  list: { from: 'selection', indicators: answers.map(({ indicator }) => indicator), total: answers.length },
  lookups: { answers: new Map(known.map((answer) => [answer.indicator.value, answer])) },
});

export const LISTS = {
  'A list, unchecked': list(LISTED, []),
  'A list, checked': list(LISTED, LISTED),
  'No indicator': list([], []),
};

function report(typed, endpoints, more) {
  const parts = endpoints.map((endpoint) => {
    const question = findingOf(indicatorOf(typed), endpoint);
    return { question, report: { name: ENDPOINTS[endpoint].name, ...replyOf(endpoint, question.subject).report() } };
  });
  return { report: { parts, ...more } };
}

const runs = { all: replyOf('file', indicatorOf(FILES.loader.sha256)).report().runs };
const [fileFinding] = CARDS.File.lookup.answer.findings;
const otherRun = (finding) => ({ runs, extra: { ...finding, topic: 'sandbox-run', variant: runs.all[1].id } });

export const FULL_REPORTS = {
  'Address report': report('203.0.113.44:8443', ['ip', 'compromise'], { offersPorts: true }),
  'Address report, older plan': report('203.0.113.77', ['ip-v1']),
  'Domain report': report('xn--pypal-4ve.example.com', ['domain']),
  'URL report': report('https://login.example.net/verify', ['url', 'domain']),
  'File report': report(FILES.loader.sha256, ['file'], { runs }),
  'Another run': { ...report(FILES.loader.sha256, ['file'], otherRun(fileFinding)), run: runs.all[1].id },
  'Another run, still at work': {
    report: { parts: [], ...otherRun(CARDS.Analysing.lookup.answer.findings[0]) },
    run: runs.all[1].id,
  },
  'CVE report': report('CVE-2031-1044', ['vulnerability']),
  'Reply too large to keep': { report: { parts: [{ question: fileFinding }] } },
  'Report loading': { isBusy: true },
};

const found = (more) => ({ state: 'found', reports: [], unapplied: [], service, ...more });

export const SEARCHES = {
  'Search results': found(readReportPage(searchReports({ limit: 3 }))),
  'Nothing found, by the older search': found({ unapplied: ['regionCode'] }),
  'Search withheld': { state: 'withheld', rule: 'own-domain', text: 'vpn.example.com' },
  'Search failed': failed({ kind: 'not-in-plan' }),
};

export const THREAT_REPORTS = {
  'Threat report': {
    state: 'found',
    report: readReport(reportById('9001'), JSON.stringify(reportById('9001'))),
    service,
  },
  'Threat report missing': { state: 'missing' },
};

const file = (stage, more) => ({
  file: {
    name: 'invoice_0412.xlsm',
    size: 48_213,
    addedAt: checkedAt,
    copy: 'held',
    hashes: FILES.loader,
    findings: CARDS['No report'].lookup.answer.findings,
    stage,
    ...more,
  },
});
const sent = { copy: 'deleted', permalink: 'https://portal.example.net/hash/1' };

export const FILE_STATES = {
  'File: hashing': { ...file({ name: 'hashing' }, { hashes: undefined, findings: [] }), share: 0.3 },
  'File: known': file({ name: 'waiting' }, { findings: [fileFinding] }),
  'File: unknown': file({ name: 'waiting' }),
  'File: an e-mail': file({ name: 'waiting' }, { name: 'Überweisung.eml' }),
  'File: too large': file({ name: 'waiting' }, { copy: 'too-large', size: 1.2e9 }),
  'File: disk full': file({ name: 'waiting' }, { copy: 'no-room' }),
  'File: uploading': { ...file({ name: 'uploading' }), share: 0.62 },
  'File: interrupted': file({ name: 'failed', failure: { kind: 'interrupted' } }),
  'File: analysing': file(
    { name: 'analysing', since: checkedAt },
    { ...sent, findings: CARDS.Analysing.lookup.answer.findings },
  ),
  'File: overdue': file({ name: 'stalled' }, sent),
  'File: done, in part': file({ name: 'done' }, { ...sent, findings: [fileFinding], partial: 'daily' }),
  'File: cancelled': file({ name: 'cancelled', wasSending: true }, { copy: 'deleted' }),
  'File: unreadable': file({ name: 'unread' }, { copy: 'deleted', hashes: undefined, findings: [] }),
};
