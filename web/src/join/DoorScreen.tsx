import { useState } from "preact/hooks";
import type { Door } from "../protocol";
import { RulesSummary } from "../rules/RulesForm";
import type { Session } from "../state/session";
import { t } from "../text";
import { bidiIsolated } from "../text/sentences";
import { Button, Link } from "../ui/Button";
import { Field } from "../ui/controls";
import { Alert, Page } from "../ui/Page";
import { rememberedName, rememberName } from "./NameField";

export function DoorScreen({ session, door }: { session: Session; door: Door }) {
  const words = t().door;
  const [name, setName] = useState(rememberedName);
  const open = door.state === "open";
  const enter = (event: Event) => {
    event.preventDefault();
    rememberName(name);
    session.send({ t: open ? "join" : "watch", name });
  };
  return (
    <Page title={words.title(bidiIsolated(door.host))}>
      <p>{words[door.state]}</p>
      <ul class="names" aria-label={t().lobby.players}>
        {door.names.map((other) => (
          <li key={other} class="chip">
            <bdi>{other}</bdi>
          </li>
        ))}
      </ul>
      {door.state !== "locked" && (
        <form class="stack" onSubmit={enter}>
          <Field
            label={t().common.yourName}
            value={name}
            maxLength={32}
            enterKeyHint="go"
            ref={focusOnce}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Button look="primary">{open ? words.join : words.watch}</Button>
        </form>
      )}
      <Alert trouble={session.refusal.value?.trouble ?? session.outage.value} />
      {!open && (
        <Link to="/" class="button plain">
          {words.ownGame}
        </Link>
      )}
      <RulesSummary rules={door.rules} />
    </Page>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}
