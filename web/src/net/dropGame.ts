import type { Answer, Trouble } from "./api";
import { Connection } from "./connection";

const NO_SEAT_THERE: Trouble[] = ["left", "unknown_table", "invitation_changed"];

/** Leaves a table for good. That is the table's business, so it takes a short visit. */
export function dropGame(code: string): Promise<Answer<object>> {
  return new Promise((resolve) => {
    const end = (answer: Answer<object>) => {
      connection.close();
      resolve(answer);
    };
    const connection = new Connection({
      hello: (device) => ({ t: "hello", device, code }),
      receive(message) {
        if (message.t === "view") connection.send({ t: "leave", drop: true });
        if (message.t === "door") end({ body: {} });
        if (message.t === "closed")
          end(NO_SEAT_THERE.includes(message.code) ? { body: {} } : { trouble: message.code });
      },
      // After `receive`, which may yet say why.
      dropped: () => queueMicrotask(() => end({ trouble: "offline" })),
    });
  });
}
