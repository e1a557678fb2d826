import { TroubleScreen } from "../join/TroubleScreen";
import { fetchReplay } from "../net/api";
import { onDemand } from "../net/onDemand";
import { clamp } from "../play/geometry";
import { useAnswer } from "../ui/hooks";
import { Waiting } from "../ui/Page";

const viewer = onDemand(() => import("./ReplayViewer"));

/** `address` is a replay's id, and perhaps a slash and a round. The replay and its viewer load side by side. */
export function ReplayScreen({ address }: { address: string }) {
  const [, id = "-", round = "1"] = /(\w+)(?:\/(\d+))?/.exec(address) ?? [];
  const answer = useAnswer(() => fetchReplay(id), id);
  const ReplayViewer = viewer.value?.body?.ReplayViewer;
  if (answer?.trouble) return <TroubleScreen trouble={answer.trouble} />;
  if (!answer || !ReplayViewer) return <Waiting trouble={viewer.value?.trouble} />;
  return <ReplayViewer id={id} replay={answer.body} firstRound={clamp(Number(round), 1, answer.body.rounds.length)} />;
}
