import { CircleAlert, Info, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react';
import { attempt } from '../state/notices.ts';
import { chooseFiles } from './files.ts';

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  return (
    <button className="icon" aria-label={label} title={label} {...rest}>
      <Icon size={16} />
    </button>
  );
}

export function FileButton({
  onFiles,
  multiple = false,
  ...rest
}: ComponentProps<'button'> & { onFiles: (files: File[]) => unknown; multiple?: boolean }) {
  const choose = async () => {
    const files = await chooseFiles(multiple);
    if (files.length > 0) await onFiles(files);
  };
  return <button {...rest} onClick={() => attempt(choose)} />;
}

interface SelectProps<T> {
  label: string;
  value: T;
  /** The values, each alone or with its title. */
  options: readonly (T | readonly [T, string])[];
  onChange: (value: T) => void;
  /** Whether the label is only for screen readers. */
  bare?: boolean;
}

export function Select<T extends string>({ label, value, options, onChange, bare }: SelectProps<T>) {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <label className="field">
      {!bare && <span>{label}</span>}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as T)}>
        {(pairs.some(([own]) => own === value) ? pairs : [[value, value], ...pairs]).map(([own, title]) => (
          <option key={own} value={own}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  /** Called with each valid value, and with undefined when the field is emptied. */
  onChange: (value: number | undefined) => void;
  placeholder?: string | number;
  min?: number;
  max?: number;
  fractional?: boolean;
}

export function NumberField({ label, value, onChange, placeholder, min = 0, max = 1e9, fractional }: NumberProps) {
  // What is being typed can be no valid number yet.
  const [draft, setDraft] = useState<{ text: string; over: typeof value }>();
  const read = (text: string) => {
    const number = Number(text);
    return text === ''
      ? undefined
      : number >= min && number <= max && (fractional || Number.isInteger(number))
        ? number
        : null;
  };
  const text = draft && (draft.over === value || draft.text === '') ? draft.text : String(value ?? '');
  const change = (typed: string) => {
    const number = read(typed);
    setDraft({ text: typed, over: number === null ? value : number });
    if (number !== null) onChange(number);
  };
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        step={fractional ? 'any' : 1}
        value={text}
        placeholder={String(placeholder ?? '')}
        aria-invalid={read(text) === null}
        onChange={(event) => change(event.target.value)}
        onBlur={() => setDraft(undefined)}
      />
    </label>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

/** Text that an input method is still composing stays in the field alone, where nothing can disturb it. */
export function TextArea({
  value,
  onText,
  ...rest
}: ComponentProps<'textarea'> & { value: string; onText: (text: string) => void }) {
  const [composing, setComposing] = useState<string>();
  return (
    <textarea
      spellCheck={false}
      {...rest}
      value={composing ?? value}
      onCompositionStart={(event) => setComposing(event.currentTarget.value)}
      onCompositionEnd={(event) => (setComposing(undefined), onText(event.currentTarget.value))}
      onChange={(event) => (composing === undefined ? onText : setComposing)(event.target.value)}
    />
  );
}

/** Arrow keys move the focus among a group's buttons, which are one stop for the Tab key. */
export function rove(event: KeyboardEvent<HTMLElement>): HTMLElement | undefined {
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const place = buttons.indexOf(event.target as HTMLButtonElement);
  const next =
    buttons[{ ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: buttons.length - 1 }[event.key] ?? -1];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}

export function Tabs<T extends string>({
  label,
  names,
  current,
  onChange,
}: {
  label: string;
  names: readonly T[];
  current: T;
  onChange: (name: T) => void;
}) {
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={(event) => rove(event)?.click()}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChange(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Message({ kind = 'problem', children }: { kind?: 'problem' | 'note'; children: ReactNode }) {
  const Icon = kind === 'problem' ? CircleAlert : Info;
  return (
    <div className={`message ${kind}`} role={kind === 'problem' ? 'alert' : 'note'}>
      <Icon size={15} />
      <div>{children}</div>
    </div>
  );
}

export function Pager({
  page,
  pages,
  onChange,
  noun = 'Page',
}: {
  page: number;
  pages: number;
  onChange: (page: number) => void;
  noun?: string;
}) {
  if (pages < 2) return null;
  return (
    <span className="pager">
      <button aria-label={`Previous ${noun.toLowerCase()}`} disabled={page === 0} onClick={() => onChange(page - 1)}>
        ‹
      </button>
      {noun} {(page + 1).toLocaleString('en')} of{' '}
      {Number.isSafeInteger(pages) ? pages.toLocaleString('en') : `about ${pages.toPrecision(2)}`}
      <button aria-label={`Next ${noun.toLowerCase()}`} disabled={page >= pages - 1} onClick={() => onChange(page + 1)}>
        ›
      </button>
    </span>
  );
}

const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252', 'windows-1250', 'gb18030', 'big5'];

export const EncodingSelect = (props: { value: string; onChange: (encoding: string) => void }) => (
  <Select label="Encoding" options={ENCODINGS} {...props} />
);
