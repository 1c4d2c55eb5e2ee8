// Reads values to ignore. Each must be read whole: a part of what was typed would ignore something else than was meant.
import { readValue } from '@/lib/finder';
import { isAddress, withoutCredentials } from '@/lib/intel/indicator';
import { readNetworks } from './networks';

const isRange = (network: string) => !network.endsWith(network.includes(':') ? '/128' : '/32');
const rangeError = (typed: string) =>
  new Error(
    `“${typed}” is a range, and only single values can be ignored. To keep a range from being sent, add it to your networks.`,
  );

function readWord(word: string): string {
  const indicator = readValue(word);
  const onlyHost = (reason: string) => new Error(`“${word}” ${reason} Enter ${indicator?.value} to ignore that.`);
  if (!indicator) throw new Error(`“${word}” is not a domain, IP address, URL, hash or CVE id.`);
  if (indicator.type === 'url') return withoutCredentials(indicator).value;
  if (isAddress(indicator) && /\/\d+/.test(word) && !readNetworks(word).values.length) throw rangeError(word);
  if (/^\W*\*\.|^\./.test(word))
    throw new Error(`“${word}” stands for many names, and only single values can be ignored.`);
  if (indicator.port !== undefined) throw onlyHost('has a port, but a host is ignored on every port.');
  if (/@|[[(]at[\])]/i.test(word)) throw onlyHost('is an e-mail address, and only its whole domain can be ignored.');
  return indicator.value;
}

export function parseIgnored(typed: string): string[] {
  const text = typed.trim().replace(/\s*(\[(?:\.|dot)\])\s*/gi, '$1');
  if (readNetworks(text).values.some(isRange)) throw rangeError(text);
  // A comma can be part of a URL.
  const words = text.split(/[,;]?\s+/).flatMap((word) => (readValue(word)?.type === 'url' ? word : word.split(/[,;]/)));
  return words.filter(Boolean).map(readWord);
}
