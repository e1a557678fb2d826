import { useState } from "preact/hooks";
import { navigate } from "../browser/router";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Field } from "../ui/controls";

/** The server finds the code in whatever is typed or pasted. */
export function CodeForm() {
  const [typed, setTyped] = useState("");
  const find = (event: Event) => {
    event.preventDefault();
    const [code = "", fragment] = typed.trim().split("#");
    const replay = /\/r\/\w+(\/\d+)?/.exec(code)?.[0];
    const table = encodeURIComponent(code.replace(/^.*\/t\//i, "").split(/[/?]/)[0] ?? "");
    if (code) navigate(replay ?? `/t/${table}${fragment ? `#${fragment}` : ""}`);
  };
  return (
    <form class="inline-form" onSubmit={find}>
      <Field
        label={t().home.code}
        hideLabel
        placeholder={t().home.code}
        value={typed}
        autocapitalize="characters"
        spellcheck={false}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button>{t().home.find}</Button>
    </form>
  );
}
