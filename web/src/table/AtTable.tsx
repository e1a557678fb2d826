import { useEffect, useState } from "preact/hooks";
import type { IconName } from "../art/Icon";
import { noteSeen } from "../browser/preferences";
import { keepScreenOn } from "../browser/wakeLock";
import { goalOf } from "../game/rules";
import { questionFor, Requests } from "../hosting/Requests";
import { Invite } from "../invite/Invite";
import { CutOff } from "../invite/Where";
import { OtherPlayers } from "../join/OtherPlayers";
import { Watching } from "../join/Watching";
import { Lobby } from "../lobby/Lobby";
import { LiveTable } from "../play/LiveTable";
import { MoveLog } from "../play/MoveLog";
import { playSound } from "../play/sound";
import { TopBar } from "../play/TopBar";
import type { TableInfo } from "../protocol";
import { Guide } from "../rules/Guide";
import type { Session } from "../state/session";
import { Chat } from "../talk/Chat";
import { Toasts } from "../talk/Toasts";
import { t } from "../text";
import { shownName, whoAtSeats } from "../text/sentences";
import { Button } from "../ui/Button";
import { Clock } from "../ui/Clock";
import { useTitle } from "../ui/hooks";
import { Panel } from "../ui/Panel";
import { LeaveButton } from "./LeaveButton";
import { Menu } from "./Menu";

type PanelName = "guide" | "talk" | "menu" | "invite";

interface Props {
  session: Session;
  table: TableInfo;
}

function headline({ session, table }: Props): { title: string; tone?: "mine" | "warning" } {
  const words = t().table;
  const onTurn = session.scene.board.value?.turn ?? 0;
  if (session.outage.value) return { title: t().common.reconnecting, tone: "warning" };
  if (table.phase === "lobby") return { title: t().lobby.title };
  if (table.paused) return { title: words.paused };
  if (table.phase !== "playing") return { title: table.phase === "finished" ? words.matchOver : words.roundOver };
  if (onTurn === session.seat.value) return { title: words.yourTurn, tone: "mine" };
  if (session.turn.moves.value.length) return { title: words.canJump, tone: "mine" };
  return { title: words.turnOf(shownName(table.seats[onTurn]?.name ?? "")) };
}

/** All that someone who has joined sees: the top bar, the lobby or the game, and the panels. */
export function AtTable({ session, table }: Props) {
  const { common, table: words } = t();
  const [panel, setPanel] = useState<PanelName | null>(null);
  const { title, tone } = headline({ session, table });
  const question = questionFor({ session, table });
  useTitle(question ?? (tone ? title : ""));
  useEffect(keepScreenOn, []);
  useEffect(() => {
    if (question) playSound("knock");
  }, [!question]);
  useEffect(() => {
    if (tone === "mine") playSound("turn", 300);
  }, [tone]);

  const titles = { guide: common.howToPlay, talk: words.talk, menu: words.menu, invite: t().invite.title };
  const opener = (name: PanelName, icon: IconName, unread = false) => (
    <Button
      look="quiet"
      icon={icon}
      label={unread ? words.unread : titles[name]}
      data-unread={unread}
      aria-expanded={panel === name}
      onPress={() => setPanel(panel === name ? null : name)}
    />
  );
  const deadline = table.phase === "playing" && !session.outage.value ? session.deadline.value : null;
  return (
    <div class="table-screen">
      <TopBar
        exit={<LeaveButton session={session} table={table} />}
        title={title}
        tone={tone}
        clock={deadline !== null && <Clock deadline={deadline} label={words.timeLeft} />}
        round={table.match?.round}
        rules={table.rules}
      >
        {opener("guide", "help")}
        {opener("talk", "chat", session.talk.unread.value)}
        {opener("menu", "menu")}
      </TopBar>
      <section class="requests" aria-live="polite" aria-label={t().hosting.requests}>
        {table.match && !session.outage.value && (
          <CutOff session={session} table={table} onInvite={() => setPanel("invite")} />
        )}
        <Requests session={session} table={table} />
      </section>
      <main>
        <div class="table-column">
          <Notice session={session} table={table} />
          <Watching session={session} table={table} />
          <div class="table-area">
            {table.match ? <LiveTable session={session} table={table} /> : <Lobby session={session} table={table} />}
            <Toasts session={session} table={table} />
          </div>
        </div>
        {panel && (
          <Panel
            key={panel}
            title={titles[panel]}
            trouble={session.replies.shown.value?.trouble}
            onClose={() => setPanel(null)}
          >
            {panel === "guide" && <Guide rules={table.rules} hints={table.hints} />}
            {panel === "talk" && <Chat session={session} />}
            {panel === "talk" && <MoveLog scene={session.scene} whoAt={whoAtSeats(table.seats, session.seat.value)} />}
            {panel === "invite" && <Invite session={session} table={table} />}
            {panel === "menu" && <Menu session={session} table={table} />}
          </Panel>
        )}
      </main>
    </div>
  );
}

/** One line under the top bar. It pushes the game down, and so covers nothing. */
function Notice({ session, table }: Props) {
  const { common, door, rules, troubles } = t();
  const mine = table.seats[session.seat.value];
  const outage = session.outageAdvice.value;
  const [noting, setNoting] = useState(!noteSeen.value);
  const showNote = noting && mine !== undefined && table.phase === "playing";
  useEffect(() => {
    if (showNote) noteSeen.value = true;
    else if (noteSeen.value) setNoting(false);
  }, [showNote]);
  const stay = () => {
    session.returned.value = false;
  };
  return (
    <div role="status">
      {outage && outage !== "offline" ? (
        <p class="notice">{troubles[outage]}</p>
      ) : session.returned.value && mine ? (
        <div class="notice">
          <p>{door.back(shownName(mine.name))}</p>
          <OtherPlayers session={session} table={table} />
          <Button look="quiet" icon="close" label={common.close} onPress={stay} />
        </div>
      ) : (
        showNote && (
          <div class="notice note">
            <p>
              {t().table.note} <b>{rules.goal[goalOf(table.rules)]}</b>
            </p>
            <Button onPress={() => setNoting(false)}>{common.gotIt}</Button>
          </div>
        )
      )}
    </div>
  );
}
