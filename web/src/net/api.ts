import type { Code, Extent, Frames, Home, NewTable, Problem, Replay, TableMade, Welcome } from "../protocol";
import { device } from "./identity";
import { operatorToken } from "./operator";

/** The server's codes, and those that the page gives by itself. */
export type Trouble =
  | Code
  | "offline"
  | "slow"
  | "unsure"
  | "still_sending"
  | "late_call"
  | "must_answer_four"
  | "knock_lapsed"
  | "unknown_page"
  | "link_closed"
  | "link_changed"
  | "stopped_here";
export type Answer<T> = { body: T; trouble?: undefined } | { body?: undefined; trouble: Trouble };

async function request<T>(path: string, method = "GET", sent?: object): Promise<Answer<T>> {
  const secret = await device();
  if (!secret) return { trouble: "offline" };
  try {
    const response = await fetch(`/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${secret}`, "X-Lastcard-Token": operatorToken.value ?? "" },
      signal: AbortSignal.timeout(15_000),
      body: JSON.stringify(sent),
    });
    const body = response.status === 204 ? {} : await response.json();
    return response.ok ? { body } : { trouble: (body as Problem).code ?? "offline" };
  } catch {
    return { trouble: "offline" };
  }
}

export const createTable = (table: NewTable) => request<TableMade>("tables", "POST", table);
export const fetchWelcome = () => request<Welcome>("welcome");
export const share = (extent: Extent) => request<Welcome>("sharing", "PUT", { extent });
export const fetchHome = (skip = 0) => request<Home>(skip ? `home?skip=${skip}` : "home");
export const dropPastMatch = (replay: string) => request<object>(`home/past/${replay}`, "DELETE");
export const fetchReplay = (id: string) => request<Replay>(`replays/${id}`);
export const fetchFrames = (id: string, round: number) => request<Frames>(`replays/${id}/rounds/${round}`);
