import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "../art/Icon";
import { navigate, type TabState } from "../browser/router";

type Props = Omit<ComponentProps<"button">, "onClick" | "class" | "type"> & {
  look?: "primary" | "plain" | "quiet";
  icon?: IconName;
  /** Names a button that shows its icon alone. */
  label?: string;
  /** Cannot be used now. It keeps its focus, which `disabled` would lose. */
  off?: boolean;
  /** Quick presses each count, as on a counter, or a second can do no harm. */
  repeats?: boolean;
  /** Without it, the button submits its form. */
  onPress?: () => void;
};

export function Button({ look = "plain", icon, label, off, repeats, onPress, children, ...rest }: Props) {
  return (
    <button
      type={onPress ? "button" : "submit"}
      class={`button ${look} ${label ? "icon-only" : ""}`}
      aria-label={label}
      title={label}
      aria-disabled={off}
      data-repeats={repeats}
      onClick={(event) => (off ? event.preventDefault() : onPress?.())}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface LinkProps {
  to: string;
  state?: TabState;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

export function Link({ to, state, label, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to, state);
  };
  return <a href={to} aria-label={label} title={label} onClick={follow} {...rest} />;
}
