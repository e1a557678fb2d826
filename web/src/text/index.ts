import { effect } from "@preact/signals";
import { remembered } from "../browser/storage";
import { type Catalogue, en } from "./en";
import { es } from "./es";
import { pt } from "./pt";

export const CATALOGUES = { en, es, pt } satisfies Record<string, Catalogue>;
export type Language = keyof typeof CATALOGUES;

export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => code in CATALOGUES) ?? "en";
}

export const language = remembered("language", preferredLanguage(navigator.languages));

/** The catalogue in force. A component that calls this follows a change of language. */
export const t = (): Catalogue => CATALOGUES[language.value];

effect(() => {
  document.documentElement.lang = language.value;
});
