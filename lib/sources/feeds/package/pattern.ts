// Picks the values in a STIX pattern that are a threat on their own, without any further condition.
import type { Indicator } from '@/lib/finder';
import { parsePattern, type Condition } from './pattern-grammar';
import { readHash, readHost, readObservable } from './values';

type Test = NonNullable<Condition>;

const HASH = /^file:hashes[.[](.+)/;
const HOST = /^(?:network-traffic:(src|dst)_ref\.value|(?:ipv[46]-addr|domain-name|(?:x-opencti-)?hostname):value)$/;
/** These only describe the value: a maker's own properties, what a name resolves to, and the protocol. */
const DETAIL = /^(?:[\w-]+:x_|domain-name:resolves_to_refs|network-traffic:(?:protocols\b|start$|end$))/;

/** A hash identifies its file, so the file's other properties add nothing. Two different hashes of one kind are two files. */
function hashesOf(tests: Test[]): Indicator[] {
  if (!tests.every(({ path }) => path.startsWith('file:'))) return [];
  const hashes = tests.flatMap(({ path, value }) => readHash(HASH.exec(path)?.[1] ?? '', value ?? '') ?? []);
  const isOneFile = hashes.every((a) => hashes.every((b) => a.type !== b.type || a.value === b.value));
  return isOneFile ? hashes : [];
}

/** Reads one end of a connection, with its port. If there is any further condition, nothing is listed. */
function endpointOf(tests: Test[]): Indicator[] {
  const hostPath = tests.find(({ path }) => HOST.test(path))?.path;
  if (!hostPath) return [];
  const end = HOST.exec(hostPath)![1] ?? 'dst';
  const portPath = `network-traffic:${end}_port`;
  const allowed = [hostPath, portPath, `network-traffic:${end}_ref.type`];
  if (!tests.every(({ path, value }) => allowed.includes(path) && value !== undefined)) return [];
  const valuesAt = (wanted: string) => [
    ...new Set(tests.flatMap(({ path, value = '' }) => (path === wanted ? value : []))),
  ];
  const hosts = valuesAt(hostPath).map(readHost);
  const [port, otherPort] = valuesAt(portPath);
  // MISP names one end by its address and by its domain. Two values of one kind must be seen together.
  const isOneEnd =
    hosts.length === 1 || (hosts.length === 2 && hosts.filter((host) => host?.type === 'domain').length === 1);
  if (!isOneEnd || otherPort || (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535))) return [];
  return hosts.flatMap((host) => (host && port !== undefined ? { ...host, port: Number(port) } : (host ?? [])));
}

function indicatorsOf(conditions: Condition[]): Indicator[] {
  if (!conditions.every((condition) => condition !== undefined)) return [];
  const all = conditions.map(({ path, value }) => ({ path: path.toLowerCase(), value }));
  const objectOf = ({ path }: Test) => path.slice(0, path.indexOf(':'));
  const main = all.filter(({ path }) => !DETAIL.test(path));
  // A detail of another object is a further condition.
  const tests = all.filter(
    (test) =>
      main.includes(test) ||
      (objectOf(test) !== 'network-traffic' && !main.some((each) => objectOf(each) === objectOf(test))),
  );
  const [first] = tests;
  if (first?.value !== undefined && tests.length === 1 && first.path.endsWith(':value')) {
    const indicator = readObservable(objectOf(first), first.value);
    return indicator ? [indicator] : [];
  }
  return first?.path.startsWith('file:') ? hashesOf(tests) : endpointOf(tests);
}

/** A generator, so that the reader can pause within a long list. */
export function* readPattern(pattern: string): Generator<Indicator> {
  for (const conditions of parsePattern(pattern)) yield* indicatorsOf(conditions);
}
