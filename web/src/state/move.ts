import { signal } from "@preact/signals";
import type { Code, Hello } from "../protocol";

export type MoveStage =
  { at: "checking" | "moving" } | { at: "offered"; name: string } | { at: "refused"; why: Code } | null;

/** A link that moves a seat to this device. Loading it only asks about it, as previews and scanners load links too. */
export class SeatMove {
  readonly stage;

  constructor(readonly token?: string) {
    this.stage = signal<MoveStage>(token ? { at: "checking" } : null);
  }

  hello(): Pick<Hello, "transfer" | "preview"> {
    const at = this.stage.value?.at;
    return at && at !== "refused" ? { transfer: this.token, preview: at !== "moving" } : {};
  }
}
