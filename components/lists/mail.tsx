// The reported e-mails of a list. All that comes from a mail is shown as text, and nothing in it is a link.
import { Fragment } from 'preact';
import type { Checks, MailSummary } from '@/lib/features/documents/mail/summary';
import { firstOutsideHop, warningSigns, type WarningSign } from '@/lib/features/documents/mail/warning-signs';
import { visibleName } from '@/lib/features/files/file';
import type { Own } from '@/lib/intel/addresses';
import { counted } from '@/lib/intel/counted';
import { Attachments } from './attachments';
import { checksMayBeForged, checkWords, METHODS, reportedFirst, signWords } from './mail-words';
import './mail.css';

/** Marks the part of an address that differs from the own domain that it imitates. */
function Address({ address, signs }: { address: string; signs: WarningSign[] }) {
  const lower = address.toLowerCase();
  const sign = signs.find((each) => each.kind === 'look-alike' && lower.endsWith(`@${each.host}`));
  if (sign?.kind !== 'look-alike') return <bdi class="mono">{visibleName(address)}</bdi>;
  const { host, own } = sign;
  let [start, fromEnd] = [0, 0];
  while (start < host.length && host[start] === own[start]) start++;
  while (start + fromEnd < host.length && host.at(-1 - fromEnd) === own.at(-1 - fromEnd)) fromEnd++;
  const [from, to] = [address.length - host.length + start, address.length - fromEnd];
  return (
    <bdi class="mono">
      {visibleName(address.slice(0, from))}
      <mark>{address.slice(from, to)}</mark>
      {address.slice(to)}
    </bdi>
  );
}

/** A pass has no colour: it says only that the sender controls the domain, which a phisher also does. */
function CheckResults({ checks, mayBeForged }: { checks?: Checks; mayBeForged: boolean }) {
  if (!checks) return <span class="muted">No server reported SPF, DKIM or DMARC</span>;
  return (
    <>
      {METHODS.map((method, at) => (
        <Fragment key={method}>
          {at > 0 && ' · '}
          <span class={/fail|permerror/.test(checks[method] ?? '') ? 'failed' : undefined}>
            {checkWords(checks, method)}
          </span>
        </Fragment>
      ))}
      <div class="muted">
        as reported by {checks.server ?? 'a server that gave no name'}
        {mayBeForged && '. This header came with the mail from outside, so the sender may have written it.'}
      </div>
    </>
  );
}

type Props = { listId: string; mail: MailSummary; own: Own; isOpen: boolean };

function Mail({ listId, mail, own, isOpen }: Props) {
  const signs = warningSigns(mail, own);
  const relay = mail.hops[firstOutsideHop(mail, own)]?.address;
  const subject = visibleName(mail.subject) || 'No subject';
  const mailboxes = (all: MailSummary['from']) =>
    all.map(({ name, address }, at) => (
      <div key={at}>
        <Address address={address} signs={signs} /> {name && <bdi class="muted">“{visibleName(name)}”</bdi>}
      </div>
    ));
  return (
    <details class="mail" open={isOpen}>
      <summary>
        <h3>
          <bdi>{subject}</bdi> <bdi class="muted">{visibleName(mail.source)}</bdi>
        </h3>
        {signs.length > 0 && <span class="count">{counted(signs.length, 'warning sign')}</span>}
      </summary>
      <div class="halves">
        <dl>
          <dt>From</dt>
          <dd>{mail.from.length ? mailboxes(mail.from) : <span class="muted">Not given</span>}</dd>
          {mail.replyTo.length > 0 && (
            <>
              <dt>Reply-To</dt>
              <dd>{mailboxes(mail.replyTo)}</dd>
            </>
          )}
          <dt>Sent by</dt>
          <dd>
            {relay && <span class="mono">{relay.value} </span>}
            <span class="muted">{relay ? 'first outside relay' : 'The headers name no outside relay'}</span>
          </dd>
          <dt>Checks</dt>
          <dd>
            <CheckResults checks={mail.checks} mayBeForged={checksMayBeForged(mail, own)} />
          </dd>
          {mail.attachments.length > 0 && (
            <>
              <dt>Attached</dt>
              <dd>
                <Attachments listId={listId} attachments={mail.attachments} />
              </dd>
            </>
          )}
        </dl>
        <div class="signs">
          <h4>{signs.length ? counted(signs.length, 'warning sign') : 'No warning sign found'}</h4>
          <ul aria-label="Warning signs">
            {signs.map((sign, at) => (
              <li key={at}>{visibleName(signWords(sign))}</li>
            ))}
          </ul>
          {!signs.length && <p class="muted">That does not mean that the mail is safe.</p>}
          {!own.ownDomains.length && (
            <p class="muted">
              To be warned of look-alikes, add your domains in{' '}
              <a href="/options.html" target="_blank">
                Settings
              </a>
              .
            </p>
          )}
        </div>
      </div>
    </details>
  );
}

export function Mails({ mails, ...props }: Pick<Props, 'listId' | 'own'> & { mails: MailSummary[] }) {
  return (
    <>
      {reportedFirst(mails).map((mail, at) => (
        <Mail key={`${at} ${mail.source}`} {...props} mail={mail} isOpen={!at} />
      ))}
    </>
  );
}
