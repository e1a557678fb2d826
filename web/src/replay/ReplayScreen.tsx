import { TroubleScreen } from "../join/TroubleScreen";
import { fetchReplay } from "../net/api";
import { onDemand } from "../net/onDemand";
import { clamp } from "../play/geometry";
import { Waiting } from "../ui/Page";
import { isFinal, useAnswer } from "../ui/requests";

const viewer = onDemand(() => import("./ReplayViewer"));

/** `address` is a replay's id, and perhaps a round and a move. The replay and its viewer load side by side. */
export function ReplayScreen({ address }: { address: string }) {
  const [, id = "-", round = "1", move = "0"] = /(\w+)(?:\/(\d+))?(?:\/(\d+))?/.exec(address) ?? [];
  const { body: replay, trouble } = useAnswer(() => fetchReplay(id), id);
  const ReplayViewer = viewer.value?.body?.ReplayViewer;
  if (trouble && isFinal(trouble)) return <TroubleScreen trouble={trouble} />;
  if (!replay || !ReplayViewer) return <Waiting trouble={trouble ?? viewer.value?.trouble} />;
  const start = { round: clamp(Number(round), 1, replay.rounds.length), move: Number(move) };
  return <ReplayViewer id={id} replay={replay} start={start} />;
}
