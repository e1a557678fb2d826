// Browsers keep their own SHA-256 from pages that come over plain HTTP.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { MatchInfo } from "../protocol";
import { type Note, noteOf } from "../state/deals";
import { welcome } from "../state/reach";
import { t } from "../text";
import type { Catalogue } from "../text/en";

const LAUNCHER = navigator.userAgent.includes("Windows") ? ".\\play.cmd" : "./play";

type Round = Pick<MatchInfo, "replay" | "round" | "hash" | "entropy"> & { secret?: string };
type Finding = keyof Catalogue["fair"]["findings"];

export interface Checked {
  round?: Round | null;
  nextHash?: string;
}

const ALARMING: Finding[] = ["swapped", "broken", "heard"];

/** What this browser can tell of a round: first of its secret, and then of its own randomness. */
export function findingsOf({ hash, secret, entropy }: Round, note?: Note): Finding[] {
  const [promised, sent = "", , standing] = note ?? [];
  if (promised && promised !== hash) return ["swapped"];
  if (secret !== undefined && bytesToHex(sha256(utf8ToBytes(secret))) !== hash) return ["broken"];
  const ofSecret = secret === undefined ? "sealed" : promised ? "kept" : "consistent";
  return [ofSecret, !promised ? "unseen" : entropy.includes(sent) ? "included" : (standing ?? "away")];
}

export function Findings({ round, nextHash }: Checked) {
  const { fair } = t();
  const command = welcome.value?.command;
  const note = round ? noteOf(round) : undefined;
  const values = [
    [fair.promised, note?.[0] !== round?.hash && note?.[0]],
    [fair.hash, round?.hash],
    [fair.entropy, note?.[1]],
    [fair.secret, round?.secret],
    [fair.nextHash, nextHash],
  ] as const;
  return (
    <div class="stack">
      {round &&
        findingsOf(round, note).map((finding) => (
          <p key={finding} class={ALARMING.includes(finding) ? "alert" : ""}>
            {fair.findings[finding]}
          </p>
        ))}
      <dl>
        {values.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <code>{value}</code>
                </dd>
              </div>
            ),
        )}
      </dl>
      <small>
        {fair.help} {command ? fair.runHere : fair.runThere}{" "}
        <code>{command ?? LAUNCHER} verify lastcard-record.json</code>
      </small>
    </div>
  );
}
