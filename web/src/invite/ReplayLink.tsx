import { Icon } from "../art/Icon";

/** It opens in a tab of its own, so that the player stays at the table. */
export function ReplayLink({ id, round = 1, children }: { id: string; round?: number; children: string }) {
  return (
    <a class="button plain" href={`/r/${id}/${round}`} target="_blank" rel="noopener">
      <Icon name="play" />
      {children}
    </a>
  );
}
