import { describe, expect, test } from 'vitest';
import { parseReply } from '@/lib/sources/threatbook/replies';
import { readReport, readReportPage } from '@/lib/sources/threatbook/replies/threat-reports';
import { SANDBOXES } from '../stand-in/details.js';
import * as records from '../stand-in/records.js';
import { reportById, searchReports } from '../stand-in/reports.js';
import { SAMPLES, URLS } from '../stand-in/stories.js';
import { ODD_VALUES, pathsIn, withValue } from './damage.js';

const CVE = { type: 'cve', value: 'CVE-2031-1044' };
const IP = { type: 'ipv4', value: '203.0.113.44' };
const DOMAIN = { type: 'domain', value: 'login.example.net' };

const FILE = { type: 'sha256', value: SAMPLES[0].sha256 };
const PAGE = { type: 'url', value: 'https://example.net/' };

const sectionsOf = (endpoint, body, subject) => parseReply(endpoint, body, subject).report().sections;
const blocksOf = (title, sections) => sections.find((section) => section.title === title).blocks;

const READERS = {
  ip: [records.ipRecord(IP.value), (body) => sectionsOf('ip', body, IP)],
  'ip-v1': [records.olderIpRecord(IP.value), (body) => sectionsOf('ip-v1', body, IP)],
  ports: [records.communityRecord(IP.value), (body) => parseReply('community-ip', body, IP).portsReport().sections],
  'domain-v1': [records.olderDomainRecord(DOMAIN.value), (body) => sectionsOf('domain-v1', body, DOMAIN)],
  domain: [records.domainRecord(DOMAIN.value), (body) => sectionsOf('domain', body, DOMAIN)],
  url: [
    records.urlRecord(PAGE.value, URLS['https://login.example.net/verify']),
    (body) => sectionsOf('url', body, PAGE),
  ],
  file: [records.fileRecord(SAMPLES[0]), (body) => sectionsOf('file', body, FILE)],
  compromise: [records.compromiseRecord(IP.value, IP.value), (body) => sectionsOf('compromise', body, IP)],
  vulnerability: [records.vulnerabilityRecord(CVE.value), (body) => sectionsOf('vulnerability', body, CVE)],
  report: [reportById('9001'), (body) => readReport(body, '')?.sections ?? []],
  search: [searchReports({ limit: 2 }), (body) => readReportPage(body)?.reports ?? []],
};

describe.each(Object.entries(READERS))('the full reading of a %s reply', (_, [body, read]) => {
  test('shows no missing value as data, and nothing empty, whatever becomes of any field', () => {
    expect(read(body).length).toBeGreaterThan(0);
    for (const path of pathsIn(body)) {
      for (const odd of ODD_VALUES) {
        const json = JSON.stringify(read(withValue(body, path, odd)));
        expect(json, `${path.join('.')} = ${JSON.stringify(odd)}`).not.toMatch(
          /undefined|NaN|\[object|1970-|"(?:text|title)":""|"(?:rows|blocks|columns)":\[\]/,
        );
      }
    }
  });
});

test('a rank of -1 and a domain with nothing known give no sections', () => {
  expect(sectionsOf('domain', records.domainRecord('example.com'), { type: 'domain', value: 'example.com' })).toEqual(
    [],
  );
});

test('a chain of 20,000 processes is read in order', () => {
  let child = { process_name: 'last.exe' };
  for (let at = 1; at < 20_000; at++) child = { process_name: 'again.exe', children: [child] };
  const pstree = { children: [child, { process_name: 'beside.exe' }] };
  const [{ processes }] = blocksOf('Processes', sectionsOf('file', { pstree }, FILE));
  expect(processes.slice(-2)).toMatchObject([
    { name: 'last.exe', depth: 19_999 },
    { name: 'beside.exe', depth: 0 },
  ]);
});

test('another vulnerability’s record is not this one’s, and only an empty list is no report', () => {
  const read = (body, subject = CVE) => parseReply('vulnerability', body, subject).reading;
  expect(read(records.vulnerabilityRecord(CVE.value), { type: 'cve', value: 'CVE-2031-104' })).toBeUndefined();
  expect(read({ data: { total: 0, items: [] } })).toBe('no-report');
  expect(read({ data: { total: 0 } })).toBe('no-report');
  expect(read({ data: { total: 0, items: [null] } })).toBeUndefined();
  expect(read({ data: {} })).toBeUndefined();
});

test('a file’s report lists each sandbox that ran it', () => {
  const { runs } = parseReply('file', records.fileRecord(SAMPLES[0]), FILE).report();
  expect(runs.map(({ id }) => id)).toEqual(SANDBOXES);
});

test('a name that a file looked up several times keeps all its answers', () => {
  const request = 'beacon.example.org';
  const network = {
    domains: [{ domain: request, ip: '203.0.113.44' }],
    dns: [
      { request, type: 'A', answers: [{ data: '203.0.113.44' }, { data: '203.0.113.77' }] },
      { request, type: 'AAAA', answers: [] },
    ],
  };
  const [{ rows }] = blocksOf('Network', sectionsOf('file', { network }, FILE));
  expect(rows).toMatchObject([[{ text: request }, { text: '203.0.113.44, 203.0.113.77' }]]);
});

test('a label on the timeline is not repeated as undated under another spelling', () => {
  const body = { threat_types: ['bruteforce'], intelligences: [{ intel_types: ['Brute Force'] }] };
  expect(blocksOf('Intelligence', sectionsOf('ip', body, IP)).map(({ kind }) => kind)).toEqual(['timeline']);
});

test('a lone item of intelligence is in the report as well as in the assessment', () => {
  const { reading, report } = parseReply('ip', { verdict: 'malicious', intelligences: { intel_types: ['C2'] } }, IP);
  expect(reading.labels).toMatchObject([{ text: 'C2' }]);
  expect(blocksOf('Intelligence', report().sections)).toMatchObject([{ sightings: [{ labels: reading.labels }] }]);
});

test('a page of search results that cannot be read is a failure, not an empty result', () => {
  expect(readReportPage({ data: { total: 2, items: [null, { heading: 'Renamed' }] } })).toBeUndefined();
  expect(readReportPage({ data: { total: 0, items: [] } }).reports).toEqual([]);
});
