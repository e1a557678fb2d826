import { botPace } from "../browser/preferences";
import { remembered } from "../browser/storage";
import { STANDARD } from "../game/rules";
import { PaceChoice } from "../lobby/SettingsForm";
import type { Level } from "../protocol";
import { RulesForm } from "../rules/RulesForm";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Choice, optionsOf } from "../ui/controls";

const MAX_BOTS = 9;

/** Remembered, so that "Play now" stays one click. */
export const solo = remembered("solo", { bots: 3, level: "normal" as Level, rules: STANDARD });

export function SoloOptions() {
  const { home, lobby } = t();
  const { bots, level, rules } = solo.value;
  const change = (part: Partial<typeof solo.value>) => {
    solo.value = { ...solo.value, ...part };
  };
  return (
    <section class="paper sheet stack">
      <h2>{home.solo}</h2>
      <div class="row">
        <b class="grow">{home.botCount}</b>
        <Button repeats icon="minus" label={home.fewer} off={bots === 1} onPress={() => change({ bots: bots - 1 })} />
        <output>
          <b>{bots}</b>
        </output>
        <Button
          repeats
          icon="plus"
          label={home.more}
          off={bots === MAX_BOTS}
          onPress={() => change({ bots: bots + 1 })}
        />
      </div>
      <Choice
        label={lobby.level}
        options={optionsOf(lobby.levels)}
        value={level}
        onChange={(level) => change({ level })}
      />
      <PaceChoice value={botPace.value} />
      <h3>{t().rules.title}</h3>
      <RulesForm rules={rules} onChange={(rules) => change({ rules })} />
    </section>
  );
}
