import type { ChatLine, Reacted } from "../protocol";
import type { Session } from "../state/session";
import { t } from "../text";

export const saying = (said?: ChatLine | Reacted) =>
  said && (said.t === "chat" ? said.text : t().talk.reactions[said.reaction]);

/** What someone has just said. */
export function Bubble({ session, id }: { session: Session; id: number }) {
  const said = saying(session.talk.bubbles.value[id]);
  return said ? <bdi class="bubble">{said}</bdi> : null;
}
