// The text, links and scripts of HTML. A DOM is never built, so nothing in it can load.
import { Parser } from 'htmlparser2';
import { bytesOfBase64, type Piece } from './piece';

const FIRST_TAG =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]{0,2000}?-->\s*)*<(?:!doctype (?:html|svg)|html|head|body|script|svg|meta|form|iframe|table|div|span|p|a)[\s>]/i;
const TARGET = /^(?:(?:xlink:)?href|src|originalsrc|(?:form)?action|background|poster|data)$/;
const CODE = /^(?:style|content|srcset|srcdoc|on\w+|data-.+)$/;
// These can stand in the middle of a word, which is how a name is hidden from filters.
const INLINE = /^(?:b|i|u|s|em|strong|span|font|small|big|sub|sup|wbr|mark|code|tt|ins|abbr|bdi|nobr|tspan|o:p)$/;
const DATA_URL = /^\s*data:(image\/(?!svg)|text\/html|application\/|image\/svg)[^,]*;base64,([\w+/=\s]+)$/i;
const HIDDEN = /display\s*:\s*none|font-size\s*:\s*0(?:\.0+)?(?:[a-z]{2}|%)?\s*(?:;|!|$)/i;

export const isHtml = (text: string, name: string): boolean =>
  FIRST_TAG.test(text.slice(0, 4096)) || (/\.(?:[sx]?html?|svg|hta)$/i.test(name) && /<[a-z]/i.test(text));

function embeddedFile(url: string): Piece | undefined {
  const [, type, base64] = DATA_URL.exec(url) ?? [];
  try {
    return base64
      ? { kind: 'file', name: type === 'image/' ? 'picture' : 'embedded file', bytes: bytesOfBase64(base64) }
      : undefined;
  } catch {
    return { kind: 'remark', text: 'has an embedded file that is damaged.' };
  }
}

function attributePiece(name: string, value: string): Piece | undefined {
  if (TARGET.test(name)) return embeddedFile(value) ?? { kind: 'target', url: value };
  if (CODE.test(name)) return { kind: 'code', text: value };
  return name === 'title' || name === 'value' ? { kind: 'text', text: value } : undefined;
}

export function readHtml(html: string): Piece[] {
  const pieces: Piece[] = [];
  /** Text that is not shown is kept apart, so that it cannot become part of a name that is shown. */
  const texts = { shown: '', hidden: '', code: '' };
  const modes: (keyof typeof texts)[] = [];
  /** What separates the next text from the last one. */
  let gap = '';
  let link: { url: string; text: string } | undefined;

  function endLink(): void {
    if (link) pieces.push({ kind: 'link', url: link.url, text: link.text.trim() });
    link = undefined;
  }
  /** A row becomes one line with tabs between its cells, so that the finder can tell columns. */
  function separate(tag: string): void {
    if (tag === 'td' || tag === 'th') gap = `${gap.replace(/[^\t]+$/, '')}\t`;
    else if (tag === 'tr') gap = '\n';
    else if (tag === 'a') gap ||= ' ';
    else if (!INLINE.test(tag) && !gap.endsWith('\t')) gap = '\n';
  }

  const parser = new Parser({
    onopentag(tag, attributes) {
      if (tag !== 'td' && tag !== 'th') separate(tag);
      const isHidden = HIDDEN.test(attributes.style ?? '') && INLINE.test(tag);
      modes.push(tag === 'script' || tag === 'style' ? 'code' : isHidden ? 'hidden' : (modes.at(-1) ?? 'shown'));
      if (isHidden) texts.hidden += '\n';
      if (tag === 'script' || tag === 'style') texts.code += '\n';
      for (const [name, value] of Object.entries(attributes)) {
        const piece = attributePiece(name, value);
        if (tag === 'a' && name === 'href' && piece?.kind === 'target') link = { url: value, text: '' };
        else if (piece) pieces.push(piece);
      }
    },
    onclosetag(tag) {
      if (tag === 'a') endLink();
      separate(tag);
      modes.pop();
    },
    ontext(text) {
      const mode = modes.at(-1) ?? 'shown';
      if (mode !== 'shown') return void (texts[mode] += text);
      if (link) link.text += text;
      if (!text.trim()) return void (gap ||= text.includes('\n') ? '\n' : ' ');
      texts.shown += gap + text;
      gap = '';
    },
    oncomment(comment) {
      // Outlook shows what is in a conditional comment. Such a comment cannot hold another.
      if (comment.startsWith('[if')) pieces.push(...readHtml(comment.replaceAll('<!--', '').replace(/^[^>]*>/, '')));
      else texts.hidden += `\n${comment}\n`;
    },
  });
  parser.end(html);
  endLink();
  return [...pieces, { kind: 'code', text: texts.code }, { kind: 'text', text: `${texts.shown}\n\n${texts.hidden}` }];
}
