/** Someone in a sentence. */
export interface Who {
  name: string;
  you: boolean;
}

/** Makes a sentence from a language's word for "you" and the two forms of its verb. */
export const conjugator =
  (pronoun: string) =>
  (who: Who, second: string, third: string): string =>
    who.you ? `${pronoun}${second}` : `${who.name} ${third}`;

export const count = (n: number, one: string, many: string): string => `${n} ${n === 1 ? one : many}`;

/** Keeps a right-to-left name from reordering the sentence around it. */
export const bidiIsolated = (name: string): string => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);
