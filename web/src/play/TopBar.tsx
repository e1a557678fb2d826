import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon";
import { houseRules } from "../game/rules";
import type { Rules } from "../protocol";
import { t } from "../text";

interface Props {
  exit: ComponentChildren;
  title: string;
  tone?: "mine" | "warning" | false;
  clock?: ComponentChildren;
  round?: number;
  rules: Rules;
  children: ComponentChildren;
}

/** Says whose turn it is and what rules are on. Nothing ever covers it. */
export function TopBar({ exit, title, tone, clock, round, rules, children }: Props) {
  const { common, rules: words } = t();
  return (
    <header class="top-bar">
      {exit}
      <div class={`headline ${tone || ""}`}>
        <div>
          <h1 style={{ "--letters": title.length }}>{title}</h1>
          {clock}
        </div>
        <p>
          {round && rules.target > 0 && <span>{common.round(round)}</span>}
          <span class={round && houseRules(rules).length ? "wide-only" : ""}>
            {rules.target ? words.upTo(rules.target) : words.oneRound}
          </span>
          {houseRules(rules).map((rule) => (
            <span key={rule} class="rule" title={words.names[rule]}>
              <Icon name={rule} />
              <span class="wide-only">{words.names[rule]}</span>
            </span>
          ))}
        </p>
      </div>
      <div class="top-bar-tools">{children}</div>
    </header>
  );
}
