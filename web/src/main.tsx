import { render } from "preact";
import { route } from "./browser/router";
import { ReplayScreen } from "./replay/ReplayScreen";
import { HowToPlay } from "./rules/HowToPlay";
import { Home } from "./start/Home";
import { TableScreen } from "./table/TableScreen";
import "./styles.css";

function App() {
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
      return <Home />;
  }
}

render(<App />, document.body.appendChild(document.createElement("div")));
