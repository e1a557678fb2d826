import { computed, effect, signal } from "@preact/signals";
import { remembered } from "../browser/storage";
import type { Answer } from "../net/api";
import { onDemand } from "../net/onDemand";
import type { Catalogue } from "./en";

export const LANGUAGES = { en: "English", es: "Español", pt: "Português" };
export type Language = keyof typeof LANGUAGES;

const CATALOGUES: Record<Language, { value: Answer<Catalogue> | undefined }> = {
  en: onDemand(async () => (await import("./en")).en),
  es: onDemand(async () => (await import("./es")).es),
  pt: onDemand(async () => (await import("./pt")).pt),
};

export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => code in LANGUAGES) ?? "en";
}

export const chosenLanguage = remembered("language", preferredLanguage(navigator.languages));
export const languageTrouble = computed(() => CATALOGUES[chosenLanguage.value].value?.trouble);

/** It follows the choice once that has loaded. Undefined until there is one to show. */
export const shownLanguage = signal<Language | undefined>();

/** The catalogue on screen, once there is one. A component that calls this follows a change of language. */
export const t = (): Catalogue => CATALOGUES[shownLanguage.value ?? "en"].value?.body as Catalogue;

effect(() => {
  const answer = CATALOGUES[chosenLanguage.value].value;
  if (answer?.body) shownLanguage.value = chosenLanguage.value;
  else if (answer && !shownLanguage.peek() && CATALOGUES.en.value?.body) shownLanguage.value = "en";
  document.documentElement.lang = shownLanguage.peek() ?? "en";
});
