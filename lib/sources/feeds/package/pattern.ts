// Picks the values in a STIX pattern that are a threat on their own, without any further condition.
import type { Indicator } from '@/lib/finder';
import { parsePattern, type Condition } from './pattern-grammar';
import { readHash, readHost, readObservable } from './values';

const HASH = /^file:hashes[.[](.+)/;
// These only describe the file that the hash already identifies. A folder or a parent would be a further condition.
const FILE_DETAIL = /^file:(?:name|size|mime_type)$/;
const HOST = /^(?:network-traffic:(src|dst)_ref\.value|(?:ipv[46]-addr|domain-name):value)$/;
const PROTOCOL = /^network-traffic:protocols\b/;

function hashesOf(values: Map<string, string>): Indicator[] {
  const hashes: Indicator[] = [];
  for (const [path, value] of values) {
    const algorithm = HASH.exec(path)?.[1];
    if (!algorithm && !FILE_DETAIL.test(path)) return [];
    const indicator = algorithm && readHash(algorithm, value);
    if (indicator) hashes.push(indicator);
  }
  return hashes;
}

/** Reads one end of a connection, with its port. If there is any further condition, nothing is listed. */
function endpointOf(values: Map<string, string>): Indicator[] {
  const hostPath = [...values.keys()].find((path) => HOST.test(path));
  if (!hostPath) return [];
  const end = HOST.exec(hostPath)![1] ?? 'dst';
  const portPath = `network-traffic:${end}_port`;
  const allowed = [hostPath, portPath, `network-traffic:${end}_ref.type`];
  if (![...values.keys()].every((path) => allowed.includes(path) || PROTOCOL.test(path))) return [];
  const host = readHost(values.get(hostPath)!);
  const port = values.get(portPath);
  if (!host || (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535))) return [];
  return [port === undefined ? host : { ...host, port: Number(port) }];
}

function indicatorsOf(conditions: Condition[]): Indicator[] {
  const [first] = conditions;
  if (first && conditions.length === 1 && first.path.endsWith(':value')) {
    const indicator = readObservable(first.path.slice(0, -':value'.length).toLowerCase(), first.value);
    return indicator ? [indicator] : [];
  }
  const values = new Map<string, string>();
  for (const condition of conditions) {
    if (!condition) return [];
    const path = condition.path.toLowerCase();
    // Two values for one path mean that both must be seen together, so neither is listed.
    if ((values.get(path) ?? condition.value) !== condition.value && !PROTOCOL.test(path)) return [];
    values.set(path, condition.value);
  }
  return first?.path.toLowerCase().startsWith('file:') ? hashesOf(values) : endpointOf(values);
}

/** A generator, so that the reader can pause within a long list. */
export function* readPattern(pattern: string): Generator<Indicator> {
  for (const conditions of parsePattern(pattern)) yield* indicatorsOf(conditions);
}
