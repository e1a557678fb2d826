import { useMemo } from "preact/hooks";
import { onDemand } from "../net/onDemand";
import { t } from "../text";

const encoder = onDemand(() => import("./squares"));

export function QrCode({ link }: { link: string }) {
  const squaresFor = encoder.value?.body?.squaresFor;
  const squares = useMemo(() => squaresFor?.(link), [squaresFor, link]);
  // Its place is kept while it loads, so that nothing moves under a finger.
  return squares ? (
    <svg class="qr" viewBox={`0 0 ${squares.size} ${squares.size}`} role="img" aria-label={t().invite.qr}>
      <path d={squares.path} />
    </svg>
  ) : (
    <svg class="qr" viewBox="0 0 1 1" aria-hidden="true" />
  );
}
