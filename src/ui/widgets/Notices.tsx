import { X } from 'lucide-react';
import { dismiss, useNotices } from '../state/notices.ts';
import { IconButton } from './controls.tsx';

export function Notices() {
  const notices = useNotices((state) => state.notices);
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {notices.map((notice) => (
        <div
          key={notice.text}
          className={notice.isError ? 'notice error' : 'notice'}
          role={notice.isError ? 'alert' : undefined}
        >
          <span>{notice.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </section>
  );
}
