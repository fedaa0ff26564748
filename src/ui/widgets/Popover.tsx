import { ChevronDown, type LucideIcon } from 'lucide-react';
import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';

interface Props {
  label: string;
  icon?: LucideIcon;
  /** A menu closes when one of its buttons is used. */
  menu?: boolean;
  children: ReactNode;
}

const EDGE = 8;

/** The browser's own popover, which handles Escape, clicks outside and the order of focus. */
export function Popover({ label, icon: Icon, menu, children }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!isOpen || !button.current || !panel.current) return;
    const anchor = button.current.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = panel.current;
    const fitsBelow = anchor.bottom + offsetHeight + EDGE < innerHeight;
    style.left = `${Math.max(EDGE, anchor.right - offsetWidth)}px`;
    style.top = `${Math.max(EDGE, fitsBelow ? anchor.bottom + 4 : anchor.top - offsetHeight - 4)}px`;
  }, [isOpen]);
  const closeAfterChoice = ({ target }: MouseEvent) =>
    menu && (target as Element).closest('button:not([data-stays])') && panel.current?.hidePopover();
  return (
    <>
      <button ref={button} popoverTarget={id} className={Icon ? 'opener shrinks' : 'opener'} aria-label={label}>
        {Icon && <Icon size={15} />}
        <span>{label}</span>
        <ChevronDown size={13} />
      </button>
      <div
        ref={panel}
        id={id}
        popover="auto"
        className={menu ? 'menu' : 'form'}
        role="group"
        aria-label={label}
        onToggle={(event) => setOpen(event.newState === 'open')}
        onClick={closeAfterChoice}
      >
        {isOpen && children}
      </div>
    </>
  );
}
