// Converts a package's values to the finder's canonical form. The finder is lenient, so extra checks make sure that a
// listing never covers more than the package meant.
import { readValue, type Indicator } from '@/lib/finder';
import { isAddress, withoutCredentials } from '@/lib/intel/indicator';

const MAX_VALUE_LENGTH = 8192;
const PATH = /(?<!\/)\/(?!\/).*/s;
const HASH_LENGTHS = { md5: 32, sha1: 40, sha256: 64 };

/** U+FFFD replaces bytes that were not valid text, so a value that contains it is not the original value. */
const read = (value: string): Indicator | undefined =>
  value.length > MAX_VALUE_LENGTH || value.includes('\uFFFD') ? undefined : readValue(value);

/**
 * Reads a domain or a single address. The finder alone would read a range as its first address, and an e-mail address
 * as its domain.
 */
export function readHost(value: string): Indicator | undefined {
  const slash = value.indexOf('/');
  const host = value.includes('@') ? undefined : read(slash < 0 ? value : value.slice(0, slash));
  if (!host || !(host.type === 'domain' || isAddress(host))) return undefined;
  if (slash < 0) return host;
  const wholeAddress = value.split(':').length > 2 ? '/128' : '/32';
  return isAddress(host) && value.slice(slash).trimEnd() === wholeAddress ? host : undefined;
}

function readUrl(value: string): Indicator | undefined {
  let url = read(value);
  // A browser encodes the spaces in a path, so logs show them encoded.
  const written = url ? value : value.trim().replace(PATH, (path) => path.replaceAll(' ', '%20'));
  if (written !== value) url = read(written);
  if (url && url.type !== 'url') {
    const isHost = (url.type === 'domain' || isAddress(url)) && !written.includes('@');
    url = isHost ? read(`http://${written.trim()}`) : undefined;
  }
  return url?.type === 'url' ? withoutCredentials(url) : undefined;
}

export function readObservable(type: string, value: string): Indicator | undefined {
  if (value.length > MAX_VALUE_LENGTH) return undefined;
  // OpenCTI writes a socket as a URL.
  const socket = type === 'url' ? /^(?:tcp|udp):\/\/([^/]+)\/?$/i.exec(value)?.[1] : undefined;
  if (socket) return readHost(socket);
  if (type === 'url') return readUrl(value);
  if (type === 'domain-name' || type === 'hostname' || type === 'x-opencti-hostname') return readHost(value);
  const host = type === 'ipv4-addr' || type === 'ipv6-addr' ? readHost(value) : undefined;
  return host && isAddress(host) ? host : undefined;
}

/** The algorithm must be given, because a SHA3-256 looks exactly like a SHA-256. */
export function readHash(algorithm: string, value: string): Indicator | undefined {
  const type = algorithm
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace('sha2256', 'sha256');
  if (type !== 'md5' && type !== 'sha1' && type !== 'sha256') return undefined;
  const hash = value.trim();
  return hash.length === HASH_LENGTHS[type] && /^[\da-f]+$/i.test(hash)
    ? { type, value: hash.toLowerCase() }
    : undefined;
}

export function readCve(value: unknown): Indicator | undefined {
  const cve = typeof value === 'string' ? read(value) : undefined;
  return cve?.type === 'cve' ? cve : undefined;
}
