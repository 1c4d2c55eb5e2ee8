// The ways out of a list: a ticket, a file or a hunt.
import { useState } from 'preact/hooks';
import { lineOf } from '@/components/card/line';
import { copyTicket, TICKET_FORMS } from '@/components/card/ticket';
import { counted } from '@/components/ui/words';
import { csvOf, jsonOf } from '@/lib/features/lists/export/files';
import { HUNT_LANGUAGES, HUNT_NAMES, type HuntLanguage } from '@/lib/features/lists/export/hunts';
import { actionable, leftOutWords } from '@/lib/features/lists/export/selection';
import { stixOf } from '@/lib/features/lists/export/stix';
import type { Line } from '@/lib/features/lists/line';
import type { Settings } from '@/lib/platform/settings/schema';
import { download } from '@/components/ui/download';
import { Item, Menu } from '@/components/ui/menu';
import { Hunt } from './hunt';
import { rowWords, scopeName, scopesOf, type Rows, type Scope } from './scope';
import type { ListRow } from './use-list';

type Props = {
  name: string;
  rows: Rows;
  scope: Scope;
  settings: Settings;
  noteOf: (row: ListRow) => string;
  onScope: (scope: Scope) => void;
  /** Says what the last action did. With no words, it takes back what was said. */
  onDone: (words?: string) => void;
};

export function HandOff({ name, rows, scope, settings, noteOf, onScope, onDone }: Props) {
  const [defanged, setDefanged] = useState({ ticket: true, csv: false });
  const [keep, setKeep] = useState({ internal: false, benign: false });
  const [hunt, setHunt] = useState<{ language: HuntLanguage; lines: Line[]; rows: string }>();

  const taken = rows[scope];
  const disabled = !taken.length;
  const count = counted(taken.length, 'row');
  const caption = disabled ? 'No rows to take. Tick some, or choose below.' : `Takes ${rowWords(rows, scope)}`;
  const lines = () =>
    taken.map((each) => lineOf({ ...each.row, note: noteOf(each).trim() || undefined }, each.findings, each.failures));

  function openHunt(language: HuntLanguage): void {
    onDone();
    setHunt({ language, lines: lines(), rows: rowWords(rows, scope) });
  }
  function save(ending: string, type: string, content: string, words = `Exported ${count}.`): void {
    download(name, ending, type, content);
    onDone(words);
  }
  function saveStix(): void {
    const chosen = lines();
    const selection = actionable(chosen, keep);
    const bundle = stixOf(chosen, { name, now: Date.now(), keep });
    save(
      'stix.json',
      'application/stix+json',
      bundle,
      `Exported ${counted(selection.kept.length, 'row')}. ${leftOutWords(selection)}`,
    );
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
          <Item
            key={form.id}
            disabled={disabled}
            onChoose={async () =>
              onDone(`${count}: ${await copyTicket(lines(), form, { title: name, defanged: defanged.ticket })}`)
            }
          >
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
            {HUNT_NAMES[language]}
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
          onChoose={() => save('json', 'application/json', jsonOf(lines(), { name, now: Date.now() }))}
        >
          JSON
        </Item>
        <Item disabled={disabled} onChoose={saveStix}>
          STIX 2.1 bundle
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
              Keep {each} values in the bundle
            </Item>
          ))}
        </div>
        {scopeItems}
      </Menu>
      {hunt && <Hunt {...hunt} name={name} saved={settings.huntFields} onClose={() => setHunt(undefined)} />}
    </>
  );
}
