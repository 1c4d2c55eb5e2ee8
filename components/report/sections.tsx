import { Fragment } from 'preact';
import type { Block, Process, Section } from '@/lib/intel/report';
import { Labels } from '@/components/ui/labels';
import { joined } from '@/components/ui/words';
import { CellText } from './cell';
import { Paged } from './paged';
import { Timeline } from './timeline';

/** Deeper processes stop moving right, and say their depth instead. */
const DEEPEST_INDENT = 12;
const SHORT_CELL = 22;

function Tree({ processes }: { processes: readonly Process[] }) {
  return (
    <Paged items={processes} name="the processes" textOf={({ name, pid, command }) => joined([name, pid, command])}>
      {(shown) => (
        <ul class="tree">
          {shown.map(({ depth, name, pid, command }, at) => (
            <li
              key={at}
              aria-level={depth + 1}
              class={depth ? 'child' : undefined}
              style={{ '--depth': Math.min(depth, DEEPEST_INDENT) }}
            >
              <strong>
                <bdi>{name}</bdi>
              </strong>{' '}
              <span class="muted">{joined([pid && `pid ${pid}`, depth > DEEPEST_INDENT && `level ${depth + 1}`])}</span>
              {command && (
                <div>
                  <CellText cell={{ text: command, look: 'code' }} />
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

function Table({ block: { columns, rows }, name }: { block: Extract<Block, { kind: 'table' }>; name: string }) {
  return (
    <Paged items={rows} name={name} textOf={(row) => joined(row.map((cell) => cell?.text))}>
      {(shown) => (
        <table aria-label={name}>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, at) => (
              <tr key={at}>
                {row.map((cell, place) => (
                  <td key={place} class={cell && cell.text.length <= SHORT_CELL ? 'short' : undefined}>
                    {cell && <CellText cell={cell} />}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

function BlockBody({ block, title }: { block: Block; title: string }) {
  switch (block.kind) {
    case 'facts':
      return (
        <dl class="facts">
          {block.rows.map(({ name, cell }) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <CellText cell={cell} />
              </dd>
            </Fragment>
          ))}
        </dl>
      );
    case 'table':
      return <Table block={block} name={block.caption ?? title} />;
    case 'text':
      return (
        <p class={block.cell.look === 'code' ? 'listing' : 'prose'}>
          <CellText cell={block.cell} />
        </p>
      );
    case 'labels':
      return <Labels labels={block.labels} most={60} showsRaw />;
    case 'timeline':
      return <Timeline sightings={block.sightings} />;
    case 'tree':
      return <Tree processes={block.processes} />;
  }
}

export function Sections({ sections }: { sections: readonly Section[] }) {
  return (
    <>
      {sections.map(({ title, blocks }) => (
        <section key={title} class="panel stack report-section">
          <h3>{title}</h3>
          {blocks.map((block, at) => (
            <div key={at} class="stack block">
              {block.caption && <h4>{block.caption}</h4>}
              <BlockBody block={block} title={title} />
            </div>
          ))}
        </section>
      ))}
    </>
  );
}
