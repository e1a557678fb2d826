import { useEffect, useState } from "preact/hooks";
import { tabState, updateTab } from "../browser/router";
import { DoorScreen } from "../join/DoorScreen";
import { TroubleScreen } from "../join/TroubleScreen";
import { Session } from "../state/session";
import { Waiting } from "../ui/Page";
import { AtTable } from "./AtTable";

const MAX_CODE = 300;

function open(address: string): Session {
  // Unlike decodeURIComponent, this takes a link that a chat app has mangled.
  const code = new URLSearchParams(`code=${address}`).get("code") ?? "";
  const transfer = /move=(\w{1,64})/.exec(location.hash)?.[1];
  // The token leaves the address bar before anyone can copy it from there.
  updateTab({});
  return new Session(code.slice(0, MAX_CODE), transfer);
}

export function TableScreen({ code }: { code: string }) {
  const [session] = useState(() => open(code));
  useEffect(() => () => session.close(), [session]);
  const table = session.table.value;
  const door = session.door.value;
  if (session.ended.value) return <TroubleScreen trouble={session.ended.value} />;
  if (door) return <DoorScreen session={session} door={door} />;
  const dealing = table?.phase === "lobby" && tabState().deal;
  return table && !dealing ? <AtTable session={session} table={table} /> : <Waiting trouble={session.outage.value} />;
}
