import { render } from "preact";
import { ignoreEchoes } from "./browser/echoes";
import { route } from "./browser/router";
import { TroubleScreen } from "./join/TroubleScreen";
import { device } from "./net/identity";
import { ReplayScreen } from "./replay/ReplayScreen";
import { HowToPlay } from "./rules/HowToPlay";
import { Home } from "./start/Home";
import { TableScreen } from "./table/TableScreen";
import { languageTrouble, shownLanguage } from "./text";
import "./styles.css";

function App() {
  // A blank page for a moment is better than a flash of English.
  if (!shownLanguage.value) return languageTrouble.value && <p class="page waiting">Cannot reach the server.</p>;
  const { path, navigations } = route.value;
  const [, kind = "", rest = ""] = /^\/([^/]*)\/?(.*)$/.exec(path) ?? [];
  switch (kind.toLowerCase()) {
    case "t":
      return <TableScreen key={navigations} code={rest} />;
    case "r":
      return <ReplayScreen key={navigations} address={rest} />;
    case "how-to-play":
      return <HowToPlay />;
    default:
      return path === "/" ? (
        <Home />
      ) : (
        <TroubleScreen trouble="unknown_page" code={path.split("/").filter(Boolean).pop()} />
      );
  }
}

// At once, so that no press waits for it.
device();
ignoreEchoes();
render(<App />, document.body.appendChild(document.createElement("div")));
