import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { t } from "../text";

const URGENT_SECONDS = 5;

/** `deadline` is by `performance.now()`. */
export function Clock({ deadline, label }: { deadline: number; label: string }) {
  const [, redraw] = useState(0);
  const left = Math.max(0, deadline - performance.now());
  useEffect(() => {
    const timer = left && setTimeout(() => redraw(left), (left % 1000) + 10);
    return () => clearTimeout(timer);
  });
  const seconds = Math.ceil(left / 1000);
  return (
    <span
      class={`clock ${seconds <= URGENT_SECONDS ? "urgent" : ""}`}
      role="timer"
      aria-label={`${label} ${t().common.seconds(seconds)}`}
    >
      <Icon name="clock" />
      {seconds}
    </span>
  );
}
