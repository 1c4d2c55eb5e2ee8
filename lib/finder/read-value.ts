// Reads text that is meant to be exactly one indicator, so no evidence from surrounding text is needed.
import { domainValue } from './domain';
import { hashType } from './hash';
import type { Found, Indicator } from './indicator';
import { parseIpv6 } from './ipv6';
import { refang } from './refang';
import { findIndicators } from './scan';
import { lazyWordSet } from './tlds';
import { withRealScheme } from './scheme';
import { isDamagedAddress, urlValue } from './url-value';
import { unwrap } from './wrappers';

const PAIRS = ['""', "''", '``', '<>', '()', '[]', '**', '“”', '‘’', '«»', '„“', '「」'];
// A URL as the URL parser writes it: with a path, and without spaces, double quotes or angle brackets.
const WHOLE_URL = /^\w+:\/\/[^/\s"<>]+\/[!#-;=?-~]*$/;
// Slack writes a link as `<url|label>`.
const CHAT_LINK = /^\s*<([^|>]+)\|[^>]*>\s*$/;
const HOST = /^(?:[^\s@/:]+@|\*?\.)?([\p{L}\p{M}\p{N}_.-]{3,300}?)\.?(?::(\d{1,5}))?(\/[^\s"<>]*)?$/u;
// A selection often includes one quote of a pair, or the punctuation at the end of the sentence.
const STRAY_PUNCTUATION = /^["'`([<“‘«]{1,3}|["'`)\]>”’».,;:!?]{1,4}$/g;
const IPV6 = /^\[([\da-f:.]{2,45})\](?::(\d{1,5}))?$|^([\da-f:.]{2,45})$/i;
// A prefix length, a zone, or closing punctuation.
const HARMLESS_END = /^(?:\/\d{1,3}|%\w+)?[.,;:!?]*$/;

/** File extensions that are not TLDs and are not used as the suffix of a private network. */
const isFileExtension = lazyWordSet(
  `7z apk asp aspx bat bin cfg cmd conf css csv dat dll dmg doc docm docx elf eml exe gif gz hta htm html img ini iso jar
   jpeg jpg js json jsp lnk log msg msi pdf php png ppt pptx ps1 rar rtf scr svg sys tar tmp ts txt vbs xls xlsm xlsx xml
   yaml yml`,
);

export const withoutSpan = ({ type, value, port }: Found): Indicator =>
  port === undefined ? { type, value } : { type, value, port };

function withPort(indicator: Indicator | undefined, port: string | undefined): Indicator | undefined {
  if (!indicator || port === undefined) return indicator;
  return Number(port) <= 65535 ? { ...indicator, port: Number(port) } : undefined;
}

export function unquote(text: string): string {
  let inner = text.trim();
  for (let layers = 0; layers < 4 && inner.length > 2 && PAIRS.includes(inner[0]! + inner.at(-1)!); layers++) {
    inner = inner.slice(1, -1).trim();
  }
  return inner;
}

function asUrl(url: string): Indicator | undefined {
  const href = urlValue(url);
  return href ? { type: 'url', value: unwrap(href) } : undefined;
}

function asHost(text: string): Indicator | undefined {
  const [, name, port, path] = HOST.exec(text.replace(STRAY_PUNCTUATION, '')) ?? [];
  const value = name && (name.toLowerCase() === 'localhost' ? 'localhost' : domainValue(name.toLowerCase()));
  if (!value) return undefined;
  const suffix = value.slice(value.lastIndexOf('.') + 1);
  if (suffix.length < 2 || isFileExtension(suffix)) return undefined;
  if (path && /^\/[\d.]{7,15}:\d+$/.test(path)) return undefined;
  return path ? asUrl(`http://${value}${port ? `:${port}` : ''}${path}`) : withPort({ type: 'domain', value }, port);
}

function asIpv6(text: string): Indicator | undefined {
  const [, bracketed, port, bare] = IPV6.exec(text) ?? [];
  const address = bracketed ?? bare;
  return address ? withPort(parseIpv6(address), port) : undefined;
}

function asFound(text: string): Indicator | undefined {
  const [found, other] = findIndicators(text);
  return found && !other && !found.start && HARMLESS_END.test(text.slice(found.end)) ? withoutSpan(found) : undefined;
}

/** Returns the indicator if the whole text is exactly one. A URL keeps its last character, even a full stop. */
export function readValue(written: string): Indicator | undefined {
  const text = unquote(refang(written).text.replace(CHAT_LINK, '$1'));
  if (/\s/.test(text)) return undefined;
  const url = withRealScheme(text);
  if (url && isDamagedAddress(url.split(/[/:]/)[3]!)) return undefined;
  if (url) return (WHOLE_URL.test(url) && asUrl(url)) || asFound(text);
  const hash = /^[\da-f]+$/i.test(text) && hashType(text.length);
  return hash ? { type: hash, value: text.toLowerCase() } : (asIpv6(text) ?? asFound(text) ?? asHost(text));
}
