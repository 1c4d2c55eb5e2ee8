// The ways out of a list: a ticket, a file or a hunt.
import { useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { asLookAlike, lineOf } from '@/components/card/line';
import { copyTicket, TICKET_FORMS, type TicketForm } from '@/components/card/ticket';
import type { MailSummary } from '@/lib/features/documents/mail/summary';
import { csvOf, jsonOf } from '@/lib/features/lists/export/files';
import { LANGUAGES } from '@/lib/features/hunts';
import { blockListOf } from '@/lib/features/lists/export/block-list';
import { mispOf } from '@/lib/features/lists/export/misp';
import { imitatedBy } from '@/lib/intel/look-alike';
import { messageOf } from '@/lib/platform/messages/send';
import { HUNT_LANGUAGES, type HuntLanguage } from '@/lib/platform/settings/pivot-templates';
import { actionable, leftOutWords } from '@/lib/features/lists/export/selection';
import { stixOf } from '@/lib/features/lists/export/stix';
import type { Line } from '@/lib/features/lists/line';
import type { Settings } from '@/lib/platform/settings/schema';
import { download } from '@/components/ui/download';
import { Item, Menu } from '@/components/ui/menu';
import { HuntDialog } from '@/components/hunts/hunt-dialog';
import { reportedFirst, summaryLinesOf } from './mail-words';
import { rowWords, scopeName, scopesOf, type Rows, type Scope } from './scope';
import type { ListRow } from './use-list';

type Props = {
  name: string;
  mails: readonly MailSummary[];
  rows: Rows;
  scope: Scope;
  settings: Settings;
  noteOf: (row: ListRow) => string;
  onScope: (scope: Scope) => void;
  /** Says what the last action did. With no words, it takes back what was said. */
  onDone: (words?: string) => void;
};

export function HandOff({ name, mails, rows, scope, settings, noteOf, onScope, onDone }: Props) {
  const [defanged, setDefanged] = useState({ ticket: true, csv: false });
  const [keep, setKeep] = useState({ internal: false, benign: false });
  const [hunt, setHunt] = useState<{ language: HuntLanguage; lines: Line[]; rows: string }>();

  const taken = rows[scope];
  const disabled = !taken.length;
  const count = counted(taken.length, 'row');
  const caption = disabled ? 'No rows are chosen. Tick some, or choose below.' : `Takes ${rowWords(rows, scope)}`;
  const lines = () =>
    taken.map((each) => {
      const line = lineOf({ ...each.row, note: noteOf(each).trim() || undefined }, each.findings, each.failures);
      return imitatedBy(line.indicator, settings.ownDomains) ? asLookAlike(line) : line;
    });

  const emails = () => reportedFirst(mails).map((mail) => summaryLinesOf(mail, settings));

  async function copyAs(form: TicketForm): Promise<void> {
    onDone(
      `${count}: ${await copyTicket(lines(), form, { title: name, prefaces: emails(), defanged: defanged.ticket })}`,
    );
  }

  function openHunt(language: HuntLanguage): void {
    onDone();
    setHunt({ language, lines: lines(), rows: rowWords(rows, scope) });
  }
  function save(ending: string, type: string, content: string | Blob, words = `Exported ${count}.`): void {
    download(name, ending, type, content);
    onDone(words);
  }
  async function saveWorkbook(): Promise<void> {
    const chosen = lines();
    const { workbookOf, WORKBOOK_TYPE } = await import('@/lib/features/lists/export/workbook');
    save('xlsx', WORKBOOK_TYPE, await workbookOf(chosen, { defanged: defanged.csv }));
  }
  function share(ending: string, type: string, write: typeof stixOf): void {
    const chosen = lines();
    const selection = actionable(chosen, keep);
    const words = `Exported ${counted(selection.kept.length, 'row')}. ${leftOutWords(selection)}`;
    save(ending, type, write(chosen, { name, now: Date.now(), keep }), words);
  }
  function saveBlockList(): void {
    const { text, count: blocked, leftOut } = blockListOf(lines(), settings);
    if (blocked) save('block.txt', 'text/plain', text, `Exported ${counted(blocked, 'value')} to block. ${leftOut}`);
    else onDone(`There is nothing to block. ${leftOut}`);
  }
  const scopeItems = (
    <div role="group" aria-label="Which rows">
      {scopesOf(rows).map((each) => (
        <Item key={each} kind="radio" checked={each === scope} onChoose={() => onScope(each)}>
          {scopeName(rows, each)} ({rows[each].length.toLocaleString('en')})
        </Item>
      ))}
    </div>
  );
  return (
    <>
      <Menu label="Copy for ticket" caption={caption}>
        {TICKET_FORMS.map((form) => (
          <Item key={form.id} disabled={disabled} onChoose={() => copyAs(form)}>
            {form.name}
          </Item>
        ))}
        <div role="group">
          <Item
            kind="checkbox"
            checked={defanged.ticket}
            onChoose={() => setDefanged({ ...defanged, ticket: !defanged.ticket })}
          >
            Defanged
          </Item>
        </div>
        {scopeItems}
      </Menu>
      <Menu label="Hunt query" caption={caption}>
        {HUNT_LANGUAGES.map((language) => (
          <Item key={language} disabled={disabled} onChoose={() => openHunt(language)}>
            {LANGUAGES[language].name}
          </Item>
        ))}
        {scopeItems}
      </Menu>
      <Menu label="Export" caption={caption}>
        <Item disabled={disabled} onChoose={() => save('csv', 'text/csv', csvOf(lines(), { defanged: defanged.csv }))}>
          CSV
        </Item>
        <Item
          disabled={disabled}
          onChoose={() =>
            save('json', 'application/json', jsonOf(lines(), { name, now: Date.now(), emails: emails() }))
          }
        >
          JSON
        </Item>
        <Item disabled={disabled} onChoose={() => saveWorkbook().catch((error) => onDone(messageOf(error)))}>
          Excel workbook
        </Item>
        <Item disabled={disabled} onChoose={() => share('stix.json', 'application/stix+json', stixOf)}>
          STIX 2.1 bundle
        </Item>
        <Item disabled={disabled} onChoose={() => share('misp.json', 'application/json', mispOf)}>
          MISP event
        </Item>
        <Item disabled={disabled} onChoose={saveBlockList}>
          Block list
        </Item>
        <div role="group">
          <Item
            kind="checkbox"
            checked={defanged.csv}
            onChoose={() => setDefanged({ ...defanged, csv: !defanged.csv })}
          >
            Defang the spreadsheet
          </Item>
          {(['internal', 'benign'] as const).map((each) => (
            <Item
              key={each}
              kind="checkbox"
              checked={keep[each]}
              onChoose={() => setKeep({ ...keep, [each]: !keep[each] })}
            >
              Keep {each} values in STIX and MISP
            </Item>
          ))}
        </div>
        {scopeItems}
      </Menu>
      {hunt && <HuntDialog {...hunt} {...{ name, settings }} onClose={() => setHunt(undefined)} />}
    </>
  );
}
