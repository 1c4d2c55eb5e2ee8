// A card's one row of actions.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Item, Menu } from '@/components/ui/menu';
import { defang, formatIndicator, type Indicator } from '@/lib/finder';
import { WATCH_DAYS } from '@/lib/features/watches/limits';
import { assessmentOf } from '@/lib/intel/findings';
import { remoteFindings } from './findings';
import type { HandOff } from './hand-off';
import { otherSitesLead, type Step } from './next-step';
import { TICKET_FORMS } from './ticket';
import type { Lookup } from './use-answer';

type Props = {
  lookup: Lookup;
  indicator: Indicator;
  handOff: HandOff;
  step?: Step;
  canIgnore: boolean;
  /** The button at the end of the row. */
  children: ComponentChildren;
};

function CopyMenu({ indicator, handOff, hasAnswer }: Pick<Props, 'indicator' | 'handOff'> & { hasAnswer: boolean }) {
  const [defanged, setDefanged] = useState(true);
  return (
    <Menu label="Copy">
      <Item onChoose={() => handOff.copyValue(false)}>Copy value</Item>
      {defang(indicator) !== formatIndicator(indicator) && (
        <Item onChoose={() => handOff.copyValue(true)}>Copy defanged</Item>
      )}
      {hasAnswer && (
        <div role="group" aria-label="For a ticket">
          {TICKET_FORMS.map((form, at) => (
            <Item key={form.id} onChoose={() => handOff.copyTicket(form, defanged)}>
              {at ? `Ticket as ${form.copiedAs}` : 'Copy for ticket'}
            </Item>
          ))}
          <Item kind="checkbox" checked={defanged} onChoose={() => setDefanged(!defanged)}>
            Defang the ticket
          </Item>
        </div>
      )}
    </Menu>
  );
}

function OpenInMenu({ lookup, indicator, isPrimary }: Pick<Props, 'lookup' | 'indicator'> & { isPrimary: boolean }) {
  const { answer: { pivots = [], findings = [] } = {}, open } = lookup;
  const told = indicator.type === 'url' ? 'this URL’s host' : 'this value';
  return (
    <Menu label="Open in" isPrimary={isPrimary} caption={pivots.length ? `Another site is told ${told}.` : undefined}>
      {pivots.length > 0 && (
        <div class="pivots">
          {pivots.map((name) => (
            <Item key={name} onChoose={() => open({ page: 'pivot', name, indicator })}>
              {name}
            </Item>
          ))}
        </div>
      )}
      <div role="group" aria-label="In IOC Loupe">
        <Item onChoose={() => open({ page: 'hunt', indicator })}>Hunt for this</Item>
        {remoteFindings(findings).some(assessmentOf) && (
          <Item onChoose={() => open({ page: 'reports', indicator })}>Reports that mention this</Item>
        )}
      </div>
    </Menu>
  );
}

export function CardActions({ lookup, indicator, handOff, step, canIgnore, children }: Props) {
  const { answer, isBusy, open } = lookup;
  const sitesLead = otherSitesLead(answer, indicator);
  const openIn = answer && <OpenInMenu lookup={lookup} indicator={indicator} isPrimary={sitesLead} />;
  return (
    <div class="actions">
      {sitesLead && openIn}
      {step && (
        <button
          type="button"
          class={sitesLead ? undefined : 'primary'}
          aria-disabled={isBusy}
          onClick={isBusy ? undefined : step.run}
        >
          {step.label}
        </button>
      )}
      <CopyMenu indicator={indicator} handOff={handOff} hasAnswer={Boolean(answer)} />
      {answer && (
        <Menu label="Add">
          <Item onChoose={handOff.add}>Add to list</Item>
          <Item onChoose={handOff.watch}>Watch for {WATCH_DAYS} days</Item>
          <div role="group" aria-label="For your team">
            <Item onChoose={() => handOff.note(false)}>Team note…</Item>
            <Item onChoose={() => handOff.note(true)}>Mark as malicious…</Item>
            <Item onChoose={() => open({ page: 'team', indicator })}>Clear…</Item>
          </div>
          {canIgnore && <Item onChoose={() => open({ page: 'ignore', indicator })}>Ignore…</Item>}
        </Menu>
      )}
      {!sitesLead && openIn}
      {children}
    </div>
  );
}
