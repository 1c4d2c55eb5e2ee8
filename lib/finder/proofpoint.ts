const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const PLACEHOLDER = /\*(?:\*([\w-]))?/g;

/** Decodes URL-safe base64 into one percent escape for each byte. */
function escapedBytes(base64: string): string[] {
  const bytes: string[] = [];
  let buffer = 0;
  let bits = 0;
  for (const digit of base64) {
    buffer = (buffer << 6) | BASE64.indexOf(digit);
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes.push(`%${((buffer >> bits) & 0xff).toString(16).padStart(2, '0').toUpperCase()}`);
  }
  return bytes;
}

const runLength = (digit: string | undefined): number => (digit ? BASE64.indexOf(digit) + 2 : 1);

/**
 * In `/v3/__target__;base64!!…`, each `*` stands for one character from the base64 part, and `**A` stands for a run of
 * characters.
 */
function version3(href: string): string | undefined {
  const from = href.indexOf('/v3/__') + 6;
  const to = href.lastIndexOf('__;');
  const base64 = to > from ? /^([\w-]*)=*(?:!|\$|$)/.exec(href.slice(to + 3))?.[1] : undefined;
  if (base64 === undefined) return undefined;

  const target = href.slice(from, to);
  const needed = [...target.matchAll(PLACEHOLDER)].reduce((sum, match) => sum + runLength(match[1]), 0);
  const bytes = escapedBytes(base64);
  const characters = [...decodeURIComponent(bytes.join(''))];
  // The length of a non-ASCII run may be given in characters or in bytes. The total length shows which one was used.
  const units =
    characters.length === needed ? characters : bytes.map((byte) => (byte < '%80' ? decodeURIComponent(byte) : byte));
  if (units.length !== needed) return undefined;
  let used = 0;
  return target.replace(PLACEHOLDER, (_, digit?: string) => units.slice(used, (used += runLength(digit))).join(''));
}

/** The target of a URL Defense link, given its `u` parameter. Throws on a broken escape. */
export function proofpointTarget(url: URL, u: string | undefined): string | undefined {
  if (url.pathname.startsWith('/v3/__')) return version3(url.href);
  if (url.pathname === '/v2/url') return u && decodeURIComponent(u.replaceAll('-', '%').replaceAll('_', '/'));
  return url.pathname === '/v1/url' ? u : undefined;
}
