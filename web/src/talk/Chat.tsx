import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Session } from "../state/session";
import { t } from "../text";
import { noticeSentence } from "../text/news";
import { Button } from "../ui/Button";
import { Field, optionsOf } from "../ui/controls";
import { Alert } from "../ui/Page";
import { Scroller } from "../ui/Panel";

export function Chat({ session }: { session: Session }) {
  const { talk } = t();
  const lines = session.talk.lines.value;
  const [text, setText] = useState("");
  const [unanswered, setUnanswered] = useState("");
  const list = useRef<HTMLUListElement>(null);
  // What was unread when the panel opened, or when the connection came back.
  const readUpTo = useMemo(() => session.talk.readUpTo.peek(), [session.outage.value]);
  const firstUnread = useMemo(() => session.talk.firstAfter(readUpTo), [readUpTo, session.outage.value]);
  useLayoutEffect(() => {
    session.talk.markRead();
    list.current?.parentElement?.scrollTo(0, list.current.offsetHeight);
  }, [lines]);

  // A message that was refused goes back in the box.
  const refusal = session.refusal.value;
  useEffect(() => {
    if (refusal && /^chat_|^offline/.test(refusal.trouble)) setText((typed) => typed || unanswered);
  }, [refusal]);
  const say = (event: Event) => {
    event.preventDefault();
    setUnanswered(text);
    setText("");
    session.send({ t: "say", text });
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
                  <bdi class="speaker">{line.name}</bdi> <bdi>{line.text}</bdi>
                </li>
              )}
            </Fragment>
          ))}
        </ul>
        {!lines.length && <small>{talk.empty}</small>}
      </Scroller>
      <form class="inline-form" onSubmit={say}>
        <Field
          label={talk.message}
          hideLabel
          placeholder={talk.message}
          value={text}
          maxLength={200}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button>{talk.send}</Button>
      </form>
      <Alert trouble={refusal?.trouble.startsWith("chat_") ? refusal.trouble : null} />
      <fieldset class="reactions" aria-label={talk.reactionsTitle}>
        {optionsOf(talk.reactions).map(([reaction, words]) => (
          <Button
            key={reaction}
            onPress={() => {
              setUnanswered("");
              session.send({ t: "react", reaction });
            }}
          >
            {words}
          </Button>
        ))}
      </fieldset>
    </>
  );
}
