import { Parser } from 'htmlparser2';

type Attributes = Record<string, string | undefined>;

/** Tags and attributes come without their namespace prefix, because each program chooses its own. */
export type XmlVisitor = {
  open?: (tag: string, attributes: Attributes) => void;
  text?: (text: string) => void;
  close?: (tag: string) => void;
};

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A parser that takes the text in any number of chunks. It expands no entity that the document defines. */
export function parseXml({ open, text, close }: XmlVisitor): Parser {
  function onopentag(tag: string, written: Attributes): void {
    for (const name in written) if (name.includes(':')) written[localName(name)] = written[name];
    open?.(localName(tag), written);
  }
  return new Parser({ onopentag, ontext: text, onclosetag: (tag) => close?.(localName(tag)) }, { xmlMode: true });
}
