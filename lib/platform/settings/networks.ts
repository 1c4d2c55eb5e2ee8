// Reads the user's own networks, in the notations that routers, firewalls and spreadsheets use. All become CIDR ranges.
import ipaddr from 'ipaddr.js';
import { entryLines, type ListReading } from './pasted-list';

/** An address as a number. `width` is 32 for IPv4 and 128 for IPv6. */
type Address = { number: bigint; width: number };

function addressOf(written = ''): Address | undefined {
  // Padded octets are decimal, as in the finder; the library would read them as octal.
  const text = written.includes(':') ? written.replace(/^\[(.*)\]$/, '$1') : written.replace(/\b0+(?=\d)/g, '');
  if (!ipaddr.IPv4.isValidFourPartDecimal(text) && !ipaddr.IPv6.isValid(text)) return undefined;
  const bytes = ipaddr.parse(text).toByteArray();
  return { number: bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n), width: bytes.length * 8 };
}

const sizeOf = (width: number, prefix: number) => 1n << BigInt(width - prefix);

/** The network of this prefix length that holds the address. */
function cidr({ number, width }: Address, prefix: number): string {
  const start = number - (number % sizeOf(width, prefix));
  const bytes = Array.from({ length: width / 8 }, (_, at) => Number((start >> BigInt(width - 8 * at - 8)) & 255n));
  return `${ipaddr.fromByteArray(bytes).toString()}/${prefix}`;
}

/** The fewest CIDR ranges that cover exactly the addresses from the first to the last. */
function blocksBetween({ number: first, width }: Address, { number: last }: Address): string[] {
  const blocks: string[] = [];
  for (let number = first; number <= last;) {
    let prefix = 0;
    while (number % sizeOf(width, prefix) || number + sizeOf(width, prefix) - 1n > last) prefix++;
    blocks.push(cidr({ number, width }, prefix));
    number += sizeOf(width, prefix);
  }
  return blocks;
}

const looksLikeMask = (word: string) => /^(?:255|0+)(?:\.\d+){3}$/.test(word);

/** The prefix length that a number, a netmask or a wildcard mask stands for. */
function prefixOf(written: string, { number, width }: Address): number | undefined {
  if (/^\d{1,3}$/.test(written)) return Number(written) <= width ? Number(written) : undefined;
  const mask = addressOf(written);
  if (width !== 32 || mask?.width !== 32) return undefined;
  // After a host's address, `0.0.0.0` is the wildcard mask for that one host.
  if (!mask.number) return number ? 32 : 0;
  const bits = mask.number.toString(2).padStart(32, '0');
  return (/^(1+)0*$/.exec(bits) ?? /^(0+)1+$/.exec(bits))?.[1]?.length;
}

const notNetwork = (entry: string) => `“${entry}” is not an address or a range such as 198.51.100.0/24.`;
const refused = (fault: string, values: string[] = []): ListReading => ({ values, faults: [fault] });
const accepted = (...values: string[]): ListReading => ({ values, faults: [] });

/** `198.51.100.10-198.51.100.20`, or `198.51.100.10-20`. */
function readRange(entry: string, from: string, to: string): ListReading {
  const [first, last] = [addressOf(from), addressOf(/^\d+$/.test(to) ? from.replace(/(?<=\.)\d+$|^.*:.*$/, to) : to)];
  if (!first || first.width !== last?.width) return refused(notNetwork(entry));
  if (first.number <= last.number) return accepted(...blocksBetween(first, last));
  return refused(`“${entry}” is a range that ends before it starts.`);
}

function readEntry(entry: string): ListReading {
  const [, from, to = ''] = /^([^-]+)-([^-]+)$/.exec(entry) ?? [];
  if (from) return readRange(entry, from, to);
  const octets = /^(\d+(?:\.\d+){0,2})(?:\.[*x]){1,3}$/i.exec(entry)?.[1]?.split('.');
  const whole =
    octets && entry.split('.').length <= 4
      ? `${[...octets, 0, 0, 0].slice(0, 4).join('.')}/${octets.length * 8}`
      : entry;
  const [written = '', mask, ...rest] = whole.split('/');
  const address = addressOf(written);
  const prefix = address && (mask === undefined ? address.width : prefixOf(mask, address));
  if (address && prefix === undefined && addressOf(mask))
    return refused(`“${mask}” is not a netmask such as 255.255.255.0.`, [cidr(address, address.width)]);
  if (!address || prefix === undefined || rest.length) return refused(notNetwork(entry));
  if (prefix === 32 && looksLikeMask(written))
    return refused(
      `“${written}” is a netmask, not a network. Write the address and its mask together, such as 198.51.100.0/255.255.255.0.`,
    );
  return accepted(cidr(address, prefix));
}

/** Whether a word that follows an address is its mask or its prefix length. */
function isMaskOf(address: Address, word: string): boolean {
  if (looksLikeMask(word)) return true;
  // A spreadsheet's next cell may hold any number, so it counts only if the address starts a network of that length.
  const prefix = /^\d+$/.test(word) ? prefixOf(word, address) : undefined;
  return prefix !== undefined && prefix >= 8 && address.number % sizeOf(address.width, prefix) === 0n;
}

/** Two addresses side by side may be the two ends of a range, and reading them as two would protect almost nothing. */
function mayBeRange(first: Address, last: Address, areCells: boolean): boolean {
  if (first.width !== last.width || last.number - first.number < 2n) return false;
  return areCells || (last.number - first.number >= 7n && blocksBetween(first, last).length === 1);
}

function readLine(line: string): ListReading[] {
  const words =
    line
      .replace(/\s*\/\s*/g, '/')
      .replace(/\s*(?:[-‐-―−~]|\.{2,3}|\bto\b)\s*/gi, '-')
      .replace(/\b(?:subnet |net)?mask\b:?/gi, ' ')
      .match(/[^\s,;|]+/g) ?? [];
  const readings: ListReading[] = [];
  for (let at = 0; at < words.length; at++) {
    const [word = '', next = ''] = words.slice(at, at + 2);
    const [address, nextAddress] = [addressOf(word), addressOf(next)];
    if (address && isMaskOf(address, next)) readings.push(readEntry(`${word}/${words[++at]}`));
    else readings.push(readEntry(word));
    if (words.length === 2 && !at && address && nextAddress && mayBeRange(address, nextAddress, line.includes('\t')))
      readings.push(
        refused(
          `“${word} ${next}” is unclear. For a range, put a dash between them. For two addresses, use two lines.`,
        ),
      );
  }
  return readings;
}

const mayBeNetwork = (text: string) => /\d\.[\d*x]|::|[\da-f]:[\da-f]|^\/?\s*\d+$|^(?:-|to)$/i.test(text);

export function readNetworks(typed: string): ListReading {
  const readings = entryLines(typed, mayBeNetwork).flatMap(readLine);
  return {
    values: [...new Set(readings.flatMap(({ values }) => values))],
    faults: [...new Set(readings.flatMap(({ faults }) => faults))],
  };
}

/** Whether a network is written as it is stored. */
export const isStoredNetwork = (text: string): boolean =>
  /^(?:(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){3}|[\da-f.]*:[\da-f:.]*(?:%\w+)?)\/\d+$/.test(text) &&
  ipaddr.isValidCIDR(text);
