import { load, save } from "../browser/storage";

// While a cluster runs two builds, a page could otherwise reload without end.
const RELOAD_GAP_MS = 10_000;

let timer = 0;

/** Returns whether the server is of this page's build. */
export function reloadUnlessBuild(build: string): boolean {
  clearTimeout(timer);
  if (build === document.querySelector<HTMLMetaElement>("meta[name=build]")?.content) return true;
  const reload = () => {
    save("reloaded", Date.now());
    location.reload();
  };
  timer = setTimeout(reload, Date.now() - load("reloaded", 0) < RELOAD_GAP_MS ? RELOAD_GAP_MS : 0);
  return false;
}
