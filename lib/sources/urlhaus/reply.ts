// Reads URLhaus's reply on a URL, a host or a file. Its counts are strings.
import { z } from 'zod';
import type { Indicator } from '@/lib/finder';
import { isHash } from '@/lib/intel/indicator';
import { counted } from '@/lib/intel/counted';
import { statusIn, threatName } from '@/lib/sources/kit/abuse-ch';
import { day, facts, link, sections, table, value } from '@/lib/sources/kit/blocks';
import { count, list, longText, record, text, texts, time } from '@/lib/sources/kit/fields';
import type { Reading } from '@/lib/sources/kit/further-source';
import { labelsOf } from '@/lib/sources/kit/parts';

const MOST_ROWS = 100;
/** Spamhaus's classes for a domain that was made for abuse. Any other host may be shared, or a victim. */
const MADE_FOR_ABUSE = new Set<unknown>(['spammer_domain', 'phishing_domain', 'botnet_cc_domain']);

const listedUrl = { url: longText, url_status: text, threat: text, tags: texts, date_added: time, firstseen: time };
const payload = { signature: text, file_type: text };
const replySchema = z.object({
  ...listedUrl,
  ...payload,
  url_count: count,
  blacklists: record({ spamhaus_dbl: text }),
  urls: list(record(listedUrl)),
  payloads: list(record({ ...payload, filename: text, response_sha256: text })),
  id: count,
});

export function read(body: unknown, subject: Indicator): Reading | undefined {
  if (statusIn(body) !== 'ok') return statusIn(body) === 'no_results' ? 'nothing' : undefined;
  const reply = replySchema.parse(body);
  const { urls, payloads, url_status: status, url_count: total = urls.length } = reply;
  const isHost = subject.type !== 'url' && !isHash(subject);
  const blocklist = reply.blacklists?.spamhaus_dbl;
  const threats = [reply, ...urls].map(({ threat }) => threatName(threat));
  const families = [reply, ...payloads].map(({ signature }) => signature);
  const online = urls.filter((each) => each.url_status === 'online').length;
  const added = [reply, ...urls].flatMap((each) => each.date_added ?? each.firstseen ?? []);
  const labels = [...labelsOf('malicious', ...threats, isHash(subject) && 'Malware'), ...labelsOf('name', ...families)];
  const page =
    subject.type === 'url' ? reply.id && `url/${reply.id}/` : `browse.php?search=${encodeURIComponent(subject.value)}`;
  return {
    verdict: isHost && !MADE_FOR_ABUSE.has(blocklist) ? 'suspicious' : 'malicious',
    labels,
    reasons: [
      { labels: labels.map((each) => each.text), updatedAt: added.toSorted((a, b) => b - a)[0], expired: false },
    ],
    facts: { detail: isHost ? `${counted(total, 'URL')}, ${online} online` : status && `the URL is ${status}` },
    report: () =>
      sections({
        '': [
          facts({
            Status: status,
            Threat: reply.threat,
            Malware: reply.signature,
            Type: reply.file_type,
            Tags: reply.tags,
            'First seen': day(reply.date_added ?? reply.firstseen),
            Spamhaus: blocklist,
            Page: link(`https://urlhaus.abuse.ch/${page || 'browse/'}`, 'Open at URLhaus'),
          }),
          table(
            urls.slice(0, MOST_ROWS),
            (each) => ({
              Added: day(each.date_added ?? each.firstseen),
              URL: value(each.url),
              Status: each.url_status,
              Threat: each.threat,
              Tags: each.tags,
            }),
            'URLs',
          ),
          table(
            payloads.slice(0, MOST_ROWS),
            (each) => ({ Name: each.filename, Malware: each.signature, 'SHA-256': value(each.response_sha256) }),
            'Files',
          ),
        ],
      }),
  };
}
