import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { type IconName, ICONS } from "./icons";

export function Icon({ name, label, tone = "" }: { name: IconName; label?: string; tone?: string }): VNode {
  const meaning = label
    ? { role: "img" as const, "aria-label": label, title: label }
    : { "aria-hidden": true };
  return <span class={`glyph ${tone}`} {...meaning} dangerouslySetInnerHTML={{ __html: ICONS[name] }} />;
}

export function Spinner(): VNode {
  return <Icon name="loading" tone="spinning" />;
}

interface ButtonProps {
  children?: ComponentChildren;
  onClick(): void;
  kind?: "primary" | "secondary" | "link" | "icon";
  icon?: IconName;
  /** The name of a button that has no text, or whose text does not say enough out of context. */
  label?: string;
  hint?: string;
  disabled?: boolean;
}

export function Button({
  children,
  onClick,
  kind = "secondary",
  icon,
  label,
  hint,
  disabled,
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={kind}
      onClick={onClick}
      aria-label={label}
      title={hint ?? label}
      disabled={disabled}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface SectionProps {
  title: string;
  /** Beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, tools, children }: SectionProps): VNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div class="row heading">
        <h2 id={id}>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

interface NoticeProps {
  tone: "error" | "warning" | "info" | "question";
  children: ComponentChildren;
  buttons?: ComponentChildren;
}

export function Notice({ tone, children, buttons }: NoticeProps): VNode {
  return (
    <div class={`notice notice-${tone}`} role={tone === "error" ? "alert" : "note"}>
      <Icon name={tone} tone={tone} />
      <div>
        <p>{children}</p>
        {buttons && <div class="row">{buttons}</div>}
      </div>
    </div>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ComponentChildren }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
