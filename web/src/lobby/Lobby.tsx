import { useState } from "preact/hooks";
import { MAX_SEATS } from "../game/rules";
import { AskToHost } from "../hosting/HostButtons";
import { Invite } from "../invite/Invite";
import { ReplayLink } from "../invite/ReplayLink";
import { NameField } from "../join/NameField";
import type { TableInfo } from "../protocol";
import { RulesForm, RulesSummary } from "../rules/RulesForm";
import { welcome } from "../state/reach";
import type { Session } from "../state/session";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { Button } from "../ui/Button";
import { useFocusWhileShown } from "../ui/hooks";
import { Alert } from "../ui/Page";
import { FairDeal } from "../verify/FairDeal";
import { People } from "./People";
import { SeatOrder } from "./SeatOrder";
import { SettingsForm } from "./SettingsForm";

export function Lobby({ session, table }: { session: Session; table: TableInfo }) {
  const { lobby, invite, settings } = t();
  const hosting = session.isHost.value;
  const name = session.member.value?.name ?? "";
  const [arranging, setArranging] = useState(false);
  // The button that led here has gone, and the focus with it.
  const ref = useFocusWhileShown<HTMLDivElement>();
  const full = table.seats.length === MAX_SEATS;
  // A change shows at once, so that a second one builds on it.
  const rules = session.outbox.all("set_rules").at(-1)?.rules ?? table.rules;
  const invitation = (
    <section class="paper sheet stack">
      <h2>{invite.title}</h2>
      <Invite session={session} table={table} />
    </section>
  );
  const players = (
    <section class="paper sheet stack">
      <div class="row heading">
        <h2 class="grow">
          {lobby.players}{" "}
          <small>
            {table.seats.length}/{MAX_SEATS}
          </small>
        </h2>
        {hosting && (
          <Button repeats icon="plus" off={full} onPress={() => session.send({ t: "add_bot" })}>
            {lobby.addBot}
          </Button>
        )}
      </div>
      <NameField session={session} current={name} />
      {hosting && arranging ? (
        <SeatOrder session={session} table={table} />
      ) : (
        <People session={session} table={table} />
      )}
      {hosting && (table.seats.length > 1 || arranging) && (
        <div class="buttons">
          <Button onPress={() => setArranging(!arranging)}>{arranging ? t().hosting.done : t().hosting.arrange}</Button>
          <Button onPress={() => session.send({ t: "shuffle" })}>{t().hosting.shuffle}</Button>
        </div>
      )}
    </section>
  );
  // With the question of where the friends are, the invitation fills a column.
  const tall = hosting && !!welcome.value?.sharing;
  return (
    <div class="lobby">
      <div class="lobby-scroll" tabIndex={-1} ref={ref}>
        <div class="sheets">
          <div>
            {hosting && invitation}
            {!tall && players}
            {!hosting && invitation}
          </div>
          <div>
            {tall && players}
            <section class="paper sheet stack">
              <h2>{t().rules.title}</h2>
              {hosting ? (
                <RulesForm rules={rules} onChange={(rules) => session.send({ t: "set_rules", rules })} />
              ) : (
                <RulesSummary rules={table.rules} />
              )}
            </section>
            <section class="paper sheet stack">
              <h2>{settings.title}</h2>
              {hosting ? (
                <SettingsForm session={session} settings={table.settings} />
              ) : (
                <p>
                  {settings.clock}: <b>{table.turn_seconds ? t().common.seconds(table.turn_seconds) : settings.off}</b>
                </p>
              )}
              {table.last_replay && <ReplayLink id={table.last_replay}>{lobby.lastMatch}</ReplayLink>}
              <FairDeal nextHash={table.next_hash} />
            </section>
          </div>
        </div>
      </div>
      <div class="bottom-bar">
        <Alert trouble={session.replies.shown.value?.trouble} />
        {hosting ? (
          <button
            type="button"
            class="button primary big"
            aria-disabled={table.seats.length < 2}
            onClick={() => session.send({ t: "start" })}
          >
            {lobby.start}
          </button>
        ) : (
          <>
            {table.host !== null && <p>{lobby.waiting(shownName(session.hostName.value))}</p>}
            <AskToHost session={session} />
          </>
        )}
      </div>
    </div>
  );
}
