import { hashText, mix } from './hash.ts';

const MOST_ATOMS = 4;

/**
 * Feature templates such as `word+nextTag`: conjunctions of named atoms, hashed to 32 bits.
 * The caller sets the atoms of one decision, then reads its features. Training and inference share this code.
 */
export class Templates {
  readonly count: number;
  readonly features: Int32Array;
  private readonly slots = new Map<string, number>();
  /** Slot 0 stays zero and pads the short templates. The last slot takes atoms that no template uses. */
  private readonly atoms: Int32Array;
  private readonly parts: Uint8Array;
  private readonly seeds: Int32Array;

  constructor(description: string) {
    const templates = description.trim().split(/\s+/);
    this.count = templates.length;
    this.features = new Int32Array(this.count);
    this.seeds = Int32Array.from(templates, (template) => hashText(template));
    this.parts = new Uint8Array(this.count * MOST_ATOMS);
    templates.forEach((template, index) => {
      const names = template.split('+');
      if (names.length > MOST_ATOMS) throw new Error(`The template ${template} has too many atoms`);
      names.forEach((name, part) => {
        if (!this.slots.has(name)) this.slots.set(name, this.slots.size + 1);
        this.parts[index * MOST_ATOMS + part] = this.slot(name);
      });
    });
    this.atoms = new Int32Array(this.slots.size + 2);
  }

  slot(name: string): number {
    return this.slots.get(name) ?? this.slots.size + 1;
  }

  /** The slots of `prefix.name` for each of the names. */
  slotsOf<const Name extends string>(prefix: string, names: readonly Name[]): Record<Name, number> {
    const entries = names.map((name) => [name, this.slot(prefix ? `${prefix}.${name}` : name)]);
    return Object.fromEntries(entries) as Record<Name, number>;
  }

  set(slot: number, value: number): void {
    this.atoms[slot] = mix(value, slot);
  }

  /** The features of the atoms as they stand. The array is reused by the next call. */
  extract(): Int32Array {
    const { atoms, parts, seeds, features, count } = this;
    for (let index = 0, part = 0; index < count; index++, part += MOST_ATOMS) {
      const joined = atoms[parts[part]] ^ atoms[parts[part + 1]] ^ atoms[parts[part + 2]] ^ atoms[parts[part + 3]];
      features[index] = Math.imul(joined ^ seeds[index], 0x9e3779b1);
    }
    return features;
  }
}
