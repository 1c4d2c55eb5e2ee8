import { z } from 'zod';
import { readIndicators } from '@/lib/finder';
import { bare, isHash } from '@/lib/intel/indicator';
import type { Process } from '@/lib/intel/report';
import { mergeLabels } from '../labels';
import { sandboxOf } from '../sandboxes';
import {
  count,
  dictionary,
  flag,
  isObject,
  list,
  longText,
  parseJson,
  record,
  scalar,
  scalars,
  text,
  texts,
  time,
} from '@/lib/sources/kit/fields';
import { parseRatio, verdict, type Reading } from './fields';

const process = z.object(scalars('process_name', 'pid', 'command_line'));

const childrenOf = (node: unknown, depth: number) =>
  (isObject(node) && Array.isArray(node.children) ? node.children : [])
    .filter(isObject)
    .map((child) => ({ child, depth }))
    .toReversed();

/** This uses no recursion, because malware can start a chain of processes long enough to overflow the stack. */
function flattenProcessTree(root: unknown): Process[] {
  const processes: Process[] = [];
  const stack = childrenOf(root, 0);
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { process_name: name = 'Unnamed process', pid, command_line: command } = process.parse(next.child);
    processes.push({ depth: next.depth, name, pid, command });
    for (const child of childrenOf(next.child, next.depth + 1)) stack.push(child);
  }
  return processes;
}

/** A signature's description is JSON in a string, with a text for each language. */
const translations = record({ en: longText });
const description = longText.transform((json) => json && (translations.parse(parseJson(json))?.en ?? json));

const connections = list(record(scalars('dst', 'dport', 'process_name', 'proc_name')));
const requests = list(record(scalars('method', 'url', 'host', 'uri', 'status', 'user-agent')));

const behaviourFields = {
  signature: list(
    record({
      ...scalars('name', 'sig_class', 'attck_id'),
      severity: count,
      description,
      attck_info: record(scalars('title')),
      marks: list(record({ generic: dictionary(scalar), ioc: record(scalars('ioc')) })),
    }),
  ),
  pstree: z.unknown().optional().transform(flattenProcessTree),
  network: record({
    dns: list(record({ ...scalars('request', 'type'), answers: list(record(scalars('data'))) })),
    domains: list(record(scalars('domain', 'ip'))),
    hosts: texts,
    // An item is an address, or a pair of an address and a port.
    dead_hosts: list(z.union([z.array(scalar), scalar])),
    dns_servers: texts,
    http: requests,
    http_ex: requests,
    https_ex: requests,
    tcp: connections,
    tcp_ex: connections,
    udp: connections,
    icmp: connections,
    smtp: connections,
    irc: connections,
  }),
  dropped: list(record({ ...scalars('name', 'filepath', 'type', 'sha256'), size: count, threat_level: verdict })),
};

const staticFields = record({
  basic: record(scalars('file_type', 'ssdeep')),
  details: record({
    pe_basic: record({
      ...scalars('import_hash', 'entry_point', 'entry_point_section', 'image_base'),
      time_stamp: time,
      peid: texts,
    }),
    pe_signatures: record(scalars('verified', 'product', 'description')),
    pe_version_info: list(record(scalars('name', 'value'))),
    pe_sections: list(
      record({ ...scalars('name', 'virtual_address', 'size_of_data', 'SectionPermission'), entropy: count }),
    ),
    pe_imports: list(record({ ...scalars('dll'), imports: list(record(scalars('name'))) })),
    pe_exports: list(record(scalars('name', 'ordinal', 'address'))),
    pe_resources: list(record(scalars('name', 'filetype', 'language', 'size'))),
    pe_detect: record({ urls: list(longText) }),
  }),
});

export const fileSchema = z.object({
  summary: record({
    multi_engines: scalar,
    md5: text,
    sha1: text,
    sample_sha256: text,
    threat_level: verdict,
    threat_score: count,
    is_whitelist: flag,
    malware_type: texts,
    malware_family: texts,
    tag: record({ s: texts, x: texts }),
    scenes: texts,
    file_name: text,
    file_type: text,
    file_size: count,
    sandbox_type: text,
    sandbox_type_list: texts,
    submit_time: time,
    last_detection_time: time,
  }),
  multiengines: record({ result: dictionary(scalar), detect_rate: scalar }),
  static: staticFields,
  strings: dictionary(list(longText)),
  ...behaviourFields,
});
export type FileReply = z.output<typeof fileSchema>;

export function assessFile({ summary, multiengines }: FileReply): Reading | undefined {
  if (!summary?.threat_level) return undefined;
  // Many samples were submitted with their hash as the file name, which tells the user nothing.
  const name = /^[\da-f]{32,64}$/i.test(summary.file_name ?? '') ? undefined : summary.file_name;
  return {
    verdict: summary.threat_level,
    labels: mergeLabels([{ names: [...summary.malware_type, ...summary.malware_family, ...(summary.tag?.x ?? [])] }]),
    reasons: [],
    allowListed: summary.is_whitelist ?? false,
    hashes: [summary.md5, summary.sha1, summary.sample_sha256].flatMap((hash = '') =>
      readIndicators(hash).filter(isHash).map(bare),
    ),
    facts: {
      sandbox: sandboxOf(summary.sandbox_type),
      engines: parseRatio(summary.multi_engines) ?? parseRatio(multiengines?.detect_rate),
      file: { name, type: summary.file_type, bytes: summary.file_size, score: summary.threat_score },
    },
  };
}
