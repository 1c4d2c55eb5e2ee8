// What each further source says, in its own wire format. All of it is invented, and about documentation values.
import { createHash } from 'node:crypto';
import { FILES } from './stories.js';

export const BAD = {
  address: '203.0.113.44',
  scanner: '203.0.113.77',
  domain: 'login.example.net',
  url: 'https://login.example.net/verify',
  hash: FILES.loader.sha256,
};

export const urlId = (url) => createHash('sha256').update(url).digest('hex');

const SEEN = '2026-01-05 08:15:00 UTC';

export const enginesReply = (malicious, more) => ({
  data: {
    id: urlId(BAD.url),
    attributes: {
      last_analysis_stats: { malicious, suspicious: 0, harmless: 60 - malicious, undetected: 30, timeout: 2 },
      last_analysis_results: Object.fromEntries(
        Array.from({ length: malicious }, (_, at) => [
          `Engine ${at + 1}`,
          { category: 'malicious', result: 'malware' },
        ]),
      ),
      reputation: 0,
      ...more,
    },
  },
});

export const scoreReply = (abuseConfidenceScore, totalReports = 12) => ({
  data: {
    abuseConfidenceScore,
    totalReports,
    isp: 'Example Hosting',
    countryCode: 'NL',
    reports: totalReports ? [{ reportedAt: '2026-01-05T08:15:00+00:00', categories: [18, 22], comment: 'root' }] : [],
  },
});

export const threatFoxRow = (ioc, confidence_level = 100) => ({
  ioc,
  threat_type: 'botnet_cc',
  malware_printable: 'Cobalt Strike',
  confidence_level,
  first_seen: SEEN,
});

export const mispAttribute = (type, value, more, event) => ({
  type,
  value,
  category: 'Network activity',
  to_ids: true,
  deleted: false,
  timestamp: '1767600000',
  Sighting: [{ type: '0', date_sighting: '1767600000', Organisation: { name: 'Example SOC' } }],
  Event: {
    id: '17',
    info: 'Invoice campaign against finance',
    date: '2026-01-05',
    threat_level_id: '1',
    Orgc: { name: 'Example SOC' },
    Tag: [{ name: 'tlp:amber' }, { name: 'misp-galaxy:tool="Pebble"' }],
    ...event,
  },
  ...more,
});

export const mispReply = (...Attribute) => ({ response: { Attribute } });

const urlhausRow = { url: BAD.url, url_status: 'online', threat: 'malware_download', date_added: SEEN, tags: ['zip'] };

/** By source, and then by what the request asks about. */
export const SOURCE_STORIES = {
  virustotal: {
    [BAD.address]: enginesReply(14, { asn: 64500, as_owner: 'Example Hosting', country: 'NL' }),
    [BAD.scanner]: enginesReply(3),
    [BAD.domain]: enginesReply(6),
    [urlId(BAD.url)]: enginesReply(11, { threat_names: ['Phish.Generic'] }),
    [BAD.hash]: enginesReply(41, { popular_threat_classification: { suggested_threat_label: 'trojan.pebble' } }),
    'files.example.org': enginesReply(1),
  },
  abuseipdb: { [BAD.address]: scoreReply(12, 1), [BAD.scanner]: scoreReply(100) },
  greynoise: {
    [BAD.scanner]: { noise: true, riot: false, classification: 'malicious', name: 'unknown', last_seen: '2026-01-05' },
    '192.0.2.53': { noise: false, riot: true, classification: 'benign', name: 'Example DNS' },
  },
  urlhaus: {
    [BAD.url]: { query_status: 'ok', id: '7', ...urlhausRow },
    [BAD.domain]: {
      query_status: 'ok',
      url_count: '1',
      blacklists: { spamhaus_dbl: 'not listed' },
      urls: [urlhausRow],
    },
    [BAD.hash]: { query_status: 'ok', signature: 'Pebble', file_type: 'exe', firstseen: '2026-01-05 08:15:00' },
  },
  threatfox: {
    [BAD.address]: { query_status: 'ok', data: [threatFoxRow(`${BAD.address}:8443`)] },
    [BAD.hash]: { query_status: 'ok', data: [{ ...threatFoxRow(BAD.hash), threat_type: 'payload' }] },
  },
  malwarebazaar: {
    [BAD.hash]: { query_status: 'ok', data: [{ sha256_hash: BAD.hash, signature: 'Pebble', file_type: 'exe' }] },
  },
  misp: {
    [BAD.address]: mispReply(mispAttribute('ip-dst|port', `${BAD.address}|8443`)),
    [BAD.hash]: mispReply(mispAttribute('filename|sha256', `invoice.exe|${BAD.hash}`)),
  },
};
