import { expect, test } from 'vitest';
import { findIndicators, readIndicators } from '@/lib/finder';
import { parseCase } from './cases/load.js';

test.each([
  ['a host keeps its end when the next sentence has no space', '⟦example.com⟧.The end. ⟦example.org⟧.It is'],
  ['a bullet is not an operator', '  * ⟦velmor.top⟧␊  - ⟦tarnik.site⟧'],
  ['an arrow between hosts is not an operator', '⟦example.com⟧ > ⟦velmor.top⟧ => ⟦tarnik.site⟧'],
  ['a spaced setting holds a host, but not a member', 'server = ⟦velmor.top⟧␊host = conn.host'],
  ['an argument is code', 'move(card.mark, card.box); [...wire.family]'],
  ['a key outweighs a programming word', 'domain=⟦data.run⟧ file=data.run'],
  ['one host does not make a host of an archive', '⟦example.com⟧, invoice.zip'],
  ['one host vouches for a name under a busy country code', '⟦example.com⟧, ⟦shop.pl⟧'],
  ['a sender does not vouch for an attachment', 'amy@⟦example.com⟧ convert.pl'],
  ['a listed name keeps its port', '⟦example.com⟧, ⟦shop.pl:81→shop.pl 81⟧'],
  ['a service port is not a line number', '⟦panel.cc:8443→panel.cc 8443⟧ in parser.cc:80'],
  ['an address outlasts the file that is named after it', '⟦192.0.2.1⟧.zip and dump_⟦192.0.2.2⟧.sh'],
  ['a port above 65535 is no port', '⟦192.0.2.1⟧:65536'],
  ['a label has at most 63 characters', `⟦${'a'.repeat(63)}.com⟧ ${'a'.repeat(64)}.com`],
  ['a name has at most 253 characters', `${'abcdefghi.'.repeat(26)}com`],
  ['a hash inside a longer hex run is not found', `${'a1'.repeat(100)} ⟦${'a1'.repeat(16)}⟧`],
  ['a doubled scheme is left outside', 'http://⟦http://example.com/⟧'],
  ['a mapped address in hex is its IPv4 address', '⟦::ffff:c000:201→192.0.2.1⟧'],
  ['an IPv4 tail of another prefix is written in hex', '⟦64:ff9b::192.0.2.1→64:ff9b::c000:201⟧'],
  ['a host with a broken escape is no URL', 'http://%zz/'],
])('%s', (_, line) => {
  const { text, expect: expected } = parseCase(line);
  expect(findIndicators(text)).toStrictEqual(expected);
});

test('megabytes in one URL, token or list overflow no stack', () => {
  for (const unit of ['a', '/a', '&a=1', 'a.', '(a)', '[.]', '\u200b']) {
    const text = `http://example.com/?${unit.repeat(500_000)}z`;
    expect(findIndicators(text)).toMatchObject([{ start: 0, end: text.length }]);
    expect(readIndicators(text)).toHaveLength(1);
  }
  expect(readIndicators('a.zip, '.repeat(150_000).trim())).toHaveLength(150_000);
});
