// What a file did in the sandbox.
import type { Block } from '@/lib/intel/report';
import type { FileReply } from '../replies/file';
import { bad, code, facts, joinUnique, table, technique, value, verdictCell } from '@/lib/sources/kit/blocks';

const MOST_MARKS = 3;
const LONGEST_MARK = 200;

const severityCell = (severity = 0) => (severity >= 3 ? bad('High') : severity === 2 ? 'Medium' : 'Low');

export function signatures({ signature }: FileReply): Block | undefined {
  return table(
    signature.toSorted((a, b) => (b.severity ?? 0) - (a.severity ?? 0)),
    ({ severity, name, description, attck_id: id, attck_info, marks }) => {
      const seen = marks.slice(0, MOST_MARKS).map(({ generic, ioc }) => {
        const oneLine = Object.values(generic).filter((each) => !each?.includes('\n'));
        return (ioc?.ioc ?? joinUnique(' ', ...oneLine)).slice(0, LONGEST_MARK);
      });
      return {
        Severity: severity !== undefined && severityCell(severity),
        Behaviour: description ?? name,
        'ATT&CK': technique(id, attck_info?.title),
        Seen: code(joinUnique('\n', ...seen)),
      };
    },
  );
}

export const processTree = ({ pstree: processes }: FileReply): Block | undefined =>
  processes.length ? { kind: 'tree', processes } : undefined;

/** The service repeats a request or a connection in several lists. This keeps one item for each key. */
const unique = <Item>(items: Item[], keyOf: (item: Item) => string) => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

export function networkActivity({ network }: FileReply): (Block | undefined)[] {
  if (!network) return [];
  // One name can be looked up several times, such as for A and for AAAA, and every answer counts.
  const addresses = new Map<string | undefined, (string | undefined)[]>();
  for (const { domain, ip } of network.domains) addresses.set(domain, [...(addresses.get(domain) ?? []), ip]);
  for (const { request, answers } of network.dns)
    addresses.set(request, [...(addresses.get(request) ?? []), ...answers.map(({ data }) => data)]);
  const requests = [...network.http, ...network.http_ex, ...network.https_ex].map((each) => ({
    ...each,
    url: each.url ?? joinUnique('', each.host, each.uri),
  }));
  const byProtocol = {
    TCP: [...network.tcp, ...network.tcp_ex],
    UDP: network.udp,
    ICMP: network.icmp,
    SMTP: network.smtp,
    IRC: network.irc,
  };
  const connections = Object.entries(byProtocol).flatMap(([protocol, all]) =>
    all.filter(({ dst }) => dst).map((each) => ({ protocol, ...each, by: each.process_name ?? each.proc_name })),
  );
  const shown = new Set(connections.map(({ dst }) => dst));
  return [
    table([...addresses], ([name, all]) => ({ Name: value(name), Answer: value(joinUnique(', ', ...all)) }), 'DNS'),
    table(
      unique(requests, ({ method, url }) => `${method} ${url}`),
      ({ method, url, status }) => ({ Method: method, URL: value(url), Status: status }),
      'HTTP',
    ),
    table(
      unique(connections, ({ protocol, dst, dport, by }) => [protocol, dst, dport, by].join()),
      ({ protocol, dst, dport, by }) => ({ Destination: value(dst), Port: dport, Protocol: protocol, Process: by }),
      'Connections',
    ),
    table(
      network.hosts.filter((host) => !shown.has(host)),
      (host) => ({ Address: value(host) }),
      'Other hosts',
    ),
    table(
      network.dead_hosts,
      (host) => ({ Address: value(Array.isArray(host) ? joinUnique(':', host[0], host[1]) : host) }),
      'Hosts that did not answer',
    ),
    facts({ 'DNS servers': value(joinUnique(', ', ...network.dns_servers)) }),
  ];
}

export const droppedFiles = ({ dropped }: FileReply): Block | undefined =>
  table(dropped, ({ name, filepath, type, sha256, size, threat_level }) => ({
    File: code(filepath ?? name),
    Verdict: verdictCell(threat_level),
    Type: type,
    Bytes: size,
    'SHA-256': value(sha256),
  }));
