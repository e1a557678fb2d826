import { goalOf, houseRules, isOn, PRESETS, type Preset, presetOf, SWITCHES, switched } from "../game/rules";
import type { Rules } from "../protocol";
import { t } from "../text";
import { Choice, Switch } from "../ui/controls";
import { RuleList } from "./Guide";

const TARGETS = [0, 100, 250, 500, 1000];

export function RulesForm({ rules, onChange }: { rules: Rules; onChange: (rules: Rules) => void }) {
  const words = t().rules;
  return (
    <>
      <Choice
        label={words.preset}
        hideLabel
        help={words.presetHelp[presetOf(rules) ?? "custom"]}
        options={(Object.keys(PRESETS) as Preset[]).map((preset) => [preset, words.presets[preset]])}
        value={presetOf(rules)}
        onChange={(preset) => onChange(PRESETS[preset])}
      />
      <div>
        {SWITCHES.map((rule) => (
          <Switch
            key={rule}
            icon={rule}
            label={words.names[rule]}
            help={words.help[rule]}
            on={isOn(rules, rule)}
            onChange={(on) => onChange(switched(rules, rule, on))}
          />
        ))}
      </div>
      <Choice
        label={words.length}
        help={rules.target ? words.lengthHelp : words.goal.out}
        options={TARGETS.map((target) => [target, target ? `${target}` : words.oneRound])}
        value={rules.target}
        onChange={(target) => onChange({ ...rules, target })}
      />
    </>
  );
}

export function RulesSummary({ rules }: { rules: Rules }) {
  const words = t().rules;
  return (
    <>
      <p>
        <b>{words.presets[presetOf(rules) ?? "custom"]}</b> · {rules.target ? words.upTo(rules.target) : words.oneRound}{" "}
        · {words.goal[goalOf(rules)]}
      </p>
      {houseRules(rules).length > 0 && <RuleList rules={houseRules(rules)} />}
    </>
  );
}
