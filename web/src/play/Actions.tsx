import { isTyping } from "../browser/echoes";
import { shortcutsOn } from "../browser/preferences";
import type { Session } from "../state/session";
import { t } from "../text";
import { Button } from "../ui/Button";
import { useKeys } from "../ui/hooks";
import { type Box, styleOf } from "./geometry";

export function Actions({ session, box }: { session: Session; box: Box }) {
  const { turn } = session;
  const { table } = t();
  const moves = turn.moves.value;
  const hints = session.table.value?.hints;
  const hint = () => hints && moves.length > 0 && session.send({ t: "hint" });
  useKeys((event) => {
    if (!shortcutsOn.value || isTyping(event.target) || session.table.value?.phase !== "playing") return;
    const key = event.key.toLowerCase();
    if (key === "d") turn.draw();
    if (key === "u") turn.call();
    if (key === "h") hint();
  });
  return (
    <div class="actions" style={styleOf(box)}>
      {hints && (
        <Button look="quiet" icon="hint" label={table.hint} off={!moves.length} onPress={hint} aria-keyshortcuts="H" />
      )}
      <button
        type="button"
        class="button draw"
        aria-disabled={!moves.includes("draw")}
        aria-keyshortcuts="D"
        onClick={() => turn.draw()}
      >
        {table.draw}
      </button>
      <button
        type="button"
        class={`button call ${turn.called.value ? "called" : ""}`}
        aria-disabled={!moves.includes("uno")}
        aria-keyshortcuts="U"
        onClick={() => turn.call()}
      >
        {table.call}
      </button>
    </div>
  );
}
