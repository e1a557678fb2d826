import { t } from "../text";
import { Link } from "../ui/Button";
import { Page } from "../ui/Page";
import { Guide } from "./Guide";

export function HowToPlay() {
  return (
    <Page title={t().common.howToPlay} wide>
      <Guide />
      <Link to="/" class="button primary">
        {t().door.ownGame}
      </Link>
    </Page>
  );
}
