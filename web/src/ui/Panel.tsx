import type { ComponentChildren } from "preact";
import type { Trouble } from "../net/api";
import { t } from "../text";
import { Button } from "./Button";
import { useFocusWhileShown, useKeys } from "./hooks";

interface Props {
  title: string;
  onClose: () => void;
  /** It stays in sight, however far the panel is scrolled. The screen beside it reads it out. */
  trouble?: Trouble;
  children: ComponentChildren;
}

/** It opens under the top bar, and is not modal: the game goes on beside it. */
export function Panel({ title, onClose, trouble, children }: Props) {
  const ref = useFocusWhileShown<HTMLDivElement>();
  useKeys((event) => event.key === "Escape" && onClose());
  return (
    <div class="panel paper" role="dialog" aria-label={title} tabIndex={-1} ref={ref}>
      <div class="panel-head">
        <h2>{title}</h2>
        <Button look="quiet" icon="close" label={t().common.close} onPress={onClose} />
      </div>
      <Scroller class="panel-body stack" label={title}>
        {children}
      </Scroller>
      {trouble && <p class="alert">{t().troubles[trouble]}</p>}
    </div>
  );
}

/** A region that a keyboard can scroll. */
export function Scroller({ label, ...rest }: { label: string; class: string; children: ComponentChildren }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls only what has the focus.
  return <section tabIndex={0} aria-label={label} {...rest} />;
}
