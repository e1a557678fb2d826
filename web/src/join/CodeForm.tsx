import { navigate } from "../browser/router";
import { draft } from "../browser/storage";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Field } from "../ui/controls";

// In characters, so that it fits in an address and in a hello. A code tends to come last.
export const MAX_CODE = 600;
const MAX_TYPED = 5000;

/** Where a code, a link or a whole message leads. The server finds the code in whatever holds no link. */
function pathFor(pasted: string): string {
  // Some apps wrap a link in one of their own.
  const typed = pasted.replace(/%2F/gi, "/");
  const replay = /\/r\/[0-9a-f]{12,}(\/\d+){0,2}/.exec(typed)?.[0];
  const linked = /\/t\/([\w%-]+)/i.exec(typed)?.[1];
  const move = /#move=\w+/.exec(typed)?.[0] ?? "";
  if (replay && !linked) return replay;
  // Only letters and digits matter, and a path of dots would be no path.
  const words = typed.replace(move, "").replace(/[^\p{L}\p{N}-]+/gu, " ");
  return `/t/${linked ?? encodeURIComponent([...words.trim()].slice(-MAX_CODE).join(""))}${move}`;
}

export function CodeForm({ first = "" }: { first?: string }) {
  const { text: typed = first, keep } = draft(`code ${location.pathname}`);
  const find = (event: Event) => {
    event.preventDefault();
    keep();
    if (typed.trim()) navigate(pathFor(typed), { typed });
  };
  return (
    <form class="inline-form" onSubmit={find}>
      <Field
        label={t().home.code}
        hideLabel
        placeholder={t().home.code}
        value={typed}
        maxLength={MAX_TYPED}
        autocapitalize="characters"
        spellcheck={false}
        onInput={(event) => keep(event.currentTarget.value)}
      />
      <Button>{t().home.find}</Button>
    </form>
  );
}
