import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text";
import { Button } from "./Button";

interface Question {
  question: string;
  /** What it costs. With none, nothing is asked. */
  cost: string | undefined;
  /** Each with its button's words. */
  answers: [text: string, act: () => void][];
}

type Props = Question & Omit<ComponentProps<typeof Button>, "onPress"> & { children?: ComponentChildren };

/** A button that asks before it acts. */
export function ConfirmButton({ question, cost, answers, ...button }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} onPress={() => (cost ? setAsking(true) : answers[0]?.[1]())} />
      {asking && cost && <Dialog question={question} cost={cost} answers={answers} onClose={() => setAsking(false)} />}
    </>
  );
}

function Dialog({ question, cost, answers, onClose }: Question & { onClose: () => void }) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => ref.current?.showModal(), []);
  const answer = (act?: () => void) => () => {
    ref.current?.close();
    act?.();
  };
  return (
    <dialog
      ref={ref}
      class="confirm paper sheet"
      aria-label={question}
      aria-describedby={id}
      onClose={onClose}
      // Its keys are not the game's, or a panel's.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="stack">
        <h2>{question}</h2>
        <p id={id}>{cost}</p>
        <div class="buttons">
          <Button onPress={answer()}>{t().common.cancel}</Button>
          {answers.map(([text, act], place) => (
            <Button key={text} look={place ? "plain" : "primary"} onPress={answer(act)}>
              {text}
            </Button>
          ))}
        </div>
      </div>
    </dialog>
  );
}
