import { t } from "../text";
import { ConfirmButton } from "../ui/Confirm";

/** For a table whose players have left, or do not come. */
export function TakeOver({ onConfirm }: { onConfirm: () => void }) {
  const { door } = t();
  return (
    <ConfirmButton question={door.takeOverAsk} cost={door.takeOverCost} answers={[[door.takeIt, onConfirm]]}>
      {door.takeOver}
    </ConfirmButton>
  );
}
