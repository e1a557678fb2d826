import { Fragment } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Session } from "../state/session";
import { t } from "../text";
import { noticeSentence } from "../text/news";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";
import { Field, optionsOf } from "../ui/controls";
import { Scroller } from "../ui/Panel";

export function Chat({ session }: { session: Session }) {
  const { talk } = t();
  const lines = session.talk.lines.value;
  const { text = "", keep } = session.talk.draft;
  const unanswered = session.outbox.all("say").filter((line) => !session.talk.has(line));
  const list = useRef<HTMLUListElement>(null);
  // What was unread when the panel opened, or when the connection came back.
  const readUpTo = useMemo(() => session.talk.readUpTo.peek(), [session.outage.value]);
  const firstUnread = useMemo(() => session.talk.firstAfter(readUpTo), [readUpTo, session.outage.value]);
  useLayoutEffect(() => {
    session.talk.markRead();
    list.current?.parentElement?.scrollTo(0, list.current.parentElement.scrollHeight);
  }, [lines, unanswered.length]);

  const say = (event: Event) => {
    event.preventDefault();
    // The server would take it for the first one, sent again.
    if (unanswered.some((line) => line.text.trim() === text.trim())) return session.replies.show("still_sending");
    keep();
    session.send({ t: "say", text, after: session.talk.lastNumber });
  };
  return (
    <>
      <Scroller class="lines" label={talk.chat}>
        <ul ref={list} aria-live="polite">
          {lines.map((line, index) => (
            <Fragment key={index}>
              {line === firstUnread && <li class="unread">{talk.unread}</li>}
              {line.t === "notice" ? (
                <li class="told">{noticeSentence(line)}</li>
              ) : (
                <li class={line.id === session.you.value ? "mine" : ""}>
                  <bdi class="speaker">{shownName(line.name)}</bdi> <bdi>{line.text}</bdi>
                </li>
              )}
            </Fragment>
          ))}
        </ul>
        {unanswered.map(({ text }) => (
          <p key={text} class="told">
            <bdi>{text}</bdi> ({talk.sending})
          </p>
        ))}
        {!(lines.length || unanswered.length) && <small>{talk.empty}</small>}
      </Scroller>
      <form class="inline-form" onSubmit={say}>
        <Field
          label={talk.message}
          hideLabel
          placeholder={talk.message}
          value={text}
          maxLength={200}
          onInput={(event) => keep(event.currentTarget.value)}
        />
        <Button>{talk.send}</Button>
      </form>
      <fieldset class="reactions" aria-label={talk.reactionsTitle}>
        {optionsOf(talk.reactions).map(([reaction, words]) => (
          <Button key={reaction} onPress={() => session.send({ t: "react", reaction })}>
            {words}
          </Button>
        ))}
      </fieldset>
    </>
  );
}
