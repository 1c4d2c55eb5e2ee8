// Turns a story into the service's wire format.
import { isIP } from 'node:net';
import { ADDRESSES, DOMAINS } from './stories.js';

const COMPROMISE_TYPES = new Set(['C2', 'Sinkhole C2', 'MiningPool', 'CoinMiner', 'Malware']);
const NO_STORY = { verdict: 'unknown', items: [] };

const stamp = (daysAgo) =>
  new Date(Date.now() - (daysAgo * 24 + 1) * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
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

function networkOf({ network: { asn = 0, owner = '', city = '', country: [country, code] = ['', ''] } = {} }) {
  return {
    basic: { carrier: owner, location: { country, country_code: code, province: '', city, lng: '', lat: '' } },
    asn: { number: asn, info: owner.toUpperCase(), rank: 0 },
  };
}

/** As in the specification's example, `asn` stands beside `data`. */
export function ipRecord(address) {
  const story = ADDRESSES[address] ?? NO_STORY;
  const { basic, asn } = networkOf(story);
  const otherwise = story.verdict === 'benign' ? 'benign' : 'unknown';
  const directions = { inbound_verdict: story.inbound ?? otherwise, outbound_verdict: story.outbound ?? otherwise };
  return { data: { basic, ...intelligence(story), ...directions, seen_in_honeypot: story.honeypot ?? false }, asn };
}

export function communityRecord(address) {
  const story = ADDRESSES[address] ?? NO_STORY;
  const summary = {
    judgments: typesOf(story),
    whitelist: story.verdict === 'benign',
    last_seen: stamp(story.items[0]?.daysAgo ?? 0).slice(0, 10),
  };
  return { data: { IP: address, summary, ...networkOf(story), ports: [], cas: [] } };
}

export function domainRecord(name) {
  const story = DOMAINS[name] ?? NO_STORY;
  const whois = story.ageDays
    ? { cdate: stamp(story.ageDays), registrar_name: 'Example Registrar' }
    : { cdate: '', registrar_name: '' };
  return { data: { ...intelligence(story), whois, umbrella_rank: { global_rank: -1 } } };
}

export function compromiseRecord(resource, host) {
  const story = ADDRESSES[host] ?? DOMAINS[host] ?? NO_STORY;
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
  return { data: { [isIP(host) ? 'ips' : 'domains']: { [resource]: record } } };
}

export function urlRecord(url, { verdict = 'unknown', flags = [], endsAt = url } = {}) {
  const engines = Array.from({ length: 12 }, (_, at) => [`engine-${at + 1}`, flags[at] ?? 'safe']);
  const details = { url, finalUrl: endsAt, httpStatusCode: 200, lastSeen: stamp(0) };
  return {
    data: {
      threat_level: verdict,
      multiengines: Object.fromEntries(engines),
      me_positives: flags.length,
      me_ratio: `${flags.length}/12`,
      details,
    },
  };
}

export function fileRecord(sample) {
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
  };
  return { summary, multiengines: { detect_rate: summary.multi_engines } };
}
