// @vitest-environment node
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { parseSync, Visitor } from "vite";
import { expect, test } from "vitest";

/** Everything directly in src/, lowest first. Each may import only from itself and from those before it. */
const ORDER = [
  ...["protocol", "browser", "net", "game", "state", "text", "art", "ui"],
  ...["rules", "verify", "talk", "hosting", "invite", "join", "lobby", "scores", "play", "replay", "table", "start"],
  ...["styles", "main"],
];

/** "ui" for "ui/Button.tsx", and "main" for "main.tsx". */
const layerOf = (path) => path.split(/[/.]/)[0];

function importsIn(path, code) {
  const sources = [];
  const note = ({ source }) => source && sources.push(source.value ?? source.quasis[0].value.cooked);
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    TSImportType: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
  }).visit(parseSync(path, code).program);
  return sources.filter((source) => source.startsWith(".")).map((source) => posix.join(path, "..", source));
}

function faultsIn(path, code) {
  const own = ORDER.indexOf(layerOf(path));
  if (own < 0) return [`${layerOf(path)} is missing from ORDER`];
  const imports = /\.tsx?$/.test(path) ? importsIn(path, code) : [];
  return imports.filter((target) => ORDER.indexOf(layerOf(target)) > own).map((target) => `${path} imports ${target}`);
}

test("imports point one way", () => {
  const paths = readdirSync("src", { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /\.(tsx?|css)$/.test(path));
  expect(paths.flatMap((path) => faultsIn(path, readFileSync(`src/${path}`, "utf8")))).toEqual([]);
  expect(new Set(paths.map(layerOf))).toEqual(new Set(ORDER));
});

test.each([
  'import { Stage } from "../play/Stage";',
  'import "../play/Stage";',
  'import type { Stage } from "../play/Stage";',
  'type Module = typeof import("../play/Stage");',
  'const load = () => import("../play/Stage");',
  'export { Stage } from "../play/Stage";',
  'export * from "../net/../play/Stage";',
])("an upward import is a fault: %s", (code) => {
  expect(faultsIn("ui/Button.tsx", code)).toEqual(["ui/Button.tsx imports play/Stage"]);
  expect(faultsIn("replay/Viewer.tsx", code)).toEqual([]);
});

test("a folder with no place in the order is a fault", () => {
  expect(faultsIn("extras/Thing.tsx", "")).toEqual(["extras is missing from ORDER"]);
});
