import { describe, expect, test } from 'vitest';
import { REPORTS } from '@/lib/sources/threatbook/report';
import { readReport, readReportPage } from '@/lib/sources/threatbook/replies/threat-reports';
import { readVulnerability } from '@/lib/sources/threatbook/replies/vulnerability';
import * as records from '../stand-in/records.js';
import { reportById, searchReports } from '../stand-in/reports.js';
import { SAMPLES, URLS } from '../stand-in/stories.js';
import { ODD_VALUES, pathsIn, withValue } from './damage.js';

const CVE = { type: 'cve', value: 'CVE-2031-1044' };
const IP = { type: 'ipv4', value: '203.0.113.44' };
const DOMAIN = { type: 'domain', value: 'login.example.net' };

const READERS = {
  ip: [records.ipRecord(IP.value), (body) => REPORTS.ip(body)],
  'ip-v1': [records.olderIpRecord(IP.value), (body) => REPORTS['ip-v1'](body)],
  domain: [records.domainRecord(DOMAIN.value), (body) => REPORTS.domain(body, DOMAIN)],
  url: [
    records.urlRecord('https://example.net/', URLS['https://login.example.net/verify']),
    (body) => REPORTS.url(body),
  ],
  file: [records.fileRecord(SAMPLES[0]), (body) => REPORTS.file(body)],
  compromise: [records.compromiseRecord(IP.value, IP.value), (body) => REPORTS.compromise(body, IP)],
  vulnerability: [records.vulnerabilityRecord(CVE.value), (body) => REPORTS.vulnerability(body, CVE)],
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
  expect(REPORTS.domain(records.domainRecord('example.com'), { type: 'domain', value: 'example.com' })).toEqual([]);
});

test('a chain of 20,000 processes is read in order', () => {
  let child = { process_name: 'last.exe' };
  for (let at = 1; at < 20_000; at++) child = { process_name: 'again.exe', children: [child] };
  const [{ processes }] = REPORTS.file({ pstree: { children: [child, { process_name: 'beside.exe' }] } })[0].blocks;
  expect(processes.slice(-2)).toMatchObject([
    { name: 'last.exe', depth: 19_999 },
    { name: 'beside.exe', depth: 0 },
  ]);
});

test('another flaw’s record is not this one’s, and an empty list is no report', () => {
  expect(
    readVulnerability(records.vulnerabilityRecord(CVE.value), { type: 'cve', value: 'CVE-2031-104' }),
  ).toBeUndefined();
  expect(readVulnerability({ data: { total: 0, items: [] } }, CVE)).toBe('no-report');
  expect(readVulnerability({ data: {} }, CVE)).toBeUndefined();
});
