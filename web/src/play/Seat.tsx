import type { ComponentChildren } from "preact";
import { Avatar } from "../art/Avatar";
import { Tile } from "../art/CardFace";
import { byRank } from "../game/cards";
import type { Card, SeatInfo } from "../protocol";
import { t } from "../text";
import { shownName } from "../text/sentences";
import { type Box, CARD_ASPECT, styleOf } from "./geometry";

export type Player = Pick<SeatInfo, "id" | "name" | "total"> & Partial<Pick<SeatInfo, "bot" | "attendance">>;

interface Props {
  player: Player;
  box: Box;
  /** The name is under the avatar, or beside it, or beside it and over the cards. */
  arrangement: "under" | "beside" | "face-up";
  you: boolean;
  count: number;
  turn: "now" | "next" | null;
  called: boolean;
  /** In a replay. */
  cards?: Card[];
  children?: ComponentChildren;
}

const MAX_BACKS = 7;
const NARROW_PX = 96;
const MIN_TILE_PX = 14;

export function Seat({ player, box, arrangement, you, count, turn, called, cards, children }: Props) {
  const { table, common, lobby } = t();
  const absence = player.attendance && player.attendance !== "here" && lobby.attendance[player.attendance];
  const backs = Math.min(count, MAX_BACKS);
  const last = count === 1 || called;
  return (
    <li
      class={`seat ${arrangement} ${turn ?? ""} ${absence ? "absent" : ""} ${last ? "last" : ""} ${box.width < NARROW_PX ? "narrow" : ""}`}
      style={{
        ...styleOf(box),
        "--seat-left": `${box.x}px`,
        "--seat-right": `calc(var(--width) - ${box.x + box.width}px)`,
        "--seat": `${arrangement === "beside" ? box.height : Math.min(box.width / 1.04, box.height / 0.98)}px`,
      }}
      aria-current={turn === "now"}
    >
      <div class="portrait">
        {arrangement === "under" && !you && (
          <span class="backs">
            {Array.from({ length: backs }, (_, index) => (
              <i key={index} style={{ "--place": index - (backs - 1) / 2 }} />
            ))}
          </span>
        )}
        <Avatar {...player} />
        <span class="count" role="img" aria-label={t().cards.count(count)}>
          {count}
        </span>
        {absence && <span class="tag absence">{absence}</span>}
        {last && <span class="tag uno">{table.uno}</span>}
        {turn === "next" && <span class="tag next">{table.next}</span>}
      </div>
      <div class="nameplate">
        <bdi title={shownName(player.name)}>{you ? common.you : shownName(player.name)}</bdi>
        <small>{common.points(player.total)}</small>
      </div>
      {cards && <Tiles cards={cards} width={box.width - 2} height={box.height * 0.64} />}
      {children}
    </li>
  );
}

/** As many as can be read. Pressing the seat shows them all. */
function Tiles({ cards, width, height }: { cards: Card[]; width: number; height: number }) {
  const room = (tile: number) => Math.floor(width / tile) * Math.max(1, Math.floor(height / (tile * CARD_ASPECT)));
  let tile = Math.max(MIN_TILE_PX, Math.floor(width / 4));
  while (tile > MIN_TILE_PX && room(tile) < cards.length) tile--;
  // The count of the others takes the room of two.
  const shown = room(tile) < cards.length ? room(tile) - 2 : cards.length;
  return (
    <div class="tiles" style={{ "--tile": `${tile}px` }}>
      {[...cards]
        .sort(byRank)
        .slice(0, shown)
        .map((card, index) => (
          <Tile key={index} card={card} now />
        ))}
      {shown < cards.length && <b class="others">+{cards.length - shown}</b>}
    </div>
  );
}
