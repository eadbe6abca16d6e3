// Values cross to and from Go as a flat list of numbers: see internal/bridge/numbers.go.

export type Shape = "number" | "boolean" | "string" | { readonly of: Shape } | { readonly fields: readonly Field[] };

interface Field {
  readonly name: string;
  readonly shape: Shape;
}

type Fields = Record<string, unknown>;

/** Reads a value of one type, reusing the objects and arrays of `old`. A game's module has one for each. */
// biome-ignore lint/suspicious/noExplicitAny: each is generated for its own type
export type Read = (frame: Reader, old?: any) => unknown;

export class Reader {
  numbers: Float64Array = new Float64Array(0);
  at = 0;

  number(): number {
    return this.numbers[this.at++] as number;
  }

  boolean(): boolean {
    return this.number() !== 0;
  }

  /** Returns `old` if that is still the text, so that a steady frame makes no garbage. */
  text(old?: string): string {
    const length = this.number();
    const start = this.at;
    this.at += length;
    if (old?.length === length) {
      let same = 0;
      while (same < length && old.charCodeAt(same) === this.numbers[start + same]) same++;
      if (same === length) return old;
    }
    let text = "";
    for (let i = start; i < this.at; i++) text += String.fromCharCode(this.numbers[i] as number);
    return text;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return Uint8Array.from({ length: this.number() }, () => this.number());
  }
}

export class Writer {
  readonly numbers: number[] = [];
  length = 0;

  number(value: number | boolean): this {
    this.numbers[this.length++] = Number(value);
    return this;
  }

  copy(other: Writer): void {
    for (this.length = 0; this.length < other.length; ) this.number(other.numbers[this.length] as number);
  }

  text(text: string): this {
    this.number(text.length);
    for (let i = 0; i < text.length; i++) this.number(text.charCodeAt(i));
    return this;
  }

  bytes(bytes: ArrayLike<number>): this {
    this.number(bytes.length);
    for (let i = 0; i < bytes.length; i++) this.number(bytes[i] as number);
    return this;
  }

  /** Writes a value. Whatever is missing from it is zero. */
  value(shape: Shape | null, value: unknown): this {
    if (shape === null) return this;
    if (shape === "number") return this.number(Number(value ?? 0));
    if (shape === "boolean") return this.number(Boolean(value));
    if (shape === "string") return this.text(String(value ?? ""));
    if ("of" in shape) {
      const list = (value ?? []) as ArrayLike<unknown>;
      this.number(list.length);
      for (let i = 0; i < list.length; i++) this.value(shape.of, list[i]);
      return this;
    }
    for (let i = 0; i < shape.fields.length; i++) {
      const field = shape.fields[i] as Field;
      this.value(field.shape, (value as Fields | undefined)?.[field.name]);
    }
    return this;
  }
}
