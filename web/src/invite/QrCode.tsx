import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../text";

export function QrCode({ link }: { link: string }) {
  const [size, squares] = useMemo(() => {
    const { size, data } = encode(link, { border: 3, ecc: "M" });
    return [size, data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("")];
  }, [link]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t().invite.qr}>
      <path d={squares} />
    </svg>
  );
}
