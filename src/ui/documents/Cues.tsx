import type { CueReport } from '../../subtitles/fit.ts';

export function Cues({ cues }: { cues: CueReport[] }) {
  if (cues.length === 0) return <p className="empty">Every cue is within the limits already.</p>;
  return (
    <table className="cues">
      <thead>
        <tr>
          <th>Cue</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {cues.map(({ number, status, before, after, message }) => (
          <tr key={number}>
            <th scope="row">
              {number} <small className={message ? 'bad' : 'muted'}>{message ? 'does not fit' : status}</small>
            </th>
            <td className="muted">{before}</td>
            <td className={message && 'bad'}>{message ?? after}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
