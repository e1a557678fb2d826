import { load, save } from "../browser/storage";
import { randomHex } from "./identity";

// The hashes that this browser was shown before a deal, each with the randomness that it answered.
type Seen = [hash: string, entropy: string][];

const KEPT_DEALS = 300;

export const entropySentFor = (hash: string): string | undefined => new Map(load<Seen>("deals", [])).get(hash);

export function entropyFor(hash: string): string {
  const sent = entropySentFor(hash);
  if (sent) return sent;
  const entropy = randomHex(16);
  save("deals", [...load<Seen>("deals", []), [hash, entropy]].slice(-KEPT_DEALS));
  return entropy;
}
