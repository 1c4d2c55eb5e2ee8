// Of a STIX bundle only the patterns and observables are indicators. The rest names authors, reports and specifications.
import type { Batch } from './batch';
import { addField, endField } from './field';
import { walkJson } from './json-strings';

const ENDS = 2000;
const PATH_OR_LITERAL =
  /([a-z\d-]{1,40}:[\w.[\]*-]{1,200})|'([^'\\]*(?:\\.[^'\\]*){0,200})'(?: AND network-traffic:(src|dst)_port = (\d{1,5}))?/g;

/** Sorted keys put the bundle's type at its end. */
export const isStix = (json: string): boolean =>
  /"type"\s*:\s*"bundle"|"spec_version"\s*:\s*"2\.\d"/.test(json.slice(0, ENDS) + json.slice(-ENDS));

/** A mailbox is not its provider's domain, and a certificate's hash is not that of a file. */
function isLeftOut({ tally }: Batch, typeOrPath = ''): boolean {
  const isMailbox =
    /^email-addr|^email-message:(?:from|sender|to|cc|bcc)_ref|^email-message:message_id|^user-account/.test(typeOrPath);
  if (isMailbox) tally.remarks.add('E-mail addresses and accounts are left out.');
  const isCertificate = /^x509-certificate|^x-ja[34]|hashes\.'?ja[34]/i.test(typeOrPath);
  if (isCertificate) tally.remarks.add('Certificates are left out, because their hashes are not those of files.');
  return isMailbox || isCertificate;
}

function readPattern(batch: Batch, pattern: string): void {
  let path = '';
  for (const [, nextPath, literal, end, port] of pattern.matchAll(PATH_OR_LITERAL)) {
    path = nextPath ?? path;
    if (!literal || isLeftOut(batch, path)) continue;
    const value = literal.replace(/\\(['\\])/g, '$1');
    const hasPort = port && path.endsWith(`:${end}_ref.value`);
    const written = hasPort ? `${value.includes(':') ? `[${value}]` : value}:${port}` : value;
    addField(batch, written, path.endsWith('value') ? 'listed' : path.endsWith('name') ? 'name' : 'plain');
    endField(batch);
  }
}

export function readStix(batch: Batch, json: string): void {
  batch.tally.remarks.add('Read as STIX: only its patterns, observables and CVE ids are taken.');
  walkJson(json, {
    value(value, levels) {
      const { key } = levels.at(-1)!;
      if (levels.some((level) => level.key === 'external_references')) return;
      if (key === 'pattern') {
        // Snort, Sigma and YARA rules are patterns too.
        if (/^[\s(]*\[/.test(value)) readPattern(batch, value);
        else addField(batch, value, 'plain');
      } else if (key === 'value' || levels.at(-2)?.key === 'hashes' || (key === 'name' && /^CVE-[\d-]+$/.test(value))) {
        if (!isLeftOut(batch, levels.at(key === 'value' ? -1 : -2)?.type)) addField(batch, value, 'listed');
      }
    },
  });
}
