import { useState } from "preact/hooks";
import { HeroCards, Wordmark } from "../art/Logo";
import { botPace, playerName } from "../browser/preferences";
import { navigate } from "../browser/router";
import { presetOf } from "../game/rules";
import { CodeForm } from "../join/CodeForm";
import { createTable } from "../net/api";
import type { NewTable, Settings } from "../protocol";
import { t } from "../text";
import { Button, Link } from "../ui/Button";
import { useTitle } from "../ui/hooks";
import { Alert, LanguageChoice } from "../ui/Page";
import { useRequest } from "../ui/requests";
import { MyGames } from "./MyGames";
import { OpenToFriends } from "./OpenToFriends";
import { SoloOptions, solo } from "./SoloOptions";

export function Home() {
  const { home, common, lobby, rules: words } = t();
  const { run, busy, trouble } = useRequest();
  const [adjusting, setAdjusting] = useState(false);
  const { bots, level, rules } = solo.value;
  useTitle("");

  const open = async (table: NewTable) => {
    // The server fills in the rest, and so an older node is sent nothing that it does not know.
    const settings = { pace_ms: botPace.value } as Settings;
    const made = await run(async () => {
      const answer = await createTable({ ...table, settings, name: playerName.value || undefined });
      // The server may refuse a remembered name, and this screen has no box to change it in.
      return answer.trouble?.startsWith("name_") ? createTable({ ...table, settings }) : answer;
    });
    if (made) navigate(`/t/${made.code}`, { known: true, deal: table.bots !== undefined });
  };
  return (
    <div class="page home">
      <main>
        <div class="hero">
          <HeroCards />
          <h1>
            <Wordmark />
          </h1>
          <p>{home.tagline}</p>
        </div>
        <div class="stack start-options">
          <Button look="primary" off={busy} onPress={() => open({ bots: Array(bots).fill(level), rules })}>
            {home.playNow}
          </Button>
          <Button look="quiet" icon="sliders" aria-expanded={adjusting} onPress={() => setAdjusting(!adjusting)}>
            {home.bots(bots)} · {lobby.levels[level]} · {words.presets[presetOf(rules) ?? "custom"]}
          </Button>
          {adjusting && <SoloOptions />}
          <Button off={busy} onPress={() => open({})}>
            {home.withFriends}
          </Button>
          <Alert trouble={trouble} />
          <CodeForm />
          <OpenToFriends />
          <MyGames />
        </div>
      </main>
      <footer>
        <Link to="/how-to-play">{common.howToPlay}</Link>
        <LanguageChoice hideLabel />
        <small>{home.legal}</small>
      </footer>
    </div>
  );
}
