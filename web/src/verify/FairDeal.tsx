import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { onDemand } from "../net/onDemand";
import { t } from "../text";
import { Alert } from "../ui/Page";
import type { Checked } from "./Findings";

const findings = onDemand(() => import("./Findings"));

export function FairDeal(props: Checked) {
  const [open, setOpen] = useState(false);
  const { body, trouble } = (open && findings.value) || {};
  return (
    <details class="fair" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="shield" />
        {t().fair.title}
      </summary>
      {body ? <body.Findings {...props} /> : <Alert trouble={trouble} />}
    </details>
  );
}
