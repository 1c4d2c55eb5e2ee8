import { expect, test } from 'vitest';
import { readIndicators } from '@/lib/finder';
import { disclosesTarget } from '@/lib/page/link-target';

const discloses = (text, href) => disclosesTarget(readIndicators(text)[0], new URL(href).href);

test.each([
  ['example.net', 'https://example.net/'],
  ['example.net', 'https://www.example.net/a?b#c'],
  ['WWW.Example.NET', 'http://example.net.:8080/'],
  ['example[.]net', 'https://amy:secret@shop.example.net/'],
  ['m.example.net', 'https://example.net/'],
  ['https://example.net/a', 'https://example.net/b'],
  ['bücher.example.net', 'https://bücher.example.net/'],
  ['203.0.113.44:8443', 'http://0xcb00712c/'],
  ['2001:db8::bad', 'http://[2001:DB8:0::BAD]:81/'],
  ['example.net', 'mailto:amy@example.net,bob@example.org?subject=Hello'],
  ['example.net', 'mailto:bob@example.org?cc=amy%40example.net'],
  ['example.net', 'sip:amy@example.net;transport=tls'],
  ['example.net', 'ssh://root@example.net:22'],
  ['example.net', 'https://www.google.com/url?q=example.net/a'],
  ['example.net', 'https://example.org/out?u=https%253A%252F%252Fexample.net%252F'],
  ['example.net', 'https://protect-eu.mimecast.com/s/AbCd'],
])('looking up %s would tell where %s goes', (text, href) => expect(discloses(text, href)).toBe(true));

test.each([
  ['example.net', 'https://notexample.net/'],
  ['example.net', 'https://example.net.example.org/'],
  ['example.net', 'https://portal.example.com/domain/example.net'],
  ['example.net', 'https://siem.example.com/search?q=amy@example.net'],
  ['203.0.113.44', 'https://portal.example.com/ip/203.0.113.44'],
  ['203.0.113.4', 'http://203.0.113.44/'],
  ['CVE-2031-1044', 'https://protect-eu.mimecast.com/s/AbCd'],
  ['example.net', 'tel:5550100'],
  ['example.net', 'https://example.org/%zz//%/'],
])('looking up %s says nothing about %s', (text, href) => expect(discloses(text, href)).toBe(false));
