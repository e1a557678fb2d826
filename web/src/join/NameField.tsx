import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { playerName } from "../browser/preferences";
import { tabState } from "../browser/router";
import type { Session } from "../state/session";
import { t } from "../text";
import { isUnnamed, shownName } from "../text/sentences";
import { Field } from "../ui/controls";

const PAUSE_MS = 400;

/** A second player on this browser does not take over its owner's name. */
export const rememberedName = (): string => (tabState().guest ? "" : playerName.value);

/** Returns whether it did. */
export function rememberName(name: string): boolean {
  if (tabState().guest || !name.trim()) return false;
  playerName.value = name.trim();
  return true;
}

/** Renames its player as they type. */
export function NameField({ session, current }: { session: Session; current: string }) {
  const asked = session.outbox.all("rename").at(-1)?.name ?? current;
  const [typed, setTyped] = useState(isUnnamed(asked) ? "" : asked);
  const unsent = useRef("");
  const rename = () => {
    const name = unsent.current;
    unsent.current = "";
    if (!name.trim()) return;
    rememberName(name);
    session.send({ t: "rename", name });
  };
  useEffect(() => {
    const timer = setTimeout(rename, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  // The field can go, with its panel or its page, in the middle of that pause.
  useLayoutEffect(() => {
    addEventListener("pagehide", rename);
    return () => {
      removeEventListener("pagehide", rename);
      rename();
    };
  }, []);
  return (
    <Field
      label={t().common.yourName}
      placeholder={shownName(current)}
      value={typed}
      maxLength={32}
      onInput={(event) => {
        unsent.current = event.currentTarget.value;
        setTyped(unsent.current);
      }}
      onChange={rename}
    />
  );
}
