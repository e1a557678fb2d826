import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Tile } from "../art/CardFace";
import type { Scene } from "../play/scene";
import type { Session } from "../play/session";
import { t } from "../text";
import { type Cast, castOf, narrate } from "../text/sentences";
import { Button } from "../ui/Button";
import { Field, optionsOf } from "../ui/controls";
import { Alert } from "../ui/Page";
import { Scroller } from "../ui/Panel";

export function TalkPanel({ session }: { session: Session }) {
  const { talk } = t();
  const lines = session.talk.lines.value;
  const [text, setText] = useState("");
  const [unanswered, setUnanswered] = useState("");
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    session.talk.unread.value = false;
    list.current?.parentElement?.scrollTo(0, list.current.offsetHeight);
  }, [lines]);

  // A message that was refused goes back in the box.
  const complaint = session.complaint.value;
  useEffect(() => {
    if (complaint && /^chat_|^offline/.test(complaint.trouble)) setText((typed) => typed || unanswered);
  }, [complaint]);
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
            <li key={index} class={line.id === session.you.value ? "mine" : ""}>
              <bdi class="speaker">{line.name}</bdi> <bdi>{line.text}</bdi>
            </li>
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
      <Alert trouble={complaint?.trouble.startsWith("chat_") ? complaint.trouble : null} />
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
      <MoveLog scene={session.scene} cast={castOf(session.table.value?.seats ?? [], session.seat.value)} />
    </>
  );
}

/** Newest first. */
export function MoveLog({ scene, cast }: { scene: Scene; cast: Cast }) {
  const moves = [...scene.log.value].reverse();
  return moves.length ? (
    <>
      <h3>{t().talk.moves}</h3>
      <ol class="moves">
        {moves.map((move) => {
          const played = move.events.find((event) => event.e === "played");
          return (
            <li key={move.key}>
              <span aria-hidden="true">{played ? <Tile card={played.card} /> : <i class="back" />}</span>
              {narrate(move, cast)}
            </li>
          );
        })}
      </ol>
    </>
  ) : null;
}
