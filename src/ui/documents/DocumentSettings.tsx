import type { DocumentState } from '../../formats/workspace.ts';
import { UNIT_NOUNS, UNITS } from '../../text/length.ts';
import { NumberField, Select } from '../widgets/controls.tsx';
import { LanguageSelect, ModelSelect } from '../widgets/Setup.tsx';
import { editDocument } from './loans.ts';

export function DocumentSettings({ document, hasCues }: { document: DocumentState; hasCues: boolean }) {
  const cueLimit = (name: 'lineChars' | 'maxLines' | 'charsPerSecond', label: string) => (
    <NumberField
      label={label}
      value={document[name]}
      min={1}
      max={1000}
      fractional={name === 'charsPerSecond'}
      onChange={(value) => value && editDocument({ [name]: value }, name)}
    />
  );
  const words = (name: 'keep' | 'drop', label: string) => (
    <label className="field grows">
      <span>{label}</span>
      <input
        value={document[name]}
        placeholder="words, with commas between"
        onChange={(event) => editDocument({ [name]: event.target.value }, name)}
      />
    </label>
  );
  return (
    <section className="card padded row wraps settings" aria-label="Limits">
      {hasCues ? (
        <>
          {cueLimit('lineChars', 'Characters a line')}
          {cueLimit('maxLines', 'Lines')}
          {cueLimit('charsPerSecond', 'Characters a second')}
        </>
      ) : (
        <div className="row wraps">
          <NumberField
            label="At most"
            value={document.limit}
            min={1}
            placeholder="auto"
            onChange={(limit) => editDocument({ limit }, 'limit')}
          />
          <Select
            label="Unit"
            bare
            value={document.unit}
            options={UNITS.map((unit) => [unit, `${UNIT_NOUNS[unit]}s`] as const)}
            onChange={(unit) => editDocument({ unit })}
          />
          <Select
            label="Scope"
            bare
            value={document.per}
            options={[
              ['sentence', 'in each sentence'],
              ['text', 'in the whole text'],
            ]}
            onChange={(per) => editDocument({ per })}
          />
        </div>
      )}
      {words('keep', 'Keep')}
      {words('drop', 'Drop')}
      <LanguageSelect />
      <ModelSelect />
    </section>
  );
}
