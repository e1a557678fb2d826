import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Answer } from "../net/api";
import { t } from "../text";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Confirm";
import { Alert } from "../ui/Page";
import { useRequest } from "../ui/requests";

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
  const { run, trouble, tell } = useRequest();
  const section = useRef<HTMLElement>(null);
  const rows = [...new Map([...first, ...later].map((row) => [row.id, row])).values()].filter(
    ({ id }) => !dropped.includes(id),
  );
  const unshown = ended ? 0 : total - rows.length;

  const showMore = async () => {
    const body = await run(() => fetchMore(rows.length));
    if (!body) return;
    // Games that the server cannot read are counted, and never listed.
    setEnded(body.every(({ id }) => rows.some((row) => row.id === id)));
    setLater([...rows, ...body]);
  };
  const dropRow = async (id: string) => {
    // The row's button, which has the focus, is about to go.
    section.current?.focus({ preventScroll: true });
    const answer = await drop(id);
    if (answer.body) setDropped((before) => [...before, id]);
    else tell(answer.trouble);
  };
  if (!rows.length && unshown <= 0) return null;
  return (
    <section class="paper sheet stack" tabIndex={-1} ref={section}>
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
