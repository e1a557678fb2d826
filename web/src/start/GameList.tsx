import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Answer, Trouble } from "../net/api";
import { t } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Confirm";
import { Alert } from "../ui/Page";

export interface Row {
  id: string;
  /** Tells it from the others, for a screen reader. */
  title: string;
  link: ComponentChildren;
}

interface Props {
  title: string;
  first: Row[];
  total: number;
  fetchMore: (skip: number) => Promise<Answer<Row[]>>;
  drop: (id: string) => Promise<Answer<object>>;
  dropCost: string;
  children?: ComponentChildren;
}

/** One of the home page's lists, a stretch at a time. */
export function GameList({ title, first, total, fetchMore, drop, dropCost, children }: Props) {
  const { home } = t();
  const [later, setLater] = useState<Row[]>([]);
  const [dropped, setDropped] = useState<string[]>([]);
  const [ended, setEnded] = useState(false);
  const [trouble, setTrouble] = useState<Trouble>();
  const rows = [...new Map([...first, ...later].map((row) => [row.id, row])).values()].filter(
    ({ id }) => !dropped.includes(id),
  );
  const unshown = ended ? 0 : total - rows.length;

  const showMore = async () => {
    const { body, trouble } = await fetchMore(rows.length);
    setTrouble(trouble);
    // Games that the server cannot read are counted, and never listed.
    setEnded(body?.every(({ id }) => rows.some((row) => row.id === id)) ?? false);
    setLater([...rows, ...(body ?? [])]);
  };
  const dropRow = async (id: string) => {
    const { trouble } = await drop(id);
    setTrouble(trouble);
    if (!trouble) setDropped((before) => [...before, id]);
  };
  if (!rows.length && unshown <= 0) return null;
  return (
    <section class="paper sheet stack">
      <h2>{title}</h2>
      {children}
      <ul class="games">
        {rows.map(({ id, title, link }) => (
          <li key={id}>
            {link}
            <ConfirmButton
              look="quiet"
              icon="close"
              label={home.drop(title)}
              question={home.dropAsk}
              cost={dropCost}
              answers={[[home.dropIt, () => dropRow(id)]]}
            />
          </li>
        ))}
      </ul>
      {unshown > 0 && <Button onPress={showMore}>{home.showMore(unshown)}</Button>}
      <Alert trouble={trouble} />
    </section>
  );
}
