// What a file did in the sandbox.
import { z } from 'zod';
import type { Block, Process } from '@/lib/intel/report';
import { isThreat } from '@/lib/intel/verdict';
import {
  count,
  dictionary,
  isObject,
  list,
  longText,
  parseJson,
  record,
  scalar,
  scalars,
  texts,
  verdict,
} from '../replies/fields';
import { bad, capital, code, facts, parts, table, technique, value } from './blocks';

const connections = list(record(scalars('dst', 'dport', 'process_name', 'proc_name')));
const requests = list(record(scalars('method', 'url', 'host', 'uri', 'status', 'user-agent')));

export const behaviourFields = {
  signature: list(
    record({
      ...scalars('name', 'sig_class', 'attck_id'),
      severity: count,
      description: longText,
      attck_info: record(scalars('title')),
      marks: list(record({ generic: dictionary(scalar), ioc: record(scalars('ioc')) })),
    }),
  ),
  pstree: z.unknown().optional(),
  network: record({
    dns: list(record({ ...scalars('request', 'type'), answers: list(record(scalars('data'))) })),
    domains: list(record(scalars('domain', 'ip'))),
    hosts: texts,
    dead_hosts: list(z.union([z.array(scalar).transform((pair) => parts(':', ...pair)), scalar])),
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

type Behaviour = z.output<z.ZodObject<typeof behaviourFields>>;

const MOST_MARKS = 3;
const LONGEST_MARK = 200;

/** A description is JSON in a string, with a text for each language. */
const inEnglish = (description = '') => record({ en: longText }).parse(parseJson(description))?.en ?? description;

const severityWords = (severity = 0) => (severity >= 3 ? bad('High') : severity === 2 ? 'Medium' : 'Low');

export function signatures({ signature }: Behaviour): Block | undefined {
  return table(
    signature.toSorted((a, b) => (b.severity ?? 0) - (a.severity ?? 0)),
    ({ severity, name, description, attck_id: id, attck_info, marks }) => {
      const seen = marks.slice(0, MOST_MARKS).map(({ generic, ioc }) => {
        const oneLine = Object.values(generic).filter((each) => !each?.includes('\n'));
        return (ioc?.ioc ?? parts(' ', ...oneLine)).slice(0, LONGEST_MARK);
      });
      return {
        Severity: severity !== undefined && severityWords(severity),
        Behaviour: inEnglish(description) || name,
        'ATT&CK': technique(id, attck_info?.title),
        Seen: code(parts('\n', ...seen)),
      };
    },
  );
}

const process = z.object(scalars('process_name', 'pid', 'command_line'));

const childrenOf = (node: unknown, depth: number) =>
  (isObject(node) && Array.isArray(node.children) ? node.children : [])
    .filter(isObject)
    .map((child) => ({ child, depth }))
    .toReversed();

/** Without recursion: malware can make a chain of processes as long as it likes. */
export function processTree({ pstree }: Behaviour): Block | undefined {
  const processes: Process[] = [];
  const waiting = childrenOf(pstree, 0);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { process_name: name = 'Unnamed process', pid, command_line: command } = process.parse(next.child);
    processes.push({ depth: next.depth, name, pid, command });
    for (const below of childrenOf(next.child, next.depth + 1)) waiting.push(below);
  }
  return processes.length ? { kind: 'tree', processes } : undefined;
}

/** The service lists one thing in several ways, so equal rows are counted as one. */
const unique = <Item>(items: Item[], keyOf: (item: Item) => string) => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

export function networkActivity({ network }: Behaviour): (Block | undefined)[] {
  if (!network) return [];
  const asked = network.dns.map(({ request, answers }) => ({
    name: request,
    answer: parts(', ', ...answers.map(({ data }) => data)),
  }));
  const names = unique(
    [...network.domains.map(({ domain, ip }) => ({ name: domain, answer: ip })), ...asked],
    ({ name }) => name ?? '',
  );
  const sent = [...network.http, ...network.http_ex, ...network.https_ex].map((each) => ({
    ...each,
    url: each.url ?? parts('', each.host, each.uri),
  }));
  const lists = {
    TCP: [...network.tcp, ...network.tcp_ex],
    UDP: network.udp,
    ICMP: network.icmp,
    SMTP: network.smtp,
    IRC: network.irc,
  };
  const made = Object.entries(lists).flatMap(([protocol, all]) =>
    all.filter(({ dst }) => dst).map((each) => ({ protocol, ...each, by: each.process_name ?? each.proc_name })),
  );
  const shown = new Set(made.map(({ dst }) => dst));
  return [
    table(names, ({ name, answer }) => ({ Name: value(name), Answer: value(answer) }), 'DNS'),
    table(
      unique(sent, ({ method, url }) => `${method} ${url}`),
      ({ method, url, status }) => ({ Method: method, URL: value(url), Status: status }),
      'HTTP',
    ),
    table(
      unique(made, ({ protocol, dst, dport, by }) => [protocol, dst, dport, by].join()),
      ({ protocol, dst, dport, by }) => ({ Destination: value(dst), Port: dport, Protocol: protocol, Process: by }),
      'Connections',
    ),
    table(
      network.hosts.filter((host) => !shown.has(host)),
      (host) => ({ Address: value(host) }),
      'Other hosts',
    ),
    table(network.dead_hosts, (host) => ({ Address: value(host) }), 'Hosts that did not answer'),
    facts({ 'DNS servers': value(parts(', ', ...network.dns_servers)) }),
  ];
}

export const droppedFiles = ({ dropped }: Behaviour): Block | undefined =>
  table(dropped, ({ name, filepath, type, sha256, size, threat_level: level }) => ({
    File: code(filepath ?? name),
    Verdict: isThreat(level) ? bad(capital(level)) : capital(level),
    Type: type,
    Bytes: size,
    'SHA-256': value(sha256),
  }));
