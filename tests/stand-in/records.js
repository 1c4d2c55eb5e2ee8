// Turns a story into the service's wire format.
import {
  addressWhois,
  certificatesOf,
  day,
  VULNERABILITY,
  PORTS,
  runOf,
  SAMPLE_LIST,
  SANDBOXES,
  stamp,
} from './details.js';
import { ADDRESSES, DOMAINS, FILES } from './stories.js';

const COMPROMISE_TYPES = new Set(['C2', 'Sinkhole C2', 'MiningPool', 'CoinMiner', 'Malware']);
const NO_STORY = { verdict: 'unknown', items: [] };

const current = ({ items }) => items.filter(({ expired }) => !expired);
const typesOf = (story) => current(story).flatMap(({ types }) => types);
const familiesOf = (story) => current(story).flatMap(({ families = [] }) => families);
const labelList = (labels = []) => (labels.length ? [{ label_type: 'virus_family', labels }] : []);

const intelligence = (story) => ({
  verdict: story.verdict,
  threat_types: typesOf(story),
  intel_labels: labelList(familiesOf(story)),
  intelligences: story.items.map(({ types, families, confidence, daysAgo, expired = false }) => ({
    find_time: stamp(daysAgo + 12),
    update_time: stamp(daysAgo),
    confidence,
    expired,
    intel_types: types,
    intel_labels: labelList(families),
  })),
});

const evidenceOf = ({ verdict }, host) =>
  verdict === 'malicious'
    ? { samples: SAMPLE_LIST, certificates: certificatesOf(host) }
    : { samples: [], certificates: [] };

function networkOf({ network: { asn = 0, owner = '', city = '', country: [country, code] = ['', ''] } = {} }) {
  return {
    basic: { carrier: owner, location: { country, country_code: code, province: '', city, lng: '', lat: '' } },
    asn: { number: asn, info: owner.toUpperCase(), rank: asn === 64500 ? 3 : 0 },
  };
}

/** As in the specification's example, `asn` stands beside `data`. */
export function ipRecord(address, { story = ADDRESSES[address] ?? NO_STORY } = {}) {
  const { basic, asn } = networkOf(story);
  const otherwise = story.verdict === 'benign' ? 'benign' : 'unknown';
  const directions = { inbound_verdict: story.inbound ?? otherwise, outbound_verdict: story.outbound ?? otherwise };
  const more = story.network && { whois: addressWhois(story.network.owner), scene: 'Data center', pdns_count: '4' };
  const flags = { seen_in_honeypot: story.honeypot ?? false, is_highly_active: story.honeypot ?? false };
  const ssl_certs = evidenceOf(story, address).certificates.map((digital_certificate) => ({
    protocol: 'https',
    port: 8443,
    digital_certificate,
  }));
  return {
    data: { basic, ...intelligence(story), ...directions, ...flags },
    asn,
    samples: evidenceOf(story, address).samples,
    ssl_certs,
    ...more,
  };
}

const summaryOf = (story) => ({
  judgments: typesOf(story),
  whitelist: story.verdict === 'benign',
  last_seen: day(story.items[0]?.daysAgo ?? 0),
});

export function communityRecord(address, { story = ADDRESSES[address] ?? NO_STORY } = {}) {
  return {
    data: { IP: address, summary: summaryOf(story), ...networkOf(story), ports: story.network ? PORTS : [], cas: [] },
  };
}

const olderIntelligence = (story) => ({
  summary: { ...summaryOf(story), family: familiesOf(story), threat_actor: [], tag_categories: [], APT: false },
  intelligences: {
    threatbook_lab: story.items.map(({ types, confidence, daysAgo, expired = false }) => ({
      source: 'ThreatBook Labs',
      confidence,
      expired,
      intel_types: types,
      intel_tags: [],
      first_seen: day(daysAgo + 12),
      last_seen: day(daysAgo),
    })),
    open_source: [],
  },
});

export const olderIpRecord = (address, { story = ADDRESSES[address] ?? NO_STORY } = {}) => ({
  data: { ...communityRecord(address, { story }).data, ...olderIntelligence(story) },
});

export function domainRecord(name, { story = DOMAINS[name] ?? NO_STORY } = {}) {
  const whois = story.ageDays
    ? {
        cdate: stamp(story.ageDays),
        udate: '1970-01-01 08:00:00',
        edate: stamp(-300),
        registrar_name: 'Example Registrar',
        name_server: 'NS1.EXAMPLE.COM|NS2.EXAMPLE.COM',
      }
    : { cdate: '', registrar_name: '' };
  const { samples, certificates } = evidenceOf(story, name);
  const pdns = story.ageDays
    ? [{ ip: '203.0.113.44', ...networkOf(ADDRESSES['203.0.113.44']).basic, resolve_time: stamp(1) }]
    : [];
  const rank = { global_rank: story.verdict === 'benign' ? 1840 : -1 };
  const categories = { first_level: story.verdict === 'benign' ? ['File Sharing'] : [], second_level: '' };
  return {
    data: {
      ...intelligence(story),
      whois,
      pdns,
      samples,
      ssl_certs: certificates,
      umbrella_rank: rank,
      categories,
      ...(story.ageDays && { sub_domains_count: '2' }),
    },
  };
}

export function olderDomainRecord(name, { story = DOMAINS[name] ?? NO_STORY } = {}) {
  const { whois, pdns, samples, ssl_certs } = domainRecord(name, { story }).data;
  return {
    data: {
      domain: name,
      ...olderIntelligence(story),
      cur_whois: whois,
      cur_ips: pdns,
      samples,
      cas: ssl_certs,
    },
  };
}

export const vulnerabilityRecord = (id) =>
  id === VULNERABILITY.basic_info.cve_id ? { data: { total: 1, items: [VULNERABILITY] } } : { status: 204, raw: '' };

export function compromiseRecord(resource, host, story = ADDRESSES[host] ?? DOMAINS[host] ?? NO_STORY) {
  const judgments = typesOf(story).filter((type) => COMPROMISE_TYPES.has(type));
  const record = {
    threat_level: judgments.length ? 'malicious' : 'safe',
    confidence_level: judgments.length ? 'high' : 'midium',
    severity: judgments.length ? 'critical' : 'info',
    judgments,
    whitelist: story.verdict === 'benign',
    APT: false,
    threat_actor: [],
    family: familiesOf(story),
    tag_categories: [],
  };
  return { data: { [/:|^[\d.]+$/.test(host) ? 'ips' : 'domains']: { [resource]: record } } };
}

export function urlRecord(url, { verdict = 'unknown', flags = [], endsAt = url } = {}) {
  const engines = Array.from({ length: 12 }, (_, at) => [`engine-${at + 1}`, flags[at] ?? 'safe']);
  const details = {
    url,
    finalUrl: endsAt,
    httpStatusCode: 200,
    lastSeen: stamp(0),
    ip: '203.0.113.44',
    headers: { Server: 'nginx', 'Content-Type': 'text/html' },
    historyScans: flags.length
      ? [{ fileName: 'invoice_0412.xlsm', sha256: FILES.loader.sha256, multiEngines: '14/22', fileType: 'XLSM' }]
      : [],
  };
  const sandbox = { threat_level: verdict, sb_status: 'OK', sandbox_type: SANDBOXES[0] };
  return {
    data: {
      threat_level: verdict,
      multiengines: Object.fromEntries(engines),
      me_positives: flags.length,
      me_ratio: `${flags.length}/12`,
      details,
      sandbox,
    },
  };
}

export function fileRecord(sample, sandbox = SANDBOXES[0]) {
  const summary = {
    threat_level: sample.verdict,
    md5: sample.md5,
    sha1: sample.sha1,
    sample_sha256: sample.sha256,
    file_name: sample.name,
    file_type: sample.type,
    file_size: sample.bytes,
    is_whitelist: sample.allowListed ?? false,
    malware_type: sample.kind ?? '',
    malware_family: sample.family ?? '',
    threat_score: sample.score,
    multi_engines: `${sample.flagged}/22`,
    tag: { s: [], x: [''] },
    sandbox_type: sandbox,
    sandbox_type_list: sample.family || sample.hasRuns ? SANDBOXES : [sandbox],
  };
  const result = Object.fromEntries(
    Array.from({ length: 22 }, (_, at) => [
      `engine-${22 - at}`,
      22 - at <= sample.flagged ? `Example.${sample.family ?? 'Generic'}` : 'safe',
    ]),
  );
  return {
    summary,
    multiengines: { detect_rate: summary.multi_engines, result },
    ...(sample.family && runOf(sandbox)),
  };
}
