import { navigate, tabState } from "../browser/router";
import { guestsAt, randomHex } from "../net/identity";
import { t } from "../text";
import { Button } from "../ui/Button";

/** For people who share one browser. */
export function OtherPlayers({ code }: { code: string }) {
  const { door } = t();
  const enter = (guest: string) => () => navigate(`/t/${code}`, { guest, known: true });
  return (
    <>
      {guestsAt(code)
        .filter(({ secret }) => secret !== tabState().guest)
        .map(({ secret, name }) => (
          <Button key={secret} onPress={enter(secret)}>
            {door.playAs(name)}
          </Button>
        ))}
      <Button onPress={enter(randomHex(32))}>{door.another}</Button>
    </>
  );
}
