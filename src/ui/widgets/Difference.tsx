import { diffArrays } from 'diff';

const piecesOf = (text: string) => text.match(/\s*(?:\p{sc=Han}|[^\s\p{sc=Han}\p{P}]+|\S)/gu) ?? [];
const plain = (piece: string) => piece.trim().toLowerCase();

/** One text, with what the second lacks struck out and what it adds marked. */
export function Difference({ before, after }: { before: string; after: string }) {
  const parts = diffArrays(piecesOf(` ${before}`), piecesOf(` ${after}`), {
    comparator: (a, b) => plain(a) === plain(b),
  });
  return (
    <span className="prose difference">
      {parts.map(({ value, added, removed }, index) => {
        const [, space, text] = /^(\s*)(.*)$/s.exec(value.join('')) as string[];
        return (
          <span key={index}>
            {space}
            {added ? <ins>{text}</ins> : removed ? <del>{text}</del> : text}
          </span>
        );
      })}
    </span>
  );
}
