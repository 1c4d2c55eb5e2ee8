// Everything that the stand-in knows. All of it is invented, and it uses only documentation addresses and names.

export const FILES = {
  loader: {
    md5: 'aef8f7735b4e6e863bd903be6cf3650f',
    sha1: 'c6deccc66a32aa8e4f07974c30b657c6af47c4b3',
    sha256: 'd561db4aa86f66722c40569b40315eb77734b6d9da7c9fc415d207bc2a02fbc8',
  },
  tool: {
    md5: 'b2cd20c0846831bcfe98c2f9d26db482',
    sha1: 'da0eaf0b3d47e916068795a1bc6e7437d3dc2443',
    sha256: '40c32a063e50c2e8d11a8848205520c8095f5cda4e01efd564aa537ee4adea6b',
  },
  pending: {
    md5: '1384c4d4c6b82da78bed90d177644ba7',
    sha1: '8e492dfceffb533530a892863f5893340eebdd64',
    sha256: '888428d6444bfc40ac936b039431babedc24775680659c87bc38e89ac19303c2',
  },
  unseen: {
    md5: 'c870ce60639b1f1ef4123c83f1a77e2b',
    sha1: '02ec6fa6e9c07c828c33bff82734f1f66fc38e7c',
    sha256: '193c5850d389efe951f06f0f16f5f856c7d5201b9d407b5f7732d45e0dc6294d',
  },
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
  'xn--pypal-4ve.example.com': { verdict: 'malicious', items: [item('Fake Website', 90, 1)], ageDays: 2 },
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

/** One value for each list of the starter set. */
export const LISTED = {
  torExit: '198.51.100.201',
  cloud: '192.0.2.130',
  inRange: '198.51.100.230',
  url: 'http://dl.example.net/bins/arm7',
  cve: 'CVE-2031-10001',
};
