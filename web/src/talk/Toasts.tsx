import type { TableInfo } from "../protocol";
import type { Session } from "../state/session";
import type { Told } from "../state/talk";
import { noticeSentence } from "../text/news";
import { shownName } from "../text/sentences";
import { saying } from "./Bubble";

// These have effects that their own maker should hear of.
const ALWAYS: Told["what"][] = ["removed", "invitation", "vouched_for", "locked", "hosts", "moved"];

/** What has just happened, and what watchers say, who have no seat to say it from. It lets every press through. */
export function Toasts({ session, table }: { session: Session; table: TableInfo }) {
  const you = session.member.value;
  const isNews = ({ what, id, by }: Told) =>
    ALWAYS.includes(what) || (what !== "waiting" && id !== you?.id && by !== you?.name);
  // During a match they lie over the seats.
  const shown = table.match ? 1 : 2;
  const bubbles = session.talk.bubbles.value;
  const speaking = table.match ? table.watchers.filter(({ id }) => bubbles[id]) : [];
  return (
    <div class={`toasts ${table.match ? "aside" : ""}`} role="status" aria-atomic={false}>
      {session.talk.fresh.value
        .filter(isNews)
        .slice(-shown)
        .map((notice) => (
          <p key={`${notice.what} ${notice.id}`}>{noticeSentence(notice)}</p>
        ))}
      {speaking.slice(-shown).map(({ id, name }) => (
        <p key={id} class="bubble">
          <bdi class="speaker">{shownName(name)}</bdi>: <bdi>{saying(bubbles[id])}</bdi>
        </p>
      ))}
    </div>
  );
}
