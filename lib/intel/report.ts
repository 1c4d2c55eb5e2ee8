// The full report on an indicator: everything that a reply holds, as sections that any view can draw.
import type { Indicator } from '@/lib/finder';
import type { Finding, Label, Source } from './findings';

/** A `value` is known to be a host or a hash, even where it does not look like one. */
export type Cell = { text: string; look?: 'value' | 'code' | 'bad' | 'good'; href?: string };

/** One item of intelligence, and when it held. */
export type Sighting = {
  labels: Label[];
  source?: string;
  confidence?: number;
  from?: number;
  to?: number;
  expired: boolean;
};

/** A row of the process tree, in the order in which the tree is read. */
export type Process = { depth: number; name: string; pid?: string; command?: string };

export type Block = { caption?: string } & (
  | { kind: 'facts'; rows: { name: string; cell: Cell }[] }
  | { kind: 'table'; columns: string[]; rows: (Cell | null)[][] }
  | { kind: 'text'; cell: Cell }
  | { kind: 'labels'; labels: Label[] }
  | { kind: 'timeline'; sightings: Sighting[] }
  | { kind: 'tree'; processes: Process[] }
);

export type Section = { title: string; blocks: Block[] };

/** What one reply holds. One that was too large to keep has no sections. */
export type Part = { source: Source; subject: Indicator; sandbox?: string; sections: Section[]; isKept: boolean };

export type Dossier = {
  parts: Part[];
  /** The sandbox environments that ran a file. */
  sandboxes?: { shown?: string; all: string[] };
  offersPorts: boolean;
  /** Why the open ports, or the chosen environment, are not among the parts. */
  trouble?: Finding;
};

/** The sections without the links that `mayOpen` refuses. Their text stays. */
export function withSafeLinks(sections: Section[], mayOpen: (href: string) => boolean): Section[] {
  const safe = (cell: Cell): Cell =>
    cell.href === undefined || mayOpen(cell.href) ? cell : { ...cell, href: undefined };
  function inBlock(block: Block): Block {
    if (block.kind === 'text') return { ...block, cell: safe(block.cell) };
    if (block.kind === 'facts')
      return { ...block, rows: block.rows.map(({ name, cell }) => ({ name, cell: safe(cell) })) };
    return block.kind === 'table'
      ? { ...block, rows: block.rows.map((row) => row.map((cell) => cell && safe(cell))) }
      : block;
  }
  return sections.map(({ title, blocks }) => ({ title, blocks: blocks.map(inBlock) }));
}
