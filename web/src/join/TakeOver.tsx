import { t } from "../text";
import { ConfirmButton } from "../ui/Confirm";

/** For a match that all its people have left. */
export function TakeOver({ onConfirm }: { onConfirm: () => void }) {
  const { door } = t();
  return (
    <ConfirmButton
      look="primary"
      question={door.takeOverAsk}
      cost={door.takeOverCost}
      answers={[[door.takeIt, onConfirm]]}
    >
      {door.takeOver}
    </ConfirmButton>
  );
}
