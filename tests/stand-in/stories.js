// Everything that the stand-in knows. All of it is invented, and it uses only documentation addresses and names.
import { createHash } from 'node:crypto';

const digests = (seed) =>
  Object.fromEntries(['md5', 'sha1', 'sha256'].map((name) => [name, createHash(name).update(seed).digest('hex')]));

export const FILES = {
  loader: digests('an invented loader'),
  tool: digests('an invented admin tool'),
  pending: digests('an invented attachment'),
  unseen: digests('a file that nobody has seen'),
};

const hosting = { asn: 64500, owner: 'Example Hosting', city: 'Amsterdam', country: ['Netherlands', 'NL'] };
const carrier = { asn: 64501, owner: 'Example Telecom', city: 'Lisbon', country: ['Portugal', 'PT'] };

const item = (type, confidence, daysAgo, more) => ({ types: [type], confidence, daysAgo, ...more });

export const ADDRESSES = {
  '203.0.113.44': {
    verdict: 'malicious',
    outbound: 'malicious',
    items: [
      item('C2', 90, 3, { families: ['Cobalt Strike'] }),
      item('IDC', 85, 200),
      item('Scanner', 70, 400, { expired: true }),
    ],
    network: hosting,
  },
  '203.0.113.77': {
    verdict: 'malicious',
    inbound: 'malicious',
    honeypot: true,
    items: [item('SSH Brute Force', 80, 1)],
    network: carrier,
  },
  '203.0.113.120': {
    verdict: 'suspicious',
    outbound: 'suspicious',
    items: [item('Reverse Proxy', 60, 9)],
    network: hosting,
  },
  '192.0.2.53': { verdict: 'benign', items: [item('Whitelist', 100, 30), item('DNS', 95, 30)], network: carrier },
  '192.0.2.80': { verdict: 'benign', items: [item('Whitelist', 100, 30), item('CDN', 95, 30)], network: hosting },
  '192.0.2.99': { verdict: 'benign', items: [item('Whitelist', 100, 30), item('Phishing', 75, 2)], network: hosting },
  '2001:db8::bad': { verdict: 'malicious', outbound: 'malicious', items: [item('Botnet', 85, 5)], network: hosting },
};

export const DOMAINS = {
  'login.example.net': { verdict: 'malicious', items: [item('Phishing', 95, 1)], ageDays: 6 },
  'beacon.example.org': {
    verdict: 'malicious',
    items: [item('C2', 90, 2, { families: ['Cobalt Strike'] })],
    ageDays: 45,
  },
  'sync.example.net': {
    verdict: 'suspicious',
    items: [item('Suspicious Website', 60, 2), item('NRD3M', 100, 4)],
    ageDays: 4,
  },
  'files.example.org': { verdict: 'benign', items: [item('Whitelist', 100, 90)], ageDays: 4200 },
};

/** `waits` is how many times the service says "in progress" first. */
export const URLS = {
  'https://login.example.net/verify': {
    verdict: 'malicious',
    flags: ['phishing', 'phishing', 'malware'],
    endsAt: 'https://login.example.net/o365/',
  },
  'https://files.example.org/slow': { verdict: 'suspicious', flags: ['compromised'], waits: 1 },
  'https://files.example.org/guide.pdf': { verdict: 'clean', flags: [] },
};

export const SAMPLES = [
  {
    ...FILES.loader,
    verdict: 'malicious',
    name: 'invoice_0412.xlsm',
    type: 'XLSM',
    bytes: 48_213,
    kind: 'Downloader',
    family: 'ExampleLoader',
    flagged: 14,
    score: 92,
  },
  {
    ...FILES.tool,
    verdict: 'clean',
    name: 'backup-agent.exe',
    type: 'EXEx64',
    bytes: 2_480_000,
    flagged: 0,
    score: 0,
    allowListed: true,
  },
  {
    ...FILES.pending,
    verdict: 'suspicious',
    name: 'scan_2231.pdf',
    type: 'PDF',
    bytes: 310_400,
    flagged: 2,
    score: 45,
    waits: 2,
  },
];
