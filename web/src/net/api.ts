import type { Code, Frames, Home, NewTable, Problem, Replay, TableMade } from "../protocol";
import { device } from "./identity";

export type Trouble = Code | "offline";
export type Answer<T> = { body: T; trouble?: undefined } | { body?: undefined; trouble: Trouble };

async function request<T>(path: string, sent?: object): Promise<Answer<T>> {
  try {
    const response = await fetch(`/api/${path}`, {
      headers: { Authorization: `Bearer ${device}` },
      signal: AbortSignal.timeout(15_000),
      ...(sent && { method: "POST", body: JSON.stringify(sent) }),
    });
    const body = await response.json();
    return response.ok ? { body } : { trouble: (body as Problem).code };
  } catch {
    return { trouble: "offline" };
  }
}

export const createTable = (table: NewTable) => request<TableMade>("tables", table);
export const fetchHome = () => request<Home>("home");
export const fetchReplay = (id: string) => request<Replay>(`replays/${id}`);
export const fetchFrames = (id: string, round: number) => request<Frames>(`replays/${id}/rounds/${round}`);
