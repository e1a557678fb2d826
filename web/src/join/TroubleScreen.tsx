import { navigate, tabState } from "../browser/router";
import type { Trouble } from "../net/api";
import { t } from "../text";
import { Button, Link } from "../ui/Button";
import { Page } from "../ui/Page";
import { CodeForm } from "./CodeForm";

export function TroubleScreen({ trouble }: { trouble: Trouble }) {
  return (
    <Page title={t().troubles[trouble]}>
      {(trouble === "unknown_table" || trouble === "invitation_changed") && <CodeForm />}
      {trouble === "seat_moved" && (
        <Button onPress={() => navigate(location.pathname, tabState())}>{t().move.toTable}</Button>
      )}
      <Link to="/" class="button primary">
        {t().door.ownGame}
      </Link>
    </Page>
  );
}
