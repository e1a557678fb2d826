import { fetchReplay } from "../net/api";
import { onDemand } from "../net/onDemand";
import type { ReplayRound } from "../protocol";
import { Alert } from "../ui/Page";
import { useAnswer } from "../ui/requests";

const drawing = onDemand(() => import("./Chart"));

export const totalsBefore = (round?: ReplayRound): number[] =>
  round?.totals.map((total, seat) => total - (round.points?.[seat] ?? 0)) ?? [];

export function MatchChart({ id }: { id: string }) {
  const { body: replay, trouble } = useAnswer(() => fetchReplay(id), id);
  const Chart = drawing.value?.body?.Chart;
  const failed = trouble ?? drawing.value?.trouble;
  return replay && Chart ? <Chart replay={replay} /> : failed ? <Alert trouble={failed} /> : null;
}
