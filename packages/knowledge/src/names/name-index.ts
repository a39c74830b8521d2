import type { Entity } from "../knowledge-base.js";
import { namesOf } from "../store/write-entities.js";
import { foldWords } from "./fold-name.js";
import { dropLegalForms, LEGAL_FORMS, mayDropForm } from "./legal-forms.js";

/** One name of one entity, as the list writes it. */
export interface ListedName {
  name: string;
  id: string;
  /** Empty if the entity has none. */
  type: string;
  /** Whether the entity's title is in lower case, as that of a kind of thing is: "cancer", "olive oil". */
  isTerm: boolean;
}

/** These scripts put no blanks between words, so each character stands for one. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const NONE: ListedName[] = [];
const FORM_STARTS = new Set(
  [...LEGAL_FORMS, "and"].flatMap((form) => Array.from(form, (_, last) => form.slice(0, last + 1))),
);

/** A list's names in memory, for a scan of running text, which asks about every word. */
export class NameIndex {
  /** The entities' types, sorted. */
  readonly types: string[];
  /** A key that only starts a name has no names. */
  readonly #names = new Map<string, ListedName[]>();
  readonly #signedWords = new Set<string>();

  /** A text's key is its words' keys, with blanks between. */
  static keyOf(text: string): string {
    return toKey(foldWords(text));
  }

  constructor(entities: Iterable<Entity>) {
    const types = new Set<string>();
    for (const entity of entities) {
      const type = entity.type?.trim() ?? "";
      if (type) types.add(type);
      const names = [...namesOf(entity).keys()];
      const isTerm = /^\p{Ll}\P{Lu}*$/u.test(names[0]!);
      for (const name of names) {
        const words = foldWords(name);
        const stem = dropLegalForms(words);
        const listed = { name, id: entity.id, type, isTerm };
        for (const word of words) if (/[+#]$/.test(word)) this.#signedWords.add(word);
        this.#add(toKey(words), listed);
        if (stem.length < words.length && mayDropForm(words, stem.join(" "), type))
          this.#add(toKey(stem), listed);
      }
    }
    this.types = [...types].sort();

    // People type "XR-200" as "xr200". The other way round, "A4" would be found in "a 4 hour wait".
    const closedUp: [string, ListedName[]][] = [];
    for (const [key, names] of this.#names) {
      const closed = key.replace(/(?<=[a-z]) (?=\d)/g, "");
      if (closed !== key && !this.#names.get(closed)?.length) closedUp.push([closed, names]);
    }
    for (const [closed, names] of closedUp) for (const listed of names) this.#add(closed, listed);
  }

  /** Whether some name has this word that ends in + or #, by its key. */
  hasSignedWord(key: string): boolean {
    return this.#signedWords.has(key);
  }

  /** The names that have this key, with or without their legal form. Undefined if none even starts with it. */
  get(key: string): readonly ListedName[] | undefined {
    return this.#names.get(key);
  }

  /** Whether a word may be the first of a legal form, by its key. */
  mayStartLegalForm(key: string): boolean {
    return FORM_STARTS.has(key.split(" ", 1)[0]!);
  }

  /** Whether `more` is no more than a legal form after a name's key, as "ltd" is after "acme". */
  isLegalForm(key: string, more: string, { name, type }: ListedName): boolean {
    const words = `${key} ${more}`.split(" ");
    return dropLegalForms(words).length <= key.split(" ").length && mayDropForm(words, name, type);
  }

  #add(key: string, listed: ListedName): void {
    const known = this.#names.get(key);
    if (known && known !== NONE) return void known.push(listed);
    this.#names.set(key, [listed]);
    for (let end = key.indexOf(" "); end >= 0; end = key.indexOf(" ", end + 1)) {
      const start = key.slice(0, end);
      if (!this.#names.has(start)) this.#names.set(start, NONE);
    }
  }
}

function toKey(words: readonly string[]): string {
  const key = words.join(" ");
  return /^[ -~]*$/.test(key) ? key : key.replace(UNSPACED, " $& ").replace(/ +/g, " ").trim();
}
