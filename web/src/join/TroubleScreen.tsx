import type { Trouble } from "../net/api";
import { t } from "../text";
import { Link } from "../ui/Button";
import { Page } from "../ui/Page";
import { CodeForm } from "./CodeForm";

export function TroubleScreen({ trouble }: { trouble: Trouble }) {
  return (
    <Page title={t().troubles[trouble]}>
      {(trouble === "unknown_table" || trouble === "invitation_changed") && <CodeForm />}
      <Link to="/" class="button primary">
        {t().door.ownGame}
      </Link>
    </Page>
  );
}
