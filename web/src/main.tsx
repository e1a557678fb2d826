import { render } from "preact";
import { visit } from "./browser/router";
import { ReplayScreen } from "./replay/ReplayScreen";
import { HowToPlay } from "./rules/HowToPlay";
import { Home } from "./start/Home";
import { TableScreen } from "./table/TableScreen";
import "./styles.css";

function App() {
  const { path, number } = visit.value;
  const [, kind = "", rest = ""] = /^\/([^/]*)\/?(.*)$/.exec(path) ?? [];
  switch (kind.toLowerCase()) {
    case "t":
      return <TableScreen key={number} code={rest} />;
    case "r":
      return <ReplayScreen key={number} address={rest} />;
    case "how-to-play":
      return <HowToPlay />;
    default:
      return <Home />;
  }
}

render(<App />, document.body.appendChild(document.createElement("div")));
