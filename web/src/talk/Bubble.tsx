import type { Session } from "../state/session";
import { t } from "../text";

/** What someone has just said. */
export function Bubble({ session, id }: { session: Session; id: number }) {
  const said = session.talk.bubbles.value[id];
  return said ? <bdi class="bubble">{said.t === "chat" ? said.text : t().talk.reactions[said.reaction]}</bdi> : null;
}
