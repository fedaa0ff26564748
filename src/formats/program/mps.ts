import { wordSet } from '../../base/collections.ts';
import { InputError, LineError } from '../../base/errors.ts';
import { type Constraint, Draft, QUADRATIC_OBJECTIVE, unsupported, type Variable } from './draft.ts';

const QUADRATIC = wordSet('QUADOBJ QMATRIX QSECTION');
const UNSUPPORTED = wordSet('QCMATRIX CSECTION SOS SETS INDICATORS GENCONS PWLOBJ');
const SECTIONS = wordSet('NAME OBJSENSE OBJNAME ROWS COLUMNS RHS RANGES BOUNDS ENDATA');
const FIXED_FIELDS = [
  [1, 3],
  [4, 12],
  [14, 22],
  [24, 36],
  [39, 47],
  [49, 61],
];

interface Row {
  type: string;
  /** An N row has none. */
  constraint?: Constraint;
  side: number;
  range?: number;
}

function numberOf(field = ''): number {
  const value = Number(field.replace(/inf(?:inity)?$/i, 'Infinity').replace(/d/i, 'e') || NaN);
  if (Number.isNaN(value)) throw new InputError(`expected a number, but found "${field.slice(0, 40)}".`);
  return value;
}

class MpsReader {
  private readonly draft = new Draft();
  private readonly rows = new Map<string, Row>();
  private objective?: string;
  private isInteger = false;
  /** Integers between markers are binary until a bound says otherwise. */
  private readonly unbounded = new Set<Variable>();

  read(section: string, fields: string[]): void {
    if (section === 'OBJSENSE') {
      if (!/^(?:max|min)/i.test(fields[0])) throw new InputError(`the sense is MAX or MIN, not "${fields[0]}".`);
      this.draft.maximize = /^max/i.test(fields[0]);
    } else if (section === 'OBJNAME') this.objective = fields[0];
    else if (section === 'ROWS') this.addRow(fields);
    else if (section === 'COLUMNS') this.addColumn(fields);
    else if (section === 'BOUNDS') this.addBound(fields);
    else if (section !== 'NAME')
      this.eachPair(
        fields.slice(fields.length % 2),
        (row, value) => (row[section === 'RHS' ? 'side' : 'range'] = value),
      );
  }

  private addRow([letter, name]: string[]): void {
    const type = letter.toUpperCase();
    if (!/^[NLGE]$/.test(type) || !name) throw new InputError('a row is N, L, G or E, and then its name.');
    if (this.rows.has(name)) throw new InputError(`there are two rows named ${name}.`);
    if (type === 'N') this.objective ??= name;
    this.rows.set(name, { type, side: 0, constraint: type === 'N' ? undefined : this.draft.constraint(name) });
  }

  private eachPair(fields: string[], visit: (row: Row, value: number, name: string) => void): void {
    if (fields.length === 0) throw new InputError('expected a row and a number.');
    for (let at = 0; at < fields.length; at += 2) {
      const row = this.rows.get(fields[at]);
      if (!row) throw new InputError(`the row ${fields[at]} is not in ROWS.`);
      visit(row, numberOf(fields[at + 1]), fields[at]);
    }
  }

  private addColumn([name, ...pairs]: string[]): void {
    if (/^'?MARKER'?$/i.test(pairs[0] ?? '') && !this.rows.has(pairs[0])) {
      this.isInteger = /INTORG/i.test(pairs[1] ?? '');
      return;
    }
    const variable = this.draft.variable(name);
    if (this.isInteger) this.unbounded.add(Object.assign(variable, { isInteger: true }));
    this.eachPair(pairs, ({ constraint }, value, row) => {
      if (constraint) this.draft.addTerm(constraint, name, value);
      else if (row === this.objective) variable.cost += value;
    });
  }

  private addBound([letters, ...rest]: string[]): void {
    const type = letters.toUpperCase();
    if (type === 'SC' || type === 'SI') throw new InputError(unsupported('semi-continuous variables'));
    const hasValue = /^(?:UP|LO|FX|LI|UI)$/.test(type);
    if (!hasValue && !/^(?:FR|MI|PL|BV)$/.test(type)) throw new InputError(`"${letters}" is no kind of bound.`);
    // The name of the set of bounds may be left out.
    const [name, field] = rest.slice(rest.length > (hasValue ? 2 : 1) ? 1 : 0);
    const variable = this.draft.variables.get(name);
    if (!variable) throw new InputError(`the variable ${name} is not in COLUMNS.`);
    const value = hasValue ? numberOf(field) : NaN;
    this.unbounded.delete(variable);
    if (/^(?:LO|LI|FX)/.test(type)) variable.lower = value;
    if (/^(?:UP|UI|FX)/.test(type)) variable.upper = value;
    if (type === 'FR' || type === 'MI' || (type === 'UP' && value < 0 && variable.lower === 0))
      variable.lower = -Infinity;
    if (type === 'FR' || type === 'PL') variable.upper = Infinity;
    if (type === 'BV') [variable.lower, variable.upper] = [0, 1];
    if (/^(?:BV|LI|UI)/.test(type)) variable.isInteger = true;
  }

  finish(): Draft {
    for (const variable of this.unbounded) variable.upper = 1;
    this.draft.offset = -(this.rows.get(this.objective ?? '')?.side ?? 0);
    for (const { type, constraint, side, range = type === 'E' ? 0 : Infinity } of this.rows.values()) {
      if (!constraint) continue;
      const other = side + (type === 'E' ? range : type === 'G' ? Math.abs(range) : -Math.abs(range));
      [constraint.lower, constraint.upper] = [Math.min(side, other), Math.max(side, other)];
    }
    return this.draft;
  }
}

/** Free MPS, and fixed MPS, which shows itself by the spaces in its rows' names. */
export function readMps(lines: string[]): Draft {
  const reader = new MpsReader();
  let [section, isFixed] = ['NAME', false];
  for (const [index, line] of lines.entries()) {
    let fields = line.trim().split(/\s+/);
    if (line.startsWith('*') || !fields[0]) continue;
    const first = fields[0].toUpperCase();
    try {
      const isHeading = fields.length === 1 || (fields.length === 2 && /^\S/.test(line) && section !== 'RHS');
      if (isHeading && QUADRATIC.has(first)) throw new InputError(QUADRATIC_OBJECTIVE);
      if (isHeading && UNSUPPORTED.has(first)) throw new InputError(unsupported(`a ${first} section`));
      if (isHeading && first === 'ENDATA') return reader.finish();
      if (isHeading && SECTIONS.has(first)) [section, fields] = [first, fields.slice(1)];
      isFixed ||= section === 'ROWS' && fields.length > 2;
      if (fields.length === 0) continue;
      const fixed = () => FIXED_FIELDS.map(([start, end]) => line.slice(start, end).trim()).filter(Boolean);
      reader.read(section, isFixed && fixed().length > 0 ? fixed() : fields);
    } catch (error) {
      throw error instanceof InputError ? new LineError(index + 1, error.message) : error;
    }
  }
  throw new InputError('The MPS file has no ENDATA line; it may be cut off.');
}
