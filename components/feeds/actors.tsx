import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { useKeptState } from '@/components/ui/use-kept-state';
import { routeToHash } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { useReply } from '@/components/ui/use-reply';

export function Actors() {
  const [text, setText] = useKeptState('actors', '');
  const { value: { total = 0, actors = [] } = {}, error } = useReply(() => send({ type: 'actors', text }), [text]);
  return (
    <section class="panel stack actors" aria-label="Actors">
      <div class="line">
        <h2>Actors</h2>
        <input
          type="search"
          aria-label="Search the actors"
          placeholder="A name or an alias"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      <Failure error={error} />
      {total > 0 && (
        <ul>
          {actors.map(({ name, aliases, traits }) => (
            <li key={name}>
              <a
                href={routeToHash({ view: 'reports', search: { actor: [name] } })}
                title="Search the threat reports for this actor"
              >
                <bdi>{name}</bdi>
              </a>
              <bdi>{aliases.join(', ')}</bdi>
              <bdi class="muted">{traits.join(', ')}</bdi>
            </li>
          ))}
        </ul>
      )}
      <p class="muted" role="status">
        {total
          ? `${actors.length < total ? `${actors.length} of ` : ''}${counted(total, 'actor')}.`
          : text
            ? 'No actor has that name or alias.'
            : 'Turn on the actor feed, or import a package that names some.'}
      </p>
    </section>
  );
}
