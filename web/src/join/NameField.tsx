import { useEffect, useRef, useState } from "preact/hooks";
import { playerName } from "../browser/preferences";
import { tabState } from "../browser/router";
import type { Session } from "../state/session";
import { t } from "../text";
import { Field } from "../ui/controls";

const PAUSE_MS = 400;

/** A second player on this browser does not take over its owner's name. */
export const rememberedName = (): string => (tabState().guest ? "" : playerName.value);

export function rememberName(name: string): void {
  if (!tabState().guest && name.trim()) playerName.value = name.trim();
}

/** Renames its player as they type. */
export function NameField({ session, current }: { session: Session; current: string }) {
  const [typed, setTyped] = useState(current === t().common.player ? "" : current);
  const sent = useRef(typed);
  const rename = (name: string) => {
    if (name === sent.current || !name) return;
    sent.current = name;
    rememberName(name);
    session.send({ t: "rename", name });
  };
  useEffect(() => {
    const timer = setTimeout(() => rename(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Field
      label={t().common.yourName}
      placeholder={current}
      value={typed}
      maxLength={32}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => rename(event.currentTarget.value)}
    />
  );
}
