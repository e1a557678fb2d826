import { fetchReplay } from "../net/api";
import { onDemand } from "../net/onDemand";
import type { Replay } from "../protocol";
import { Alert } from "../ui/Page";
import { useAnswer } from "../ui/requests";

const drawing = onDemand(() => import("./Chart"));

/** It fetches the match's rounds, unless they are `known`. */
export function MatchChart({ id, known }: { id: string; known?: Replay }) {
  const { body: replay, trouble } = useAnswer(async () => (known ? { body: known } : fetchReplay(id)), id);
  const Chart = drawing.value?.body?.Chart;
  const failed = trouble ?? drawing.value?.trouble;
  return replay && Chart ? <Chart replay={replay} /> : failed ? <Alert trouble={failed} /> : null;
}
