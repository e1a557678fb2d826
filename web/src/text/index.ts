import { computed, effect, signal } from "@preact/signals";
import { remembered } from "../browser/storage";
import type { Answer } from "../net/api";
import { onDemand } from "../net/onDemand";
import { type Catalogue, en } from "./en";

export const LANGUAGES = { en: "English", es: "Español", pt: "Português" };
export type Language = keyof typeof LANGUAGES;

// English is always there, to fall back on.
const CATALOGUES: Record<Language, { value: Answer<Catalogue> | undefined }> = {
  en: { value: { body: en } },
  es: onDemand(async () => (await import("./es")).es),
  pt: onDemand(async () => (await import("./pt")).pt),
};

export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => code in LANGUAGES) ?? "en";
}

export const chosenLanguage = remembered("language", preferredLanguage(navigator.languages));
export const languageTrouble = computed(() => CATALOGUES[chosenLanguage.value].value?.trouble);

/** It follows the choice once that has loaded. Undefined until the first choice has loaded or failed. */
export const shownLanguage = signal<Language | undefined>();

/** The catalogue on screen. A component that calls this follows a change of language. */
export const t = (): Catalogue => CATALOGUES[shownLanguage.value ?? "en"].value?.body ?? en;

effect(() => {
  const answer = CATALOGUES[chosenLanguage.value].value;
  if (answer) shownLanguage.value = answer.body ? chosenLanguage.value : (shownLanguage.peek() ?? "en");
  document.documentElement.lang = shownLanguage.peek() ?? "en";
});
