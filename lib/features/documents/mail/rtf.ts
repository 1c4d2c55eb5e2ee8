// The body of an Outlook message. It is RTF, which often wraps the HTML that was sent (MS-OXRTFEX).
const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'([\da-f]{2})|\\([^])|([{}])|([^\\{}\r\n]+)/gi;
const SKIPPED_GROUPS = /^(?:fonttbl|colortbl|stylesheet|info|pict|object|pntext)$/;
/** Groups that start with `\*` are skipped, but for these: wrapped HTML, and the target of a link. */
const READ_GROUPS = /^(?:htmltag|fldinst)$/;
const SIGNS: Record<string, string | undefined> = {
  par: '\n',
  line: '\n',
  row: '\n',
  cell: '\t',
  tab: '\t',
  '~': ' ',
  _: '-',
  '\\': '\\',
  '{': '{',
  '}': '}',
  '\n': '\n',
};

/** `isRtfOnly` is set for what Outlook added to the HTML. `fallbackLength` is how many characters follow a `\u`. */
type Group = { isSkipped: boolean; isRtfOnly: boolean; isField?: boolean; fallbackLength: number };

export function readRtf(rtf: string): { html: string } | { text: string } {
  const outer: Group[] = [];
  let group: Group = { isSkipped: false, isRtfOnly: false, fallbackLength: 1 };
  let [output, toSkip, isOptional] = ['', 0, false];
  function write(text: string): void {
    if (!group.isSkipped && !group.isRtfOnly) output += text.slice(toSkip);
    toSkip = Math.max(0, toSkip - text.length);
  }
  for (const [, word, number, byte, symbol, brace, text] of rtf.matchAll(TOKEN)) {
    if (brace) toSkip = 0;
    if (brace === '{') {
      outer.push(group);
      group = { ...group, isField: false };
    } else if (brace) {
      if (group.isField) write(' ');
      group = outer.pop() ?? group;
    } else if (text || byte) write(text ?? String.fromCharCode(parseInt(byte!, 16)));
    else if (word === 'htmlrtf') group.isRtfOnly = number !== '0';
    else if (word === 'uc') group.fallbackLength = Number(number);
    else if (word === 'u') {
      toSkip = 0;
      write(String.fromCharCode(Number(number) & 0xffff));
      toSkip = group.fallbackLength;
    } else if (word && READ_GROUPS.test(word)) {
      group.isField = word === 'fldinst';
      write(group.isField ? ' ' : '');
    } else if (word && (isOptional || SKIPPED_GROUPS.test(word))) group.isSkipped = true;
    else write(SIGNS[word ?? symbol!] ?? '');
    isOptional = symbol === '*';
  }
  return /\\fromhtml1/.test(rtf.slice(0, 200)) ? { html: output } : { text: output };
}
